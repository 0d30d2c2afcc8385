package scenes

import (
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// farOut is where the scene stands. A float32 there would count in steps of 64 m.
var farOut = geom.Pos{X: physics.MaxReach}

const (
	bays      = 6
	bayHeight = 5.0 // m
)

// bay returns the middle of the floor of one of the scene's six rooms, in reading order.
func bay(i int) geom.Pos { return off(farOut, float32(i%3*9-9), float32(8-i/3*8)) }

func bayInside(floor geom.Pos) geom.Bounds {
	return geom.Bounds{Min: off(floor, -4, 0), Max: off(floor, 4, bayHeight)}
}

var limits = Scene{
	Name:     "limits",
	About:    "Numbers at the ends of their ranges, a million kilometres from the origin. Nothing overflows, and all of it rewinds.",
	Keys:     []Key{{"B", "strike the lightest ball as hard as a call can"}},
	Buttons:  Fire,
	View:     geom.Bounds{Min: off(farOut, -13.7, -1.4), Max: off(farOut, 13.7, 15.8)},
	Settings: []Setting{gravitySetting, sleepSetting},
	def:      physics.WorldDef{Gravity: geom.Vec{Y: -10}, Capacity: physics.Capacity{Bodies: 48, Joints: 16, GameBytes: 64}},
	build:    buildLimits,
	rule:     limitsRule,
	script:   limitsScript,
	tint:     hideAll,
	scenery:  paintBays,
	art:      paintGears,
	status: statusOf(func(g extremes, w *physics.World) string {
		return fmt.Sprintf("The struck ball: %.0f m/s", w.Body(g.Struck).Velocity().Len())
	}),
}

// extremes is the game block of the scene.
type extremes struct{ Struck physics.BodyID }

// weighed gives a body a mass, and about the inertia of a disc of 1 m.
func weighed(b *builder, id physics.BodyID, mass float32) physics.BodyID {
	b.world.Body(id).SetMassData(physics.MassData{Mass: mass, Inertia: mass / 8})
	return id
}

func buildLimits(b *builder) {
	for i := range bays {
		b.room(bayInside(bay(i)), 0.2, physics.ShapeDef{})
	}
	ball, dynamic := geom.Circle{Radius: 0.5}, func(at geom.Pos) physics.BodyDef { return physics.BodyDef{Type: physics.Dynamic, Position: at} }
	for i, pair := range []struct {
		mass, friction, hertz float32
		role                  uint64
	}{{physics.MinMass, 0, 1, roleBall}, {physics.MaxMass, physics.MaxCoefficient, physics.MaxRate, roleWood}} {
		x := float32(4*i - 2)
		weighed(b, b.body(dynamic(off(bay(0), x, 3.5)), physics.ShapeDef{Restitution: physics.MaxRestitution, UserData: pair.role}, ball), pair.mass)

		slope := physics.BodyDef{Position: off(bay(1), x, 2.4), Angle: -1}
		b.body(slope, physics.ShapeDef{}, geom.Box(1.6, 0.1))
		slope.Type, slope.Position = physics.Dynamic, slope.Position.Add(geom.RotOf(slope.Angle).Apply(geom.Vec{X: -0.8, Y: 0.25}))
		b.body(slope, physics.ShapeDef{Friction: physics.Some(pair.friction), UserData: pair.role}, geom.Box(0.6, 0.15))

		bob := b.body(dynamic(off(bay(2), x-1, 2.6)), physics.ShapeDef{UserData: pair.role}, ball)
		b.joint(physics.DistanceDef{A: b.fixed(off(bay(2), x, 5)), B: bob, Length: 2, Spring: physics.Spring{Hertz: pair.hertz}})
	}

	weighed(b, b.body(dynamic(off(bay(3), -2.2, 1)), physics.ShapeDef{UserData: roleWood}, geom.Box(1.3, 1)), physics.MaxMass)
	weighed(b, b.body(dynamic(off(bay(3), -2.2, 4)), physics.ShapeDef{UserData: roleBall}, geom.Box(0.4, 0.4)), physics.MinMass)
	b.pyramid(4, off(bay(3), 0.2, 0.5))

	small, large := off(bay(4), -2.1, 2.5), off(bay(4), 0.4, 2.5)
	pinion, wheel := b.loose(small, ball), b.loose(large, geom.Circle{Radius: 2})
	b.joint(physics.RevoluteDef{A: b.fixed(small), B: pinion, Motor: true, MotorSpeed: 50, MaxTorque: physics.MaxForce})
	b.joint(physics.RevoluteDef{A: b.fixed(large), B: wheel})
	b.joint(physics.GearDef{A: pinion, B: wheel, Ratio: -physics.MinRatio})

	struck := dynamic(off(bay(5), 0, 0.5))
	struck.UserData, struck.LinearDamping = roleKept, 1
	begin(b, extremes{weighed(b, b.body(struck, physics.ShapeDef{Restitution: 0.9, UserData: roleBall}, ball), physics.MinMass)})
}

func limitsRule(w *physics.World) (rule, error) {
	block, err := physics.GameOf[extremes](w)
	return func(in Input, _ float32) error {
		if in.Pressed.Has(Fire) {
			w.Body(block.Get().Struck).ApplyImpulse(geom.Vec{X: physics.MaxImpulse, Y: physics.MaxImpulse})
		}
		return nil
	}, err
}

// limitsScript strikes once in every four seconds, at a random step of the first.
func limitsScript(seed, step uint64) Input {
	const period = 240
	if step%period == 1+uint64(60*roll(seed, step/period)) {
		return Input{Held: Fire, Pressed: Fire}
	}
	return Input{}
}
