package kit3d

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/scenes/kit/calc"
)

// The axes of the world.
var (
	AxisX = geom3d.Vec{X: 1}
	AxisY = geom3d.Vec{Y: 1}
	AxisZ = geom3d.Vec{Z: 1}
)

// Vec returns the vector (x, y, z). It rounds each, so that a product that is passed in
// cannot fuse with a later sum.
func Vec(x, y, z float32) geom3d.Vec { return geom3d.Vec{X: float32(x), Y: float32(y), Z: float32(z)} }

// Pos returns the place (x, y, z).
func Pos(x, y, z float32) geom3d.Pos { return geom3d.Pos{X: float64(x), Y: float64(y), Z: float64(z)} }

// Bounds returns the box from (x0, y0, z0) to (x1, y1, z1).
func Bounds(x0, y0, z0, x1, y1, z1 float32) geom3d.Bounds {
	return geom3d.Bounds{Min: Pos(x0, y0, z0), Max: Pos(x1, y1, z1)}
}

// Upright returns the pose at a place that is not turned.
func Upright(at geom3d.Pos) geom3d.Pose { return geom3d.Pose{Position: at, Rotation: geom3d.NoRot()} }

// RandomIn returns the nth random place of a seed in a box.
func RandomIn(box geom3d.Bounds, seed, n uint64) geom3d.Pos {
	share := Vec(calc.Random(seed, 3*n), calc.Random(seed, 3*n+1), calc.Random(seed, 3*n+2))
	return box.Min.Add(box.Max.Sub(box.Min).Mul(share))
}
