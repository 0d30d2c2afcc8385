// Package platformer is the scene "platformer": a small game that rewinds whole. Other scenes
// may borrow its [Runner] and some of its art.
package platformer

import (
	"fmt"

	"github.com/retrace/retrace/assets"
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/random"
	"github.com/retrace/retrace/scenes/fault"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit2d"
)

// Scene is the example of a game that rolls back. Whatever it remembers is in
// the world or in its game block, and its rule reads nothing else but the input. It counts
// in seconds and not in steps, so that it plays alike at any rate.
var Scene = kit.Scene{
	Name:  "platformer",
	About: "Collect the coins and reach the flag. Rewinding takes back everything, score and timer too.",
	Keys: []kit.Key{
		{Keys: "← →", Does: "run (or A and D)"},
		{Keys: "Space", Does: "jump; hold to go higher"},
		{Keys: "↓", Does: "drop through, or dive"},
	},
	Buttons: kit.Left | kit.Right | kit.Jump | kit.Down,
	Settings: []kit.Setting{
		kit.InGame(kit.Setting{Name: "Run speed", Unit: "m/s", Min: 3, Max: 12, Step: 0.5},
			func(g *game) *float32 { return &g.Hero.RunSpeed }),
		kit.InGame(kit.Setting{Name: "Jump height", Unit: "m", Min: 1, Max: 5, Step: 0.1},
			func(g *game) *float32 { return &g.Hero.JumpHeight }),
		kit.InGame(kit.Setting{Name: "Coyote time", Unit: "s", Max: 0.3, Step: 0.01},
			func(g *game) *float32 { return &g.Hero.CoyoteTime }),
	},
	Inputs:    blindScript,
	NudgeGame: fault.ChangeGame(func(g *game) { g.Coins++ }),
	Form: &kit2d.Form{
		View: calc.Bounds(-6.5, -3, 11.5, 8),
		Def: physics.WorldDef{
			Gravity:   geom.Vec{Y: -25},
			Capacity:  physics.Capacity{Bodies: 128, Joints: 16, Particles: 128, Volumes: 1, GameBytes: 1024},
			Particles: physics.ParticleSettings{Radius: 0.06},
		},
		Build:          func(b *kit2d.Builder) { buildLevel(b, assets.PlatformerLevel) },
		NewRule:        newRule,
		Pilot:          pilot,
		StatusLine:     kit.StatusOf(game.status),
		Toys:           kit.Toys{Size: 0.7},
		Tint:           hidePainted,
		Background:     paintLevel,
		Foreground:     paintEffects,
		Aim:            aimLow,
		ShowsRateChart: true,
		Recognizes:     isPlatformer,
	},

	ScreenshotStep: 205,
}

// isPlatformer reports whether a world holds the platformer's camera and game block.
func isPlatformer(w *physics.World) bool {
	_, follows := kit2d.CameraBody(w)
	if !follows {
		return false
	}
	_, ok := kit.GameIn[game](w)
	return ok
}

// cameraLead is where the camera rests, from the hero's feet.
var cameraLead = geom.Vec{X: 2.2, Y: 2.1}

// game is the platformer's game block: all of its state that is not physics.
type game struct {
	Hero    Runner
	Camera  physics.BodyID
	Respawn geom.Pos
	Clock   float64 // s
	Finish  float64 // the clock at the goal, or 0
	Coins   uint16  // collected
	Falls   uint16

	// Effects are drawn from these, and so rewind too.
	LastCoin, LastFall moment

	Pool   pool
	Dice   random.Source
	Crates [8]crate
	Lifts  [4]lift

	CoinCount             uint16
	CrateCount, LiftCount uint8
}

// moment is where and when something happened.
type moment struct {
	At    geom.Pos
	Clock float64
}

type crate struct {
	Body physics.BodyID
	Home geom.Pos
}

// lift is a platform that goes to and fro.
type lift struct {
	Body   physics.BodyID
	From   geom.Pos
	Travel geom.Vec
	Period float32 // seconds there and back
}

func newRule(w *physics.World) (kit.Rule, error) {
	block, err := physics.GameOf[game](w)
	return func(in kit.Input, dt float32) error {
		g := block.Get()
		g.Clock += float64(dt)
		g.handleSensors(w)
		for _, l := range g.Lifts[:g.LiftCount] {
			w.Body(l.Body).SetTargetPose(l.at(g.Clock), 0, dt)
		}
		g.Hero.Move(w, in, dt)
		g.updatePool(w)
		g.rescue(w)
		g.moveCamera(w, dt)
		block.Set(g)
		return nil
	}, err
}

// handleSensors acts on what the hero ran into during the last step.
func (g *game) handleSensors(w *physics.World) {
	hero := w.Character(g.Hero.Character)
	for touch := range w.SensorBegins() {
		if touch.BodyB != hero.Body() {
			continue
		}
		switch thing := w.Body(touch.BodyA); touch.ShapeDataA {
		case role.Coin:
			g.Coins++
			g.LastCoin = moment{thing.Position(), g.Clock}
			thing.Destroy()
		case role.Checkpoint:
			if thing.Position().X > g.Respawn.X {
				g.Respawn = thing.Position()
			}
		case role.Spikes:
			g.respawn(hero)
		case role.Goal:
			if g.Finish == 0 {
				g.Finish = g.Clock
			}
		}
	}
}

// respawn counts a fall, and puts the hero back at the last checkpoint.
func (g *game) respawn(hero physics.Character) {
	g.Falls++
	g.LastFall = moment{hero.Position(), g.Clock}
	hero.SetPosition(calc.Offset(g.Respawn, 0, 0.05))
	hero.SetVelocity(geom.Vec{})
}

// at returns where the lift is at a time. The rule aims the lift at that in every step,
// so it never drifts.
func (l lift) at(clock float64) geom.Pos {
	return l.From.Add(l.Travel.Scale((1 - geom.Cos(calc.Phase(clock, l.Period))) / 2))
}

// rescue puts back whatever has been forced out through the ground.
func (g *game) rescue(w *physics.World) {
	const lost = -10 // m
	if hero := w.Character(g.Hero.Character); hero.Position().Y < lost {
		g.respawn(hero)
	}
	for _, c := range g.Crates[:g.CrateCount] {
		if body := w.Body(c.Body); body.Position().Y < lost {
			kit2d.Teleport(body, c.Home)
		}
	}
}

// moveCamera eases the camera towards the hero: gently up and down, so that a jump does not
// shake the view. The camera is a body, and so rewinds and blends with the rest.
func (g *game) moveCamera(w *physics.World, dt float32) {
	camera := w.Body(g.Camera)
	gap := w.Character(g.Hero.Character).Position().Add(cameraLead).Sub(camera.Position())
	camera.SetVelocity(geom.Vec{X: gap.X * min(6, 1/dt), Y: gap.Y * min(2.5, 1/dt)})
}

func (g game) score() int {
	score := 100*int(g.Coins) - 50*int(g.Falls)
	if g.Finish > 0 {
		score += 1000 + 20*max(90-int(g.Finish), 0)
	}
	return max(score, 0)
}

func (g game) status(*physics.World) string {
	if g.Finish > 0 {
		return fmt.Sprintf("Score %d  ·  Coins %d / %d  ·  Goal in %.1f s", g.score(), g.Coins, g.CoinCount, g.Finish)
	}
	return fmt.Sprintf("Score %d  ·  Coins %d / %d  ·  %.1f s", g.score(), g.Coins, g.CoinCount, g.Clock)
}
