package geometry

import (
	"cmp"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/point"
	"github.com/retrace/retrace/physics/internal/dim3/posed"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

const notOfVoxels = "a grid of voxels belongs to one shape: make that with CreateVoxels"

// OfVoxels is [Of] for a grid at a pose on its body.
func OfVoxels(offset geom3d.Vec, rotation geom3d.Quat) state.Geometry {
	return state.Geometry{Kind: state.Voxels, Offset: offset, Rotation: unitRotation(rotation)}
}

// CheckVoxels is [Check] for a grid, which that refuses since it is more than its geometry.
func CheckVoxels(g *state.Geometry) error { return cmp.Or(checkUnusedFields(g), checkUnits(g)) }

// ShapeOfVoxels is [ShapeOf] for a grid.
func ShapeOfVoxels(g *state.Geometry, cells *voxel.Cells) geom3d.Voxels {
	return geom3d.Voxels(posed.New(cells, point.Vec(g.Offset), posed.Quat(g.Rotation)))
}
