package collide

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

// Shape is a shape that is ready for collision, in the frame of its body's center of mass.
type Shape struct {
	Kind      state.ShapeKind
	rotated   bool    // its own frame is turned
	Radius    float32 // of a sphere or a capsule, and otherwise 0
	MaxExtent float32 // from the center of mass to the farthest point of the core
	Inradius  float32 // from the centroid to the nearest point of the surface; 0 without a volume, and half a cell for a grid
	Centroid  Vec
	spread    float32 // from the centroid to the farthest point of the core, if it has a volume

	// These are the pose of its own frame.
	origin   Vec
	rotation geom3d.Quat
	// extent is the half sizes of a box or of a grid's bounds, half of a capsule's segment, or a plane's normal.
	extent  Vec
	hull    *hull.Hull
	surface *mesh.Surface
	voxels  *voxel.Cells
}

// Set makes s the shape of a checked geometry, on a body with the given center of mass. The asset is
// the geometry's hull or surface, if it has one.
func (s *Shape) Set(g *state.Geometry, a asset.Asset, center Vec) {
	*s = Shape{Kind: g.Kind, Radius: g.Radius, Inradius: g.Radius, origin: g.Offset.Sub(center), rotation: geom3d.NoRot()}
	if g.Rotation.X != 0 || g.Rotation.Y != 0 || g.Rotation.Z != 0 {
		s.rotation = g.Rotation.Unit()
		s.rotated = true
	}
	s.hull, _ = a.(*hull.Hull)
	s.surface, _ = a.(*mesh.Surface)
	s.Centroid = s.origin

	switch g.Kind {
	case state.Capsule:
		s.extent = g.Extent.Sub(g.Offset).Scale(0.5)
		s.origin = s.origin.Add(s.extent)
		s.Centroid = s.origin
	case state.Box:
		s.extent = g.Extent
		s.Inradius = scalar.Min(g.Extent.X, scalar.Min(g.Extent.Y, g.Extent.Z))
	case state.Hull:
		s.Centroid = s.toBody(s.ownCentroid())
		s.Inradius = s.hull.Inradius
	case state.Plane:
		s.extent = g.Extent.Unit()
		s.MaxExtent = s.origin.Len() + 1.7321*limit.LocalLength // to a corner of the slab
		return
	case state.Mesh, state.HeightField:
		middle, half := s.surfaceBox()
		s.Centroid = s.toBody(middle)
		s.MaxExtent = s.Centroid.Len() + half.Len()
		return
	case state.Voxels:
		return // See [Shape.SetVoxels].
	}

	var buffer coreBuffer
	for _, vertex := range s.core(&buffer).vertices {
		s.MaxExtent = scalar.Max(s.MaxExtent, s.toBody(Vec(vertex)).Len())
		s.spread = scalar.Max(s.spread, Vec(vertex).Sub(s.ownCentroid()).Len())
	}
}

// ownCentroid returns a convex shape's centroid in its own frame.
func (s *Shape) ownCentroid() Vec {
	if s.hull == nil {
		return Vec{}
	}
	return narrow(vec64{X: s.hull.Centroid[0], Y: s.hull.Centroid[1], Z: s.hull.Centroid[2]})
}

// surfaceBox returns the box around a surface or a grid, in its own frame.
func (s *Shape) surfaceBox() (middle, half Vec) {
	if s.voxels != nil {
		return s.placeOf(s.voxels.Bounds)
	}
	lower, upper := Vec(s.surface.Bounds.Min), Vec(s.surface.Bounds.Max)
	return lower.Add(upper).Scale(0.5), upper.Sub(lower).Scale(0.5)
}

// IsSurface reports whether the shape is a mesh or a height field.
func (s *Shape) IsSurface() bool { return s.surface != nil }

func (s *Shape) isRound() bool { return s.Kind == state.Sphere || s.Kind == state.Capsule }

// toBody takes a point from the shape's own frame to that of its center of mass.
func (s *Shape) toBody(p Vec) Vec { return s.directionToBody(p).Add(s.origin) }

// toOwn takes a point from the frame of the shape's center of mass to its own.
func (s *Shape) toOwn(p Vec) Vec { return s.directionToOwn(p.Sub(s.origin)) }

func (s *Shape) directionToBody(v Vec) Vec {
	if s.rotated {
		return s.rotation.Apply(v)
	}
	return v
}

func (s *Shape) directionToOwn(v Vec) Vec {
	if s.rotated {
		return s.rotation.Inverse().Apply(v)
	}
	return v
}

// precedence ranks the kinds of shape for [Shape.Precedes].
var precedence = [16]uint8{
	state.Sphere: 0, state.Capsule: 1, state.Box: 2, state.Hull: 2, state.Voxels: 3, state.Plane: 4, state.Mesh: 4, state.HeightField: 4,
}

// Precedes reports whether s has to be shape A, and the other shape B, in [Result.Collide]. What has no
// volume goes first, then grids, polytopes, capsules and spheres. Between equals it is the larger, because
// drift is measured on B.
func (s *Shape) Precedes(other *Shape) bool {
	mine, theirs := precedence[s.Kind&15], precedence[other.Kind&15]
	return mine > theirs || mine == theirs && s.MaxExtent > other.MaxExtent
}

// Material returns what a surface's triangles of a material are made of. Own is false if the shape has
// no such entry, and the triangles are then made of what the shape is.
func (s *Shape) Material(index uint8) (m mesh.Material, own bool) {
	if s.surface == nil || int(index) >= len(s.surface.Materials) {
		return mesh.Material{}, false
	}
	return s.surface.Materials[index], true
}

// ProjectedArea returns the area of a convex shape's shadow along a unit direction. It is an estimate for
// a grid, and 0 for the other shapes.
func (s *Shape) ProjectedArea(direction Vec) float32 {
	direction = s.directionToOwn(direction)
	switch s.Kind {
	case state.Sphere, state.Capsule:
		disc := float32(math.Pi * float32(s.Radius*s.Radius))
		return disc + float32(float32(4*s.Radius)*s.extent.Cross(direction).Len())
	case state.Box:
		half := s.extent
		quarterFaces := Vec{X: half.Y * half.Z, Y: half.Z * half.X, Z: half.X * half.Y}
		return float32(4 * quarterFaces.Dot(absolute(direction)))
	case state.Hull:
		// The faces cover the shadow twice, and a cross product is twice its triangle.
		var sum float32
		for _, face := range s.hull.Faces {
			corners := s.hull.Corners[face.First:][:face.Count]
			apex := Vec(s.hull.Vertices[corners[0]])
			for i := 2; i < len(corners); i++ {
				first := Vec(s.hull.Vertices[corners[i-1]]).Sub(apex)
				second := Vec(s.hull.Vertices[corners[i]]).Sub(apex)
				sum += geom.Abs(first.Cross(second).Dot(direction))
			}
		}
		return float32(0.25 * sum)
	case state.Voxels:
		return s.projectedAreaOfCells(direction)
	}
	return 0
}
