package benchmarks3d

import (
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

const (
	treeCount   = 50
	trunkPieces = 22
)

// Trees is long bodies of many hulls on a fine mesh.
var Trees = kit.Scene{
	Name:     "trees50_3d",
	About:    "50 trunks of 22 hulls each topple onto a mesh of 240,000 triangles. They should come to rest on it, and sleep.",
	Settings: []kit.Setting{kit3d.GravitySetting, kit.SleepSetting},
	Form: &kit3d.Form{
		View: kit3d.View{Bounds: kit3d.Bounds(-60, 0, -75, 60, 40, 80), Yaw: 0.5, Pitch: 0.45},
		Def: physics3d.WorldDef{
			Gravity:  gravity,
			Capacity: physics3d.Capacity{Bodies: 1 + treeCount, Shapes: 1 + treeCount*trunkPieces, Contacts: 16_384, Joints: 8},
		},
		Build: buildTrees,
		Toys:  kit.Toys{Size: 3},
	},
}

func buildTrees(b *kit3d.Builder) {
	b.Static(geom3d.Pos{}, role.Grass, WavyGround(b, 300, 400))
	pieces := trunk(b)
	wood := physics3d.ShapeDef{Friction: physics.Some(0.9), RollingResistance: 0.05, UserData: role.Wood}
	for i := range treeCount {
		spin := geom3d.Vec{Z: float32(50+i) / 200}
		if i%2 == 0 {
			spin = spin.Neg()
		}
		def := physics3d.BodyDef{Type: physics3d.Dynamic, Position: kit3d.Pos(0, 1, float32(3*i-70)), SleepSpeed: physics.Some(0.2)}
		tree := b.World.Body(b.Body(def, wood, pieces...))
		tree.SetSpin(spin)
		tree.SetVelocity(spin.Cross(tree.Center().Sub(def.Position))) // so that it turns about its foot
	}
}

// WavyGround returns the ground of [Trees] with any number of cells along x and z. Each is 0.5 m square.
func WavyGround(b *kit3d.Builder, columns, rows int) geom3d.Mesh {
	return latticeMesh(b, columns, rows, func(column, row int) geom3d.Vec {
		alongX := geom.Sin(float32(column%20) * (2 * math.Pi / 20))
		alongZ := geom.Sin(float32(row%40) * (2 * math.Pi / 40))
		return kit3d.Vec(float32(2*column-columns)/4, float32(0.4*alongX)*alongZ, float32(2*row-rows)/4)
	})
}

// trunk returns six-sided prisms that go up y, each a little thinner than the last.
func trunk(b *kit3d.Builder) (pieces []geom3d.Shape) {
	y := float32(1)
	radius := float32(0.75)
	for range trunkPieces {
		halfHeight := 0.75 + radius
		prism := b.Cylinder(radius, halfHeight, 6)
		pieces = append(pieces, prism.At(geom3d.Vec{Y: y - radius + halfHeight}, geom3d.NoRot()))
		y += halfHeight + halfHeight
		radius = float32(0.95 * radius)
	}
	return pieces
}
