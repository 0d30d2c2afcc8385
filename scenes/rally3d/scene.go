// Package rally3d is the scene rally3d: a car, a tank and a bike on a course with jumps.
package rally3d

import (
	"fmt"
	"image/color"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render/render3d"
	"github.com/retrace/retrace/scenes/fault"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/art"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

// Scene shows vehicles.
var Scene = kit.Scene{
	Name:  "rally3d",
	About: "A car, a bike and a tank lap a course of jumps, logs, ice and a seesaw. Each drives itself until you take the wheel.",
	Keys: []kit.Key{
		{Keys: "Arrows or W A S D", Does: "steer, drive, brake and reverse"},
		{Keys: "Space", Does: "handbrake"},
		{Keys: "B", Does: "change to the next vehicle"},
	},
	Buttons: driving | kit.Fire,
	Settings: []kit.Setting{
		ofVehicles("Traction control", func(s *physics3d.VehicleSettings) *bool { return &s.NoTractionControl }),
		ofVehicles("Anti-lock brakes", func(s *physics3d.VehicleSettings) *bool { return &s.NoAntiLock }),
		kit3d.GravitySetting,
	},
	Inputs:    script,
	NudgeGame: fault.ChangeGame(func(g *game) { g.Entrants[0].Laps++ }),
	Form: &kit3d.Form{
		View: kit3d.View{Bounds: kit3d.Bounds(-6, -1, -5, 6, 3, 5), Pitch: 0.25},
		Def: physics3d.WorldDef{
			Gravity:  geom3d.Vec{Y: -10},
			Capacity: physics3d.Capacity{Bodies: 80, Shapes: 320, Contacts: 800, Joints: 8, Vehicles: len(entries), GameBytes: 512},
		},
		Build:      build,
		NewRule:    newRule,
		StatusLine: kit.StatusOf(game.status),
		Hero:       chosenBody,
		Tint:       tint,
		Foreground: drawDust,
		Toys:       kit.Toys{Size: 1.1, Density: 60},
	},

	ScreenshotStep: 290,
}

// driving is the buttons that take the wheel.
const driving = kit.Left | kit.Right | kit.Away | kit.Down | kit.Hop

// ofVehicles makes a switch of an aid that all the vehicles have, given the setting that turns it off.
func ofVehicles(name string, off func(*physics3d.VehicleSettings) *bool) kit.Setting {
	get := func(w *physics3d.World) float32 {
		for id := range w.Vehicles() {
			if settings := w.Vehicle(id).Settings(); *off(&settings) {
				return 0
			}
		}
		return 1
	}
	set := func(w *physics3d.World, on float32) {
		for id := range w.Vehicles() {
			settings := w.Vehicle(id).Settings()
			*off(&settings) = on == 0
			w.Vehicle(id).SetSettings(settings)
		}
	}
	return kit.Bound(kit.Setting{Name: name, Max: 1, Step: 1}, get, set)
}

// script moves the camera on to the next vehicle every twenty seconds.
func script(_, step uint64) kit.Input {
	const period = 1200 // steps
	if step%period == 0 {
		return kit.Input{Held: kit.Fire, Pressed: kit.Fire}
	}
	return kit.Input{}
}

func chosenBody(w *physics3d.World) physics3d.BodyID {
	g, _ := kit.GameIn[game](w)
	return w.Vehicle(g.Entrants[g.Chosen].Vehicle).Body()
}

func (g game) status(w *physics3d.World) string {
	e := &g.Entrants[g.Chosen]
	v := w.Vehicle(e.Vehicle)
	gear := fmt.Sprint(v.Gear())
	if v.Gear() < 0 {
		gear = "R"
	}
	line := fmt.Sprintf("%s  ·  %3.0f km/h  ·  gear %s  ·  %4.1fk rpm  ·  lap %d: %.1f s",
		entries[g.Chosen].name, 3.6*geom.Abs(v.Speed()), gear, v.RPM()/1000, e.Laps+1, e.LapTime)
	if e.BestLap > 0 {
		line += fmt.Sprintf("  ·  best %.1f s", e.BestLap)
	}
	if !g.ByHand {
		line += "  ·  press an arrow to drive"
	}
	return line
}

// These are the user data of the shapes whose colors no role has.
const (
	ice uint64 = 0x5ce9e7<<40 + iota
	dirt
	pine
	armor
	dark
)

func tint(userData uint64) (color.NRGBA, bool) {
	switch userData {
	case ice:
		return color.NRGBA{196, 228, 246, 255}, true
	case dirt:
		return color.NRGBA{178, 140, 104, 255}, true
	case pine:
		return color.NRGBA{52, 116, 84, 255}, true
	case armor:
		return color.NRGBA{132, 142, 84, 255}, true
	case dark:
		return color.NRGBA{48, 56, 74, 255}, true
	}
	return role.Tint(userData)
}

// drawDust trails puffs behind each wheel that skids.
func drawDust(l *render3d.List, w *physics3d.World) {
	const puffs, lasts = 5, 24 // steps
	for id := range w.Vehicles() {
		v := w.Vehicle(id)
		drift := w.Body(v.Body()).Velocity().Scale(-0.6 * lasts * kit.Dt)
		for i := range v.WheelCount() {
			contact, touches := v.Wheel(i).Contact()
			slide := kit3d.Vec(contact.ForwardSlip, 0, contact.SideSlip).Len()
			strength := min(contact.Slip-1.2, (slide-1)/3, 1)
			if !touches || strength <= 0 {
				continue
			}
			for puff := range uint64(puffs) {
				age := float32((w.StepCount()+puff*lasts/puffs+uint64(7*i))%lasts) / lasts
				at := contact.Point.Add(drift.Add(kit3d.Vec(0, 0.7, 0)).Scale(age))
				fill := art.Faded(color.NRGBA{226, 208, 180, 110}, strength*(1-age))
				l.Shape(geom3d.Sphere{Radius: 0.15 + float32(0.4*age)}, kit3d.Upright(at), render3d.Paint{Fill: fill}, 0)
			}
		}
	}
}
