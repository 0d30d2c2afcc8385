package state

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// ShapeKind says what a [Geometry] describes.
type ShapeKind uint8

// The kinds of shape. Their numbers are stored, so a new kind goes last.
const (
	Sphere ShapeKind = iota + 1
	Capsule
	Box
	Plane
	Hull
	Mesh
	HeightField
	Voxels
)

// ShapeKinds names the kinds of shape.
var ShapeKinds = &schema.Enum{Internal: true, Names: []string{
	Sphere: "sphere", Capsule: "capsule", Box: "box", Plane: "plane", Hull: "hull", Mesh: "mesh", HeightField: "height field",
	Voxels: "grid of voxels",
}}

// HasVolume reports whether shapes of the kind have a volume, and so may be on a dynamic body.
func (k ShapeKind) HasVolume() bool { return k != Plane && k != Mesh && k != HeightField }

// IsConvex reports whether shapes of the kind are one convex piece that has a volume.
func (k ShapeKind) IsConvex() bool { return k.HasVolume() && k != Voxels }

// Geometry is a shape in its body's frame. The fields that its kind does not use are zero.
//
//	kind                      Offset       Extent             Radius  Rotation  Digest
//	sphere                    its center                      yes
//	capsule                   end A        end B              yes
//	box                       its center   its half sizes             yes
//	plane                     a point      its unit normal
//	hull, mesh, height field  its origin                              yes       yes
//	grid of voxels            its origin                              yes
type Geometry struct {
	Kind     ShapeKind `enum:"shapeKind"`
	_        [3]uint8
	Radius   float32     `range:"radius" unit:"m"`
	Offset   geom3d.Vec  `range:"local" unit:"m"`
	Extent   geom3d.Vec  `range:"local" unit:"m"`
	Rotation geom3d.Quat `range:"unit"`
	Digest   asset.Digest
}
