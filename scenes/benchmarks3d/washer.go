package benchmarks3d

import (
	"math"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

// Washer is many small boxes whose contacts keep changing.
var Washer = kit.Scene{
	Name:     "washer3d",
	About:    "8,000 small cubes tumble in a drum with paddles. Some spill from its open ends, and none should pass through its wall.",
	Settings: []kit.Setting{kit3d.GravitySetting, kit3d.BounceSetting},
	Form: &kit3d.Form{
		View: kit3d.View{Bounds: kit3d.Bounds(-19, 0, -10, 19, 40, 10), Yaw: 0.2, Pitch: 0.1},
		Def: physics3d.WorldDef{
			Gravity:  gravity,
			Capacity: physics3d.Capacity{Bodies: 8008, Shapes: 8048, Contacts: 100_000, Joints: 8},
		},
		Build: buildWasher,
		Toys:  kit.Toys{Size: 1, Density: density},
	},
}

func buildWasher(b *kit3d.Builder) {
	b.Ground(60)
	var parts []geom3d.Shape
	for i := range 36 {
		degrees := float32(10 * i)
		parts = append(parts, drumSector(b, 16, 18, degrees-1, degrees+11))
		if i%9 == 0 {
			parts = append(parts, drumSector(b, 14, 16, degrees, degrees+10))
		}
	}
	drum := physics3d.BodyDef{Type: physics3d.Kinematic, Position: geom3d.Pos{Y: 21}, Spin: geom3d.Vec{Z: 25 * math.Pi / 180}}
	b.Body(drum, physics3d.ShapeDef{UserData: role.Steel}, parts...)

	const side = 20 // cubes
	for column := range side {
		for layer := range side {
			for row := range side {
				at := kit3d.Pos(float32(4*column-40)/5, float32(4*layer+65)/5, float32(4*row-40)/5)
				addLoose(b, at, geom3d.Box(0.2, 0.2, 0.2), column/3)
			}
		}
	}
}

// drumSector returns the part of the drum between two radii and two angles, in degrees.
func drumSector(b *kit3d.Builder, inner, outer, from, to float32) geom3d.Hull {
	var corners []geom3d.Vec
	for _, z := range []float32{-10, 10} {
		corners = append(corners, onCircle(inner, from, z), onCircle(outer, from, z), onCircle(inner, to, z), onCircle(outer, to, z))
	}
	return b.Hull(corners...)
}
