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

// Tumbler is many contacts that keep beginning and ending.
var Tumbler = kit.Scene{
	Name:     "tumbler",
	About:    "2,025 small boxes in a drum that a motor turns. None should leave it.",
	Settings: []kit.Setting{kit2d.MotorSetting, kit2d.GravitySetting, kit2d.BounceSetting},
	Form: &kit2d.Form{
		View: calc.Bounds(-16, -6, 16, 26),
		Def: physics.WorldDef{
			Gravity:  geom.Vec{Y: -10},
			Capacity: physics.Capacity{Bodies: 2048, Shapes: 2048, Contacts: 40_000, Joints: 8},
		},
		Build: func(b *kit2d.Builder) {
			axle := b.Body(physics.BodyDef{Position: geom.Pos{Y: 10}}, physics.ShapeDef{})
			drum := b.Body(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{Y: 10}, UserData: role.Protected},
				physics.ShapeDef{Density: physics.Some(50), UserData: role.Wood},
				geom.Box(0.5, 10).At(geom.Vec{X: 10}, 0), geom.Box(0.5, 10).At(geom.Vec{X: -10}, 0),
				geom.Box(10, 0.5).At(geom.Vec{Y: 10}, 0), geom.Box(10, 0.5).At(geom.Vec{Y: -10}, 0))
			b.Joint(physics.RevoluteDef{A: axle, B: drum, Motor: true, MotorSpeed: 25 * math.Pi / 180, MaxTorque: 1e8})
			for i := range 45 {
				for j := range 45 {
					at := geom.Pos{X: float64(4*j-90) / 10, Y: float64(4*i+10) / 10}
					b.Body(physics.BodyDef{Type: physics.Dynamic, Position: at}, physics.ShapeDef{}, geom.Box(0.125, 0.125))
				}
			}
		},
	},
}
