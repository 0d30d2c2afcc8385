package benchmarks3d

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit3d"
)

// LargePyramid is one large island of resting contacts.
var LargePyramid = kit.Scene{
	Name:     "large_pyramid3d",
	About:    "A wall of 5,050 cubes that never sleep. It should stand still; the status bar shows what a step costs.",
	Settings: []kit.Setting{kit3d.GravitySetting, kit.SleepSetting},
	Form: &kit3d.Form{
		View: kit3d.View{Bounds: kit3d.Bounds(-52, 0, -1, 52, 101, 1), Yaw: 0.4, Pitch: 0.2},
		Def: physics3d.WorldDef{
			Gravity:  gravity,
			Capacity: physics3d.Capacity{Bodies: 5056, Shapes: 5056, Joints: 8},
			NoSleep:  true,
		},
		Build: buildLargePyramid,
		Toys:  kit.Toys{Size: 3, Density: cubeDensity},
	},
}

func buildLargePyramid(b *kit3d.Builder) {
	b.Ground(400)
	addPyramid(b, geom3d.Pos{}, 100)
}
