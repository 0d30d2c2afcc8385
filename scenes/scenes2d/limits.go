package scenes2d

import (
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/art"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit2d"
)

// farOut is where the scene stands. A float32 there would count in steps of 64 m.
var farOut = geom.Pos{X: physics.MaxReach}

const (
	bays      = 6
	bayHeight = 5.0 // m
)

// bay returns the middle of the floor of one of the scene's six rooms, in reading order.
func bay(i int) geom.Pos { return calc.Offset(farOut, float32(i%3*9-9), float32(8-i/3*8)) }

func bayInside(floor geom.Pos) geom.Bounds {
	return geom.Bounds{Min: calc.Offset(floor, -4, 0), Max: calc.Offset(floor, 4, bayHeight)}
}

// Limits shows the ends of the engine's ranges.
var Limits = kit.Scene{
	Name:  "limits",
	About: "Numbers at the ends of their ranges, a million kilometers from the origin. Nothing overflows, and all of it rewinds.",
	Keys: []kit.Key{
		{Keys: "B", Does: "strike the lightest ball as hard as a call can"},
	},
	Buttons:  kit.Fire,
	Settings: []kit.Setting{kit2d.GravitySetting, kit.SleepSetting},
	Inputs:   limitsScript,
	Form: &kit2d.Form{
		View:       geom.Bounds{Min: calc.Offset(farOut, -13.7, -1.4), Max: calc.Offset(farOut, 13.7, 15.8)},
		Def:        physics.WorldDef{Gravity: geom.Vec{Y: -10}, Capacity: physics.Capacity{Bodies: 48, Joints: 16, GameBytes: 64}},
		Build:      buildLimits,
		NewRule:    limitsRule,
		Tint:       art.HideAll,
		Background: paintBays,
		Foreground: paintGears,
		StatusLine: kit.StatusOf(func(g limitsGame, w *physics.World) string {
			return fmt.Sprintf("The struck ball: %.0f m/s", w.Body(g.Struck).Velocity().Len())
		}),
	},

	ScreenshotStep: 45,
}

// limitsGame is the game block of the scene.
type limitsGame struct{ Struck physics.BodyID }

// bodyOfMass creates a body with a mass of its own, and about the inertia of a disc of 1 m.
func bodyOfMass(b *kit2d.Builder, mass float32, def physics.BodyDef, material physics.ShapeDef, shape geom.Shape) physics.BodyID {
	id := b.Body(def, material, shape)
	b.World.Body(id).SetMassData(physics.MassData{Mass: mass, Inertia: mass / 8})
	return id
}

func buildLimits(b *kit2d.Builder) {
	for i := range bays {
		b.Room(bayInside(bay(i)), 0.2, physics.ShapeDef{})
	}
	ball := geom.Circle{Radius: 0.5}
	dynamic := func(at geom.Pos) physics.BodyDef { return physics.BodyDef{Type: physics.Dynamic, Position: at} }
	// The first three rooms each set a least value beside a greatest: of mass, friction and stiffness.
	for i, pair := range []struct {
		mass, friction, hertz float32
		role                  uint64
	}{{physics.MinMass, 0, 1, role.Ball}, {physics.MaxMass, physics.MaxCoefficient, physics.MaxRate, role.Wood}} {
		x := float32(4*i - 2)
		bodyOfMass(b, pair.mass, dynamic(calc.Offset(bay(0), x, 3.5)),
			physics.ShapeDef{Restitution: physics.MaxRestitution, UserData: pair.role}, ball)

		slope := physics.BodyDef{Position: calc.Offset(bay(1), x, 2.4), Angle: -1}
		b.Body(slope, physics.ShapeDef{}, geom.Box(1.6, 0.1))
		slope.Type = physics.Dynamic
		slope.Position = slope.Position.Add(geom.RotOf(slope.Angle).Apply(geom.Vec{X: -0.8, Y: 0.25}))
		b.Body(slope, physics.ShapeDef{Friction: physics.Some(pair.friction), UserData: pair.role}, geom.Box(0.6, 0.15))

		bob := b.Body(dynamic(calc.Offset(bay(2), x-1, 2.6)), physics.ShapeDef{UserData: pair.role}, ball)
		b.Joint(physics.DistanceDef{
			A:      b.Static(calc.Offset(bay(2), x, 5)),
			B:      bob,
			Length: 2,
			Spring: physics.Spring{Hertz: pair.hertz},
		})
	}

	// The lightest box falls on the heaviest.
	bodyOfMass(b, physics.MaxMass, dynamic(calc.Offset(bay(3), -2.2, 1)), physics.ShapeDef{UserData: role.Wood}, geom.Box(1.3, 1))
	bodyOfMass(b, physics.MinMass, dynamic(calc.Offset(bay(3), -2.2, 4)), physics.ShapeDef{UserData: role.Ball}, geom.Box(0.4, 0.4))
	b.Pyramid(4, calc.Offset(bay(3), 0.2, 0.5))

	// The gears have the most extreme ratio.
	small := calc.Offset(bay(4), -2.1, 2.5)
	large := calc.Offset(bay(4), 0.4, 2.5)
	pinion := b.Dynamic(small, ball)
	wheel := b.Dynamic(large, geom.Circle{Radius: 2})
	b.Joint(physics.RevoluteDef{A: b.Static(small), B: pinion, Motor: true, MotorSpeed: 50, MaxTorque: physics.MaxForce})
	b.Joint(physics.RevoluteDef{A: b.Static(large), B: wheel})
	b.Joint(physics.GearDef{A: pinion, B: wheel, Ratio: -physics.MinRatio})

	// The lightest ball waits for the greatest impulse.
	struck := dynamic(calc.Offset(bay(5), 0, 0.5))
	struck.UserData = role.Protected
	struck.LinearDamping = 1
	id := bodyOfMass(b, physics.MinMass, struck, physics.ShapeDef{Restitution: 0.9, UserData: role.Ball}, ball)
	b.Check(kit.SetGame(b.World, limitsGame{Struck: id}))
}

func limitsRule(w *physics.World) (kit.Rule, error) {
	block, err := physics.GameOf[limitsGame](w)
	return func(in kit.Input, _ float32) error {
		if in.Pressed.Has(kit.Fire) {
			w.Body(block.Get().Struck).ApplyImpulse(geom.Vec{X: physics.MaxImpulse, Y: physics.MaxImpulse})
		}
		return nil
	}, err
}

// limitsScript strikes once in every four seconds, at a random step of the first.
func limitsScript(seed, step uint64) kit.Input {
	const period = 240
	if step%period == 1+uint64(60*calc.Random(seed, step/period)) {
		return kit.Input{Held: kit.Fire, Pressed: kit.Fire}
	}
	return kit.Input{}
}
