package benchmarks3d

import (
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

// These are in kg/m³. Box3D's default is that of water.
const (
	density     = 1000
	cubeDensity = 100
)

// gravity is that of every scene.
var gravity = geom3d.Vec{Y: -10}

// addLoose creates a dynamic body of Box3D's default material. Its hue shows how a heap mixes.
func addLoose(b *kit3d.Builder, at geom3d.Pos, shape geom3d.Shape, hue int) {
	material := physics3d.ShapeDef{Density: physics.Some(density), UserData: role.Hue(hue)}
	b.Body(physics3d.BodyDef{Type: physics3d.Dynamic, Position: at}, material, shape)
}

// addPyramid creates a triangular wall of unit cubes along x, given the middle of its foot.
func addPyramid(b *kit3d.Builder, foot geom3d.Pos, rows int) {
	for row := range rows {
		for column := range rows - row {
			at := foot.Add(kit3d.Vec(float32(row+1+2*column-rows)/2, float32(row)+0.5, 0))
			b.Body(physics3d.BodyDef{Type: physics3d.Dynamic, Position: at},
				physics3d.ShapeDef{Density: physics.Some(cubeDensity)}, geom3d.Box(0.5, 0.5, 0.5))
		}
	}
}

// latticeMesh returns a mesh of cells, each of two triangles. Its outside is up if columns run along x and rows along z.
func latticeMesh(b *kit3d.Builder, columns, rows int, vertex func(column, row int) geom3d.Vec) geom3d.Mesh {
	var vertices []geom3d.Vec
	for row := range rows + 1 {
		for column := range columns + 1 {
			vertices = append(vertices, vertex(column, row))
		}
	}
	var indices []uint32
	for row := range rows {
		for column := range columns {
			near := uint32(row*(columns+1) + column)
			far := near + uint32(columns+1)
			indices = append(indices, near, far, near+1, near+1, far, far+1)
		}
	}
	mesh, err := geom3d.NewMesh(vertices, indices)
	b.Check(err)
	return mesh
}

// onCircle returns the point of a circle about z at an angle, in degrees.
func onCircle(radius, degrees, z float32) geom3d.Vec {
	point := geom.RotOf(float32(degrees * (math.Pi / 180))).Apply(geom.Vec{X: radius})
	return geom3d.Vec{X: point.X, Y: point.Y, Z: z}
}

// onSphere returns the point of a sphere that is a share of its radius along z, and an angle about z, in degrees.
func onSphere(radius, share, degrees float32) geom3d.Vec {
	return onCircle(geom.Sqrt(1-float32(share*share)), degrees, share).Scale(radius)
}
