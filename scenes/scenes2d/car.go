package scenes2d

import (
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit2d"
)

// Car shows wheel joints on a chain, and a bridge whose joints can break.
var Car = kit.Scene{
	Name:  "car",
	About: "Sprung wheels on hills that are one chain. The bridge bears the car, but not a boulder.",
	Keys: []kit.Key{
		{Keys: "← →", Does: "drive (or A and D)"},
		{Keys: "Space", Does: "right the car"},
		{Keys: "B", Does: "boulder on the bridge"},
	},
	Buttons: kit.Left | kit.Right | kit.Jump | kit.Fire,
	Settings: []kit.Setting{
		kit.InGame(kit.Setting{Name: "Top speed", Unit: "km/h", Min: 10, Max: 80, Step: 1},
			func(g *carGame) *float32 { return &g.TopSpeed }),
		suspensionSetting(kit.Setting{Name: "Springs", Unit: "Hz", Min: 1, Max: 8, Step: 0.25},
			func(s *physics.Spring) *float32 { return &s.Hertz }),
		suspensionSetting(kit.Setting{Name: "Dampers", Max: 2, Step: 0.05},
			func(s *physics.Spring) *float32 { return &s.DampingRatio }),
	},
	Inputs: carScript,
	Form: &kit2d.Form{
		View:       calc.Bounds(-12, -6, 12, 6),
		Toys:       kit.Toys{Density: 4},
		Background: paintRoad,
		Foreground: paintCar,
		Def: physics.WorldDef{
			Gravity:  geom.Vec{Y: -10},
			Capacity: physics.Capacity{Bodies: 64, Shapes: 512, Joints: 32, GameBytes: 128},
		},
		Build:      buildCar,
		NewRule:    carRule,
		StatusLine: kit.StatusOf(carGame.status),
	},

	ScreenshotStep: 150,
}

const (
	bridgeStart    = 16 // m
	planks         = 12 // each 1 m long
	bridgeEnd      = bridgeStart + planks
	bridgeStrength = 4500 // N
	roadEnd        = 200  // m
	wheelRadius    = 0.45 // m
)

// wheelSeats are where the wheels rest, in the chassis's frame.
var wheelSeats = [2]geom.Vec{{X: -1.1, Y: -0.55}, {X: 1.1, Y: -0.55}}

// carGame is the car's game block.
type carGame struct {
	Camera, Chassis, Boulder physics.BodyID
	Axles                    [2]physics.JointID
	Driven                   bool    // a button has been held; until then the car idles along
	TopSpeed                 float32 // km/h
	Broken                   uint8   // of the bridge's hinges
}

func buildCar(b *kit2d.Builder) {
	start := geom.Pos{X: 6, Y: 1}
	g := carGame{TopSpeed: 37}
	g.Camera = b.Body(physics.BodyDef{Type: physics.Kinematic, Position: start.Add(carCameraLead), UserData: role.Camera},
		physics.ShapeDef{})
	ground := b.Chain(physics.ChainDef{Points: road(), Friction: physics.Some(0.9)})
	buildBridge(b, ground)
	for i := range 6 {
		crate := geom.Pos{X: float64(180 + i/3), Y: float64(0.4 * float64(2*(i%3)+1))}
		b.Body(physics.BodyDef{Type: physics.Dynamic, Position: crate},
			physics.ShapeDef{Density: physics.Some(0.5), UserData: role.Wood}, geom.Box(0.4, 0.4))
	}

	pieces, err := geom.Split(calc.Points(-1.7, -0.3, 1.7, -0.3, 1.7, 0.1, 0.8, 0.25, 0.3, 0.75, -0.9, 0.75, -1.3, 0.25, -1.7, 0.2))
	b.Check(err)
	var shell []geom.Shape
	for _, piece := range pieces {
		shell = append(shell, piece)
	}
	g.Chassis = b.Body(physics.BodyDef{Type: physics.Dynamic, Position: start, AngularDamping: 2, UserData: role.Protected},
		physics.ShapeDef{Density: physics.Some(4), UserData: role.Player}, shell...)
	for i, seat := range wheelSeats {
		wheel := b.Body(physics.BodyDef{Type: physics.Dynamic, Position: start.Add(seat), UserData: role.Protected},
			physics.ShapeDef{Density: physics.Some(4), Friction: physics.Some(1.5)}, geom.Circle{Radius: wheelRadius})
		g.Axles[i] = b.Joint(physics.WheelDef{
			A: g.Chassis, B: wheel, AnchorA: seat, Axis: geom.Vec{Y: 1}, Spring: physics.Spring{Hertz: 3, DampingRatio: 0.7},
			Limit: true, Lower: -0.25, Upper: 0.25, Motor: true, MaxTorque: 28,
		})
	}
	b.Check(kit.SetGame(b.World, g))
}

// road runs from wall to wall: a flat, the gully under the bridge, hills, and a flat.
func road() []geom.Vec {
	const hillsStart, hillsEnd = 36, 170
	line := calc.Points(-4, 12, -4, 0, bridgeStart, 0, bridgeStart+0.5, -3, 19, -3.6, 22, -3.3, 25, -2, bridgeEnd, 0)
	for x := float32(hillsStart); x <= hillsEnd; x++ {
		swell := min(1, (x-hillsStart)/20, (hillsEnd-x)/20)
		line = append(line, geom.Vec{X: x, Y: swell * (float32(1.5*geom.Sin(x/6)) + float32(0.3*geom.Sin(x/2.3)))})
	}
	return append(line, calc.Points(roadEnd, 0, roadEnd, 12)...)
}

// buildBridge makes its planks a little longer than the gap, so that it sags: a taut
// bridge would multiply any load without bound.
func buildBridge(b *kit2d.Builder, banks physics.BodyID) {
	const sag = 0.5 // m
	hinge := func(i int) geom.Pos {
		return geom.Pos{X: float64(bridgeStart + i), Y: -0.1 - float64(4*sag*i*(planks-i))/(planks*planks)}
	}
	before := banks
	anchor := hinge(0).Sub(geom.Pos{})
	for i := range planks {
		span := hinge(i + 1).Sub(hinge(i))
		plank := b.Body(physics.BodyDef{Type: physics.Dynamic, Position: hinge(i), LinearDamping: 0.5},
			physics.ShapeDef{Density: physics.Some(15), UserData: role.Wood}, geom.Capsule{B: span, Radius: 0.1})
		b.Joint(physics.RevoluteDef{A: before, B: plank, AnchorA: anchor, BreakForce: bridgeStrength})
		before = plank
		anchor = span
	}
	b.Joint(physics.RevoluteDef{
		A:          before,
		B:          banks,
		AnchorA:    anchor,
		AnchorB:    hinge(planks).Sub(geom.Pos{}),
		BreakForce: bridgeStrength,
	})
}

// carCameraLead is where the camera rests, relative to the car.
var carCameraLead = geom.Vec{X: 5.5, Y: 0.5}

func carRule(w *physics.World) (kit.Rule, error) {
	block, err := physics.GameOf[carGame](w)
	return func(in kit.Input, dt float32) error {
		g := block.Get()
		b := kit2d.Builder{World: w}
		for range w.JointBreaks() {
			g.Broken++
		}
		way := in.Held.Steer()
		g.Driven = g.Driven || in.Held != 0
		if !g.Driven {
			way = 0.3
		}
		g.throttle(w, way, dt)
		if in.Pressed.Has(kit.Jump) {
			g.setUpright(w)
		}
		if in.Pressed.Has(kit.Fire) {
			g.dropBoulder(&b)
		}
		camera := w.Body(g.Camera)
		gap := w.Body(g.Chassis).Position().Add(carCameraLead).Sub(camera.Position())
		camera.SetVelocity(gap.Scale(min(4, 1/dt)))
		block.Set(g)
		return b.Err
	}, err
}

// throttle eases the motors towards their speed, as a sudden change would flip the car.
func (g *carGame) throttle(w *physics.World, way, dt float32) {
	const ease = 18                             // rad/s²
	topSpin := g.TopSpeed / (3.6 * wheelRadius) // rad/s
	most := float32(ease * dt)
	for _, id := range g.Axles {
		axle := w.Joint(id)
		if gap := float32(-topSpin*way) - axle.MotorSpeed(); gap != 0 {
			axle.SetMotorSpeed(axle.MotorSpeed() + geom.Clamp(gap, -most, most))
		}
	}
}

// setUpright puts the car level and at rest, a little above where it is.
func (g *carGame) setUpright(w *physics.World) {
	at := calc.Offset(w.Body(g.Chassis).Position(), 0, 1.2)
	// The bounds keep the car clear of the end walls, and keep repeated presses from lifting it
	// over them.
	at.X, at.Y = min(max(at.X, -2), roadEnd-2), min(at.Y, 5)
	kit2d.Teleport(w.Body(g.Chassis), at)
	for i, id := range g.Axles {
		_, wheel := w.Joint(id).Bodies()
		kit2d.Teleport(w.Body(wheel), at.Add(wheelSeats[i]))
	}
}

// dropBoulder replaces the boulder with one above the bridge.
func (g *carGame) dropBoulder(b *kit2d.Builder) {
	b.Destroy(g.Boulder)
	g.Boulder = b.Body(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: bridgeStart + planks/2, Y: 9}},
		physics.ShapeDef{Density: physics.Some(40), RollingResistance: 0.1}, geom.Circle{Radius: 0.9})
}

// suspensionSetting makes a setting of the suspension.
func suspensionSetting(s kit.Setting, field func(*physics.Spring) *float32) kit.Setting {
	get := func(w *physics.World) float32 {
		g, _ := kit.GameIn[carGame](w)
		spring := w.Joint(g.Axles[0]).Spring()
		return *field(&spring)
	}
	set := func(w *physics.World, value float32) {
		g, _ := kit.GameIn[carGame](w)
		for _, axle := range g.Axles {
			spring := w.Joint(axle).Spring()
			*field(&spring) = value
			w.Joint(axle).SetSpring(spring)
		}
	}
	return kit.Bound(s, get, set)
}

func (g carGame) status(w *physics.World) string {
	bridge := "the bridge holds"
	if g.Broken > 0 {
		bridge = fmt.Sprintf("%d of the bridge's %d hinges broke", g.Broken, planks+1)
	}
	return fmt.Sprintf("%.0f km/h  ·  %s", 3.6*w.Body(g.Chassis).Velocity().Len(), bridge)
}

// boulderStep is when the script drops the boulder: the car is over the bridge by then.
const boulderStep = 240

// carScript crosses the bridge, wrecks it, and drives on with random rests.
func carScript(seed, step uint64) kit.Input {
	const beat = 30 // steps
	switch {
	case step == boulderStep:
		return kit.Input{Held: kit.Right | kit.Fire, Pressed: kit.Fire}
	case step > boulderStep && calc.Random(seed, step/beat) < 0.25:
		return kit.Input{}
	}
	return kit.Input{Held: kit.Right}
}
