package benchmarks

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit2d"
)

// ManyPyramids is many small islands of resting contacts.
var ManyPyramids = *Pyramids(20, 20)

// Pyramids returns the scene many_pyramids at another size: rows of pyramids of
// 55 boxes, each row on a segment of its own.
func Pyramids(rows, columns int) *kit.Scene {
	bodies := 55*rows*columns + rows
	half := float64(float64(11*columns) / 2)
	return &kit.Scene{
		Name:     "many_pyramids",
		About:    "22,000 boxes in 400 pyramids that never sleep. All should stand still.",
		Settings: []kit.Setting{kit2d.GravitySetting, kit.SleepSetting},
		Form: &kit2d.Form{
			View: calc.Bounds(-half-5, -5, half+5, float64(11*rows+5)),
			Def: physics.WorldDef{
				Gravity:  geom.Vec{Y: -10},
				Capacity: physics.Capacity{Bodies: bodies, Shapes: bodies, Joints: 8},
				NoSleep:  true,
			},
			Build: func(b *kit2d.Builder) {
				for row := range rows {
					y := float64(11 * row)
					b.Body(physics.BodyDef{Position: geom.Pos{Y: y}}, physics.ShapeDef{},
						geom.Segment{A: geom.Vec{X: float32(-half)}, B: geom.Vec{X: float32(half)}})
					for column := range columns {
						b.Pyramid(10, geom.Pos{X: float64(11*column+1) - half, Y: y + 0.5})
					}
				}
			},
		},
	}
}
