package benchmarks

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit2d"
)

// Compounds is a deep pile of bodies that have two shapes each.
var Compounds = kit.Scene{
	Name:     "compounds",
	About:    "3,000 arrowheads, each made of two triangles, pour into a bin from up to 340 m.",
	Settings: []kit.Setting{kit2d.GravitySetting, kit2d.BounceSetting},
	Form: &kit2d.Form{
		View: calc.Bounds(-70, -5, 70, 125),
		Def: physics.WorldDef{
			Gravity:  geom.Vec{Y: -10},
			Capacity: physics.Capacity{Bodies: 3008, Shapes: 6288, Contacts: 120_000, Joints: 8},
		},
		Build: func(b *kit2d.Builder) {
			bin := addBin(b, 40, 100)
			b.Shapes(bin, physics.ShapeDef{}, geom.Segment{A: geom.Vec{X: -800, Y: -80}, B: geom.Vec{X: 800, Y: -80}})
			tip := geom.Vec{Y: 2}
			left := hullOf(b, geom.Vec{X: -1}, geom.Vec{X: 0.5, Y: 1}, tip)
			right := hullOf(b, geom.Vec{X: 1}, geom.Vec{X: -0.5, Y: 1}, tip)
			for column := range 20 {
				for row := range 150 {
					at := geom.Pos{X: float64(200*column-1900-25*zigzag(row)) / 100, Y: float64(2250*row+5575) / 1000}
					b.Body(physics.BodyDef{Type: physics.Dynamic, Position: at}, physics.ShapeDef{Friction: physics.Some(0.5)}, left, right)
				}
			}
		},
	},
}
