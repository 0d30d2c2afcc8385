// Package duel is the scene "netplay": a ball game for two, whose [Rules] also run in a rollback
// session.
package duel

import (
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/scenes/fault"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit2d"
)

// Scene is a ball game for two. As a scene it has one world, and a bot for the second
// player; package versus plays it in a rollback session.
var Scene = kit.Scene{
	Name:  "netplay",
	About: "Two peers play ball over a bad link. Each guesses the other's keys, and rolls back when it was wrong.",
	Keys: []kit.Key{
		{Keys: "← → or A D", Does: "run"},
		{Keys: "↑, W or Space", Does: "jump"},
	},
	Buttons:   kit.Left | kit.Right | kit.Jump,
	Settings:  []kit.Setting{kit2d.GravitySetting},
	Inputs:    func(seed, step uint64) kit.Input { return kit.Input{Held: script(seed, int(step), 0)} },
	NudgeGame: fault.ChangeGame(func(g *game) { g.Score[0]++ }),
	Versus: &kit.Versus{
		Attach: func(w physics.AnyWorld) (kit.Game, error) { return Attach(w.(*physics.World)) },
		Script: script,
	},
	Form: &kit2d.Form{
		View: calc.Bounds(-pitchHalf-0.8, -0.8, pitchHalf+0.8, pitchHeight+0.8),
		Def: physics.WorldDef{
			Gravity:   geom.Vec{Y: -20},
			Capacity:  physics.Capacity{Bodies: 16, Shapes: 32, Joints: 4, Particles: 32, Volumes: 1, GameBytes: 64},
			Particles: physics.ParticleSettings{Radius: 0.1, Density: physics.Some(0.3)},
		},
		Build: buildPitch,
		NewRule: func(w *physics.World) (kit.Rule, error) {
			d, err := Attach(w)
			return func(in kit.Input, _ float32) error {
				d.Play(&rollback.Frame[kit.Buttons]{Inputs: []kit.Buttons{in.Held, d.Bot(1)}})
				return nil
			}, err
		},
		StatusLine: kit.StatusOf(func(g game, _ *physics.World) string { return fmt.Sprintf("%d : %d", g.Score[0], g.Score[1]) }),
		Tint:       beachTint,
		Background: paintBeach,
		Foreground: paintPitch,
	},

	ScreenshotStep: 170,
}

const (
	pitchHalf, pitchHeight = 8, 11  // m
	goalDepth, goalHeight  = 1.4, 3 // m
	serveSpeed             = 1.5    // m/s
)

var kickOff = geom.Pos{Y: 4.5}

// game is the game block. Player 0 defends the left goal.
type game struct {
	Score   [2]uint32
	Players [2]physics.BodyID
	Ball    physics.BodyID
}

func buildPitch(b *kit2d.Builder) {
	b.Room(calc.Bounds(-pitchHalf, 0, pitchHalf, pitchHeight), 0.5, physics.ShapeDef{})
	var g game
	for player, side := range []float32{-1, 1} {
		// The crossbar slopes, so that the ball cannot rest on it.
		b.Static(geom.Pos{}, geom.Capsule{
			A:      geom.Vec{X: side * (pitchHalf - goalDepth), Y: goalHeight},
			B:      geom.Vec{X: side * pitchHalf, Y: goalHeight + 0.5},
			Radius: 0.1,
		})
		g.Players[player] = b.Body(
			physics.BodyDef{
				Type:          physics.Dynamic,
				Position:      calc.Offset(geom.Pos{}, side*4.5, 0.9),
				FixedRotation: true,
				NoSleep:       true,
				UserData:      role.Protected,
			},
			physics.ShapeDef{Friction: physics.Some(0), UserData: []uint64{role.Player, role.Goal}[player]},
			geom.Capsule{A: geom.Vec{Y: -0.3}, B: geom.Vec{Y: 0.3}, Radius: 0.6})
	}
	g.Ball = b.Body(
		physics.BodyDef{
			Type:          physics.Dynamic,
			Position:      kickOff,
			Velocity:      geom.Vec{X: -serveSpeed},
			LinearDamping: 0.2,
			GravityScale:  physics.Some(0.5),
			NoSleep:       true,
			UserData:      role.Protected,
		},
		physics.ShapeDef{Density: physics.Some(0.15), Restitution: 0.8, UserData: role.Toy}, geom.Circle{Radius: 0.5})

	// The paddle, the puddle and the jelly give every part of the hash something to hold.
	hub := geom.Pos{Y: 7.5}
	b.Joint(physics.RevoluteDef{
		A:          b.Static(hub),
		B:          b.Dynamic(hub, geom.Box(1.6, 0.12)),
		Motor:      true,
		MotorSpeed: 1.5,
		MaxTorque:  8,
	})
	_, err := b.World.CreateVolume(physics.VolumeDef{
		Bounds:  calc.Bounds(-pitchHalf, 0, pitchHalf, 0.25),
		Density: physics.Some(0.2),
	})
	b.Check(err)
	_, err = b.World.FillParticles(geom.Box(0.4, 0.4),
		physics.ParticleDef{Kind: physics.ElasticParticle, Position: geom.Pos{Y: 0.45}, Velocity: geom.Vec{Y: 4}})
	b.Check(err)
	b.Check(kit.SetGame(b.World, g))
}
