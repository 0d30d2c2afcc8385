// Package platformer3d is a small 3D platform game on the engine's character. As in package platformer, all that it
// remembers is in the world or in its game block, and it counts in seconds, so that it plays alike at any rate.
package platformer3d

import (
	"fmt"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/fault"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

// Scene is the game.
var Scene = kit.Scene{
	Name:  "platformer3d",
	About: "Run over hills, stairs, lifts and water to the flag, and collect the coins. Rewinding takes back the score too.",
	Keys: []kit.Key{
		{Keys: "Arrows or W A S D", Does: "run"},
		{Keys: "Space", Does: "jump; hold to go higher"},
		{Keys: "B", Does: "dive, or drop through a ledge"},
	},
	Buttons: kit.Left | kit.Right | kit.Away | kit.Down | kit.Hop | kit.Fire,
	Settings: []kit.Setting{
		kit.InGame(kit.Setting{Name: "Run speed", Unit: "m/s", Min: 3, Max: 12, Step: 0.5}, func(g *game) *float32 { return &g.Hero.RunSpeed }),
		kit.InGame(kit.Setting{Name: "Jump height", Unit: "m", Min: 1, Max: 5, Step: 0.1}, func(g *game) *float32 { return &g.Hero.JumpHeight }),
	},
	NudgeGame: fault.ChangeGame(func(g *game) { g.Coins++ }),
	Form: &kit3d.Form{
		View: kit3d.View{Bounds: kit3d.Bounds(-5, -2.6, -3, 5, 2.6, 3), Pitch: 0.44},
		Def: physics3d.WorldDef{
			Gravity:  geom3d.Vec{Y: -25},
			Capacity: physics3d.Capacity{Bodies: 96, Shapes: 192, Joints: 4, Volumes: 1, Characters: 1, GameBytes: 1024},
		},
		Build:      buildLevel,
		NewRule:    newRule,
		Pilot:      pilot,
		Hero:       heroBody,
		StatusLine: kit.StatusOf(game.status),
		Toys:       kit.Toys{Size: 0.7, Density: crateDensity},
		Tint:       tint,
		Dress:      dress,
	},

	ScreenshotStep: 215,
}

// game is the game block: all of the game's state that is not physics.
type game struct {
	Hero    runner
	Camera  physics3d.BodyID
	Pool    physics3d.VolumeID
	Respawn geom3d.Pos
	Clock   float64 // s
	Finish  float64 // the clock at the goal, or 0

	// Effects are drawn from these, and so rewind too.
	LastCoin, LastSplash moment

	Lifts  [2]lift
	Crates [10]crate

	Coins, CoinCount, Falls uint16
	Wet                     bool // the hero is in the pool
}

// moment is where and when something happened.
type moment struct {
	At    geom3d.Pos
	Clock float64
}

// crate is a loose body, which goes home if it falls off the level.
type crate struct {
	Body physics3d.BodyID
	Home geom3d.Pos
}

// lift is a platform that goes to and fro.
type lift struct {
	Body   physics3d.BodyID
	From   geom3d.Pos
	Travel geom3d.Vec
	Period float32 // s there and back
}

// These are the game's lifts.
const (
	ferry = iota
	elevator
)

// share returns how far along its way the lift is at a time, from 0 to 1.
func (l lift) share(clock float64) float32 {
	return float32((1 - geom.Cos(calc.Phase(clock, l.Period))) * 0.5)
}

func newRule(w *physics3d.World) (kit.Rule, error) {
	block, err := physics3d.GameOf[game](w)
	return func(in kit.Input, dt float32) error {
		g := block.Get()
		g.Clock += float64(dt)
		g.handleSensors(w)
		for _, l := range g.Lifts {
			// A lift is aimed at its place in every step, so it never drifts.
			w.Body(l.Body).SetTargetPose(l.From.Add(l.Travel.Scale(l.share(g.Clock))), geom3d.NoRot(), dt)
		}
		g.Hero.move(w, in, g.depthOfHero(w), dt)
		g.rescue(w)
		g.moveCamera(w, dt)
		block.Set(g)
		return nil
	}, err
}

func (g *game) hero(w *physics3d.World) physics3d.Character { return w.Character(g.Hero.Character) }

func heroBody(w *physics3d.World) physics3d.BodyID {
	g, _ := kit.GameIn[game](w)
	return g.hero(w).Body()
}

// handleSensors acts on what the hero ran into during the last step.
func (g *game) handleSensors(w *physics3d.World) {
	for touch := range w.SensorBegins() {
		thing := w.Body(touch.BodyA)
		if touch.BodyB != g.hero(w).Body() || !thing.Valid() {
			continue
		}
		switch touch.ShapeDataA {
		case role.Coin:
			g.Coins++
			g.LastCoin = moment{thing.Position(), g.Clock}
			thing.Destroy()
		case role.Checkpoint:
			if thing.Position().Z < g.Respawn.Z {
				g.Respawn = thing.Position()
			}
		case role.Goal:
			if g.Finish == 0 {
				g.Finish = g.Clock
			}
		}
	}
}

// depthOfHero returns how far the hero's feet are under water, or 0. It notes a splash when they go in or come out.
func (g *game) depthOfHero(w *physics3d.World) float32 {
	pool := w.Volume(g.Pool)
	feet := g.hero(w).Position()
	wet := pool.Contains(feet)
	if wet != g.Wet && geom.Abs(g.hero(w).Velocity().Y) > 3 {
		g.LastSplash = moment{geom3d.Pos{X: feet.X, Y: pool.Surface(), Z: feet.Z}, g.Clock}
	}
	g.Wet = wet
	if !wet {
		return 0
	}
	return float32(pool.Surface() - feet.Y)
}

// rescue puts back whatever has fallen off the level, and a hero who has been crushed.
func (g *game) rescue(w *physics3d.World) {
	const lost = -12 // m
	if hero := g.hero(w); hero.Position().Y < lost || hero.Crushed() {
		g.Falls++
		hero.SetPosition(g.Respawn.Add(geom3d.Vec{Y: 1}))
		hero.SetVelocity(geom3d.Vec{})
	}
	for _, c := range g.Crates {
		if body := w.Body(c.Body); body.Position().Y < lost {
			body.SetPose(c.Home.Add(geom3d.Vec{Y: 3}), geom3d.NoRot())
			body.SetVelocity(geom3d.Vec{})
			body.SetSpin(geom3d.Vec{})
		}
	}
}

// cameraLead is where the camera looks, from the hero's feet.
var cameraLead = geom3d.Vec{Y: 1, Z: -1.2}

// moveCamera eases the camera towards the hero: gently up and down, so that a jump does not shake the view. It
// keeps up with a fall, and with the way back to a checkpoint.
func (g *game) moveCamera(w *physics3d.World, dt float32) {
	const ahead, below = 0.15, 0.04 // s of a run, and of a fall, by which it looks where the hero is going
	velocity := g.hero(w).Velocity()
	going := vec(float32(ahead*velocity.X), float32(below*min(velocity.Y, 0)), float32(ahead*velocity.Z))
	target := g.hero(w).Position().Add(cameraLead.Add(going))
	kit3d.Chase{Level: 6, Upright: 3, Slack: 1.1}.Steer(w.Body(g.Camera), target, 0, dt)
}

func (g game) status(*physics3d.World) string {
	score := 100*int(g.Coins) - 50*int(g.Falls)
	timing := fmt.Sprintf("%.1f s", g.Clock)
	if g.Finish > 0 {
		score += 1000 + 20*max(90-int(g.Finish), 0)
		timing = fmt.Sprintf("Goal in %.1f s", g.Finish)
	}
	return fmt.Sprintf("Score %d  ·  Coins %d / %d  ·  %s", max(score, 0), g.Coins, g.CoinCount, timing)
}
