package benchmarks

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit2d"
)

// Smash is many sleeping bodies that wake at once.
var Smash = kit.Scene{
	Name:     "smash",
	About:    "A heavy block flies into 9,600 sleeping squares, without gravity. Watch them wake ahead of it.",
	Settings: []kit.Setting{kit2d.GravitySetting, kit2d.BounceSetting, kit.SleepSetting},
	Form: &kit2d.Form{
		View: calc.Bounds(-5, -32, 105, 32),
		Def: physics.WorldDef{
			Capacity: physics.Capacity{Bodies: 9608, Shapes: 9608, Contacts: 120_000, Joints: 8},
		},
		Build: func(b *kit2d.Builder) {
			b.Body(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: -20}, Velocity: geom.Vec{X: 40}},
				physics.ShapeDef{Density: physics.Some(8), UserData: role.Ball}, geom.Box(4, 4))
			for i := range 120 {
				for j := range 80 {
					at := geom.Pos{X: float64(300+4*i) / 10, Y: float64(4*(j-40)) / 10}
					b.Body(physics.BodyDef{Type: physics.Dynamic, Position: at, Asleep: true}, physics.ShapeDef{}, geom.Box(0.2, 0.2))
				}
			}
		},
	},
}
