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

const degree = math.Pi / 180

// Washer is a dense crowd of tiny bodies on a kinematic one that has many shapes.
var Washer = kit.Scene{
	Name:     "washer",
	About:    "8,100 tiny boxes in a round drum with four paddles, which turns whatever is in its way. None should leave it.",
	Settings: []kit.Setting{kit2d.GravitySetting, kit2d.BounceSetting},
	Form: &kit2d.Form{
		View: calc.Bounds(-19, -9, 19, 29),
		Def: physics.WorldDef{
			Gravity:  geom.Vec{Y: -10},
			Capacity: physics.Capacity{Bodies: 8108, Shapes: 8148, Contacts: 160_000, Joints: 8},
		},
		Build: func(b *kit2d.Builder) {
			steel := physics.ShapeDef{UserData: role.Steel}
			drum := b.Body(physics.BodyDef{
				Type:     physics.Kinematic,
				Position: geom.Pos{Y: 10},
				Velocity: geom.Vec{X: 0.001, Y: -0.002},
				Spin:     25 * degree,
				UserData: role.Protected,
			}, steel)
			for angle := 0; angle < 360; angle += 10 {
				b.Shapes(drum, steel, ringPiece(b, 16, 18, angle-1, angle+11))
				if angle%90 == 0 {
					b.Shapes(drum, steel, ringPiece(b, 14, 16, angle, angle+10))
				}
			}
			for row := range 90 {
				for column := range 90 {
					b.Dynamic(geom.Pos{X: float64(21*column-990) / 100, Y: float64(21*row+10) / 100}, geom.Box(0.1, 0.1))
				}
			}
		},
	},
}

// ringPiece returns the four-sided piece of a ring between two radii, and two angles in degrees.
func ringPiece(b *kit2d.Builder, inner, outer float32, from, to int) geom.Polygon {
	corner := func(radius float32, angle int) geom.Vec {
		return geom.RotOf(float32(angle) * degree).Apply(geom.Vec{X: radius})
	}
	return hullOf(b, corner(inner, from), corner(outer, from), corner(inner, to), corner(outer, to))
}
