package collide

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/hullkernel"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// AABB returns the axis-aligned box around the shape, on a body with the given center of mass and
// rotation. It is the smallest such box if the shape is convex.
func (s *Shape) AABB(center geom3d.Pos, rotation geom3d.Quat) geom3d.Bounds {
	if s.origin != (Vec{}) {
		center = center.Add(rotation.Apply(s.origin))
	}
	if s.rotated {
		rotation = rotation.Mul(s.rotation)
	}
	var f frame
	f.set(rotation, Vec{})
	if s.Kind == state.Plane {
		return slabBounds(center, s.extent, &f)
	}
	lower, upper := s.boxAround(&f)
	return geom3d.Bounds{Min: center.Add(lower), Max: center.Add(upper)}
}

// boxAround returns the corners of the box around a shape whose own frame is f. It is not for planes.
func (s *Shape) boxAround(f *frame) (lower, upper Vec) {
	middle := f.origin
	half := Vec{X: s.Radius, Y: s.Radius, Z: s.Radius}
	switch s.Kind {
	case state.Capsule:
		half = half.Add(absolute(f.rotate(s.extent)))
	case state.Box:
		half = f.halfSizeAround(s.extent)
	case state.Hull:
		return boxAroundHull(s.hull, f)
	case state.Mesh, state.HeightField, state.Voxels:
		ownMiddle, ownHalf := s.surfaceBox()
		// The margin covers the rounding of a large surface's middle.
		margin := float32(1e-6 * (ownMiddle.Len() + ownHalf.Len()))
		middle = f.apply(ownMiddle)
		half = f.halfSizeAround(ownHalf).Add(Vec{X: margin, Y: margin, Z: margin})
	}
	return middle.Sub(half), middle.Add(half)
}

// halfSizeAround returns the half sizes of the outer frame's box around one in the inner frame.
func (f *frame) halfSizeAround(half Vec) Vec {
	return absolute(f.x).Scale(half.X).AddScaled(absolute(f.y), half.Y).AddScaled(absolute(f.z), half.Z)
}

func boxAroundHull(h *hull.Hull, f *frame) (lower, upper Vec) {
	along, against := hullkernel.Span(h, &hull.Axes{X: hull.Vec(f.x), Y: hull.Vec(f.y), Z: hull.Vec(f.z)})
	first := f.apply(Vec(h.Vertices[0]))
	return first.Sub(Vec(against)), first.Add(Vec(along))
}

// slabBounds returns the box around the part of a plane's solid that is within reach of its point. The
// top of level ground is exact.
func slabBounds(point geom3d.Pos, normal Vec, f *frame) geom3d.Bounds {
	first, second := normal.Tangents()
	across := absolute(f.rotate(first)).Add(absolute(f.rotate(second))).Scale(limit.LocalLength)
	toBottom := f.rotate(normal).Scale(-limit.LocalLength)
	top := geom3d.Bounds{Min: point.Add(across.Neg()), Max: point.Add(across)}
	return top.Union(geom3d.Bounds{Min: top.Min.Add(toBottom), Max: top.Max.Add(toBottom)})
}
