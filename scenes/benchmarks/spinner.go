package benchmarks

import (
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit2d"
)

// Spinner is many fast bodies against a thin chain.
var Spinner = kit.Scene{
	Name:     "spinner",
	About:    "A paddle flings 6,076 capsules, discs and squares around a ring as thin as a line. None should get out.",
	Settings: []kit.Setting{kit2d.MotorSetting, kit2d.GravitySetting},
	Form: &kit2d.Form{
		View: calc.Bounds(-42, -10, 42, 74),
		Def: physics.WorldDef{
			Gravity:  geom.Vec{Y: -10},
			Capacity: physics.Capacity{Bodies: 6080, Shapes: 6440, Contacts: 120_000, Joints: 8},
		},
		Build: func(b *kit2d.Builder) {
			ring := make([]geom.Vec, 360)
			for i := range ring {
				ring[i] = geom.RotOf(float32(i) * (math.Pi / 180)).Apply(geom.Vec{X: 40}).Add(geom.Vec{Y: 32})
			}
			ground := b.Body(physics.BodyDef{}, physics.ShapeDef{})
			_, err := b.World.CreateChain(ground, physics.ChainDef{Points: ring, Loop: true, Friction: physics.Some(0.1)})
			b.Check(err)
			paddle := b.Body(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{Y: 12}, UserData: role.Protected},
				physics.ShapeDef{Friction: physics.Some(0), UserData: role.Wood}, geom.Box(0.4, 20).Rounded(0.2))
			b.Joint(physics.RevoluteDef{
				A:          ground,
				B:          paddle,
				AnchorA:    geom.Vec{Y: 12},
				Motor:      true,
				MotorSpeed: 5,
				MaxTorque:  physics.MaxForce,
			})
			material := physics.ShapeDef{Density: physics.Some(0.25), Friction: physics.Some(0.1), Restitution: 0.1}
			shapes := []geom.Shape{
				geom.Capsule{A: geom.Vec{X: -0.25}, B: geom.Vec{X: 0.25}, Radius: 0.25}, geom.Circle{Radius: 0.35},
				geom.Box(0.35, 0.35),
			}
			for n := range 6076 {
				at := geom.Pos{X: float64(n%92-46) / 2, Y: float64(n/92+4) / 2}
				b.Body(physics.BodyDef{Type: physics.Dynamic, Position: at}, material, shapes[n%3])
			}
		},
	},
}
