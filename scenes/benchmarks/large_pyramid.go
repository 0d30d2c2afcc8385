package benchmarks

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit2d"
)

// LargePyramid is one large island of resting contacts.
var LargePyramid = kit.Scene{
	Name:     "large_pyramid",
	About:    "5,050 boxes that never sleep. It should stand still; the status bar shows what a step costs.",
	Settings: []kit.Setting{kit2d.GravitySetting, kit.SleepSetting},
	Form: &kit2d.Form{
		View: calc.Bounds(-56, -5, 56, 104),
		Def: physics.WorldDef{
			Gravity:  geom.Vec{Y: -10},
			Capacity: physics.Capacity{Bodies: 5056, Shapes: 5056, Joints: 8},
			NoSleep:  true,
		},
		Build: func(b *kit2d.Builder) {
			b.Ground(100)
			b.Pyramid(100, geom.Pos{X: -49.5, Y: 0.5})
		},
	},
}
