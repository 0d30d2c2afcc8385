package scenes

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

var largePyramid = Scene{
	Name:     "large_pyramid",
	About:    "5,050 boxes that never sleep. It should stand still; the status bar shows what a step costs.",
	View:     view(-56, -5, 56, 104),
	Settings: []Setting{gravitySetting, sleepSetting},
	def: physics.WorldDef{
		Gravity:  geom.Vec{Y: -10},
		Capacity: physics.Capacity{Bodies: 5056, Shapes: 5056, Joints: 8},
		NoSleep:  true,
	},
	build: func(b *builder) {
		b.ground(100)
		b.pyramid(100, geom.Pos{X: -49.5, Y: 0.5})
	},
}
