package scenes

import (
	"fmt"
	"image/color"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/rollback"
)

// Netplay is a ball game for two. As a scene it has one world, and a bot for the second
// player; a [Duel] plays it in a rollback session.
var Netplay = Scene{
	Name:    "netplay",
	About:   "Two peers play ball over a bad link. Each guesses the other's keys, and rolls back when it was wrong.",
	Keys:    []Key{{"← → or A D", "run"}, {"↑, W or Space", "jump"}},
	Buttons: Left | Right | Jump,
	View:    view(-pitchHalf-0.8, -0.8, pitchHalf+0.8, pitchHeight+0.8),
	def: physics.WorldDef{
		Gravity:   geom.Vec{Y: -20},
		Capacity:  physics.Capacity{Bodies: 16, Shapes: 32, Joints: 4, Particles: 32, Volumes: 1, GameBytes: 64},
		Particles: physics.ParticleSettings{Radius: 0.1, Density: physics.Some(0.3)},
	},
	Settings: []Setting{gravitySetting},
	build:    buildPitch,
	rule: func(w *physics.World) (rule, error) {
		d, err := NewDuel(w)
		return func(in Input, _ float32) error {
			d.play(&rollback.Frame[Buttons]{Inputs: []Buttons{in.Held, d.Bot(1)}})
			return nil
		}, err
	},
	script:  func(seed, step uint64) Input { return Input{Held: DuelScript(seed, int(step), 0)} },
	status:  statusOf(func(g duelGame, _ *physics.World) string { return fmt.Sprintf("%d : %d", g.Score[0], g.Score[1]) }),
	tint:    beachTint,
	scenery: paintBeach,
	art:     paintPitch,
}

const (
	pitchHalf, pitchHeight = 8, 11  // m
	goalDepth, goalHeight  = 1.4, 3 // m
	serveSpeed             = 1.5    // m/s
)

// DuelColors are the colors of the two players.
var DuelColors = [2]color.NRGBA{{255, 122, 162, 255}, {104, 226, 186, 255}}

// The kinds of effect in a [Duel].
const (
	EffectKick = iota
	EffectGoal
)

var kickOff = geom.Pos{Y: 4.5}

// duelGame is the game block. Player 0 defends the left goal.
type duelGame struct {
	Score   [2]uint32
	Players [2]physics.BodyID
	Ball    physics.BodyID
}

func buildPitch(b *builder) {
	b.room(view(-pitchHalf, 0, pitchHalf, pitchHeight), 0.5, physics.ShapeDef{})
	var g duelGame
	for player, side := range []float32{-1, 1} {
		// The crossbar slopes, so that the ball cannot rest on it.
		b.fixed(geom.Pos{}, geom.Capsule{
			A: geom.Vec{X: side * (pitchHalf - goalDepth), Y: goalHeight}, B: geom.Vec{X: side * pitchHalf, Y: goalHeight + 0.5}, Radius: 0.1,
		})
		g.Players[player] = b.body(
			physics.BodyDef{Type: physics.Dynamic, Position: off(geom.Pos{}, side*4.5, 0.9), FixedRotation: true, NoSleep: true, UserData: roleKept},
			physics.ShapeDef{Friction: physics.Some(0), UserData: []uint64{rolePlayer, roleGoal}[player]},
			geom.Capsule{A: geom.Vec{Y: -0.3}, B: geom.Vec{Y: 0.3}, Radius: 0.6})
	}
	g.Ball = b.body(
		physics.BodyDef{Type: physics.Dynamic, Position: kickOff, Velocity: geom.Vec{X: -serveSpeed}, LinearDamping: 0.2, GravityScale: physics.Some(0.5), NoSleep: true, UserData: roleKept},
		physics.ShapeDef{Density: physics.Some(0.15), Restitution: 0.8, UserData: roleToy}, geom.Circle{Radius: 0.5})

	// The paddle, the puddle and the jelly give every part of the hash something to hold.
	hub := geom.Pos{Y: 7.5}
	b.joint(physics.RevoluteDef{A: b.fixed(hub), B: b.loose(hub, geom.Box(1.6, 0.12)), Motor: true, MotorSpeed: 1.5, MaxTorque: 8})
	_, err := b.world.CreateVolume(physics.VolumeDef{Bounds: view(-pitchHalf, 0, pitchHalf, 0.25), Density: physics.Some(0.2)})
	b.check(err)
	_, err = b.world.FillParticles(geom.Box(0.4, 0.4), physics.ParticleDef{Kind: physics.ElasticParticle, Position: geom.Pos{Y: 0.45}, Velocity: geom.Vec{Y: 4}})
	b.check(err)
	begin(b, g)
}
