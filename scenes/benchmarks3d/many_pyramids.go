package benchmarks3d

import (
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit3d"
)

// ManyPyramids is many small islands of resting contacts.
var ManyPyramids = kit.Scene{
	Name:     "many_pyramids3d",
	About:    "196 walls of 55 cubes that never sleep. They should stand still.",
	Settings: []kit.Setting{kit3d.GravitySetting, kit.SleepSetting},
	Form: &kit3d.Form{
		View: kit3d.View{Bounds: kit3d.Bounds(-77, 0, -77, 77, 10, 77), Yaw: 0.4, Pitch: 0.5},
		Def: physics3d.WorldDef{
			Gravity:  gravity,
			Capacity: physics3d.Capacity{Bodies: 10_784, Shapes: 10_784, Joints: 8},
			NoSleep:  true,
		},
		Build: func(b *kit3d.Builder) { AddPyramids(b, 14, 14) },
		Toys:  kit.Toys{Size: 3, Density: cubeDensity},
	},
}

// AddPyramids creates the ground of [ManyPyramids], and any number of rows and columns of its walls.
func AddPyramids(b *kit3d.Builder, rows, columns int) {
	const columnSpacing, rowSpacing = 11, 152.0 / 13 // m
	b.Ground(float32(max(rows, columns)*columnSpacing) / 2)
	for row := range rows {
		for column := range columns {
			x := float32(2*column+1-columns) * columnSpacing / 2
			z := float32(2*row+1-rows) * rowSpacing / 2
			addPyramid(b, kit3d.Pos(x, 0, z), 10)
		}
	}
}
