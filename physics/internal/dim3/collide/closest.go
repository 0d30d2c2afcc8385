package collide

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

// This file answers how near shapes are. A surface has no inside, and both sides of its triangles count.

// Hit is where a query meets a shape, in that shape's frame.
type Hit struct {
	Point      Vec     // on the shape's surface
	Normal     Vec     // of unit length, and out of the shape
	Fraction   float32 // of a cast
	Separation float32
	Triangle   int32 // −1 unless the shape is a surface
	Material   uint8
	Cell       voxel.Cell // if the shape is a grid
}

// flipped returns a hit on a shape at a pose as the hit on the shape that it was measured from.
func (h *Hit) flipped(pose Transform) Hit {
	point := pose.Apply(h.Point.AddScaled(h.Normal, h.Separation))
	return Hit{Point: point, Normal: pose.Rotation.Apply(h.Normal).Neg(), Separation: h.Separation, Triangle: -1}
}

// hitAt returns the hit at a gap from the core of s, in its own frame, to that of another shape.
func (s *Shape) hitAt(gap *coreGap, other *Shape) Hit {
	return Hit{
		Point:      s.toBody(gap.onA.AddScaled(gap.normal, s.Radius)),
		Normal:     s.directionToBody(gap.normal),
		Separation: gap.distance - s.Radius - other.Radius,
		Triangle:   -1,
	}
}

// Separation is for sensors and overlap queries. If two shapes overlap, it returns minus a lower bound
// on the depth. Otherwise it returns a lower bound on the gap, from 0 to 1. Either may precede.
func Separation(a, b *Shape, pose Transform) float32 {
	if gap := boundingGap(a, b, pose); gap > clearGap {
		return scalar.Min(gap, 1)
	}
	within := float32(1)
	if a.surface != nil || b.surface != nil || a.voxels != nil || b.voxels != nil {
		// Looking far around a small shape could take in very many triangles.
		within = geom.Clamp(a.Inradius+b.Inradius, MaxSlack, clearGap)
	}
	hit, found := a.ClosestTo(b, pose, within)
	if !found {
		return within
	}
	if a.voxels != nil || b.voxels != nil {
		return scalar.Max(hit.Separation, -within) // The cells may end just past where it has looked.
	}
	return hit.Separation
}

// ClosestTo returns where s is nearest to a shape at a pose in its frame, if their separation is no more
// than a distance. If they overlap, the normal is the shortest way out, which for a surface is that of
// the deepest triangle alone. One of the shapes has to have a volume.
func (s *Shape) ClosestTo(other *Shape, pose Transform, within float32) (Hit, bool) {
	if s.voxels != nil || other.voxels != nil {
		return s.closestWithVoxels(other, pose, within)
	}
	return s.closestToWhole(other, pose, within)
}

// closestToWhole is [Shape.ClosestTo] for two shapes of which neither is a grid.
func (s *Shape) closestToWhole(other *Shape, pose Transform, within float32) (Hit, bool) {
	if !other.Kind.IsConvex() {
		if !s.Kind.IsConvex() {
			return Hit{}, false
		}
		hit, found := other.closestToWhole(s, pose.Inverse(), within)
		if !found {
			return Hit{}, false
		}
		return hit.flipped(pose), true
	}

	var bInA frame
	bInA.setRelative(s, other, pose)
	if s.surface != nil {
		return s.closestOnSurface(other, &bInA, within)
	}
	var bufferA, bufferB coreBuffer
	a, b := s.solid(&bufferA), other.solid(&bufferB)
	var gap coreGap
	gap.measure(&a, &b, &bInA, Vec{})
	if hit := s.hitAt(&gap, other); hit.Separation <= within {
		return hit, true
	}
	return Hit{}, false
}

// ClosestToPoint is [Shape.ClosestTo] for a point.
func (s *Shape) ClosestToPoint(p Vec, within float32) (Hit, bool) {
	return s.ClosestTo(&Shape{Kind: state.Sphere}, Transform{Position: p, Rotation: geom3d.NoRot()}, within)
}

// closestOnSurface looks near the other shape first, and then farther until it has found a triangle and
// seen all that could be nearer.
func (s *Shape) closestOnSurface(other *Shape, bInA *frame, within float32) (best Hit, found bool) {
	var buffer coreBuffer
	b := other.solid(&buffer)
	lower, upper := other.boxAround(bInA)
	wanted := within
	try := func(source *mesh.Triangle) {
		if triangleLower, triangleUpper := boxAroundTriangle(source); boxGap(lower, upper, triangleLower, triangleUpper) > scalar.Max(wanted, 0)+tolerance {
			return
		}
		var t triangle
		t.setMoved(source, Vec{})
		a := t.solid()
		var gap coreGap
		gap.measure(&a, &b, bInA, Vec{})
		separation := gap.distance - other.Radius
		if separation < wanted || separation == wanted && (!found || source.Index < best.Triangle) {
			best = s.hitAt(&gap, other)
			best.Triangle = source.Index
			best.Material = source.Material
			wanted = separation
			found = true
		}
	}

	toBounds := boxGap(lower, upper, Vec(s.surface.Bounds.Min), Vec(s.surface.Bounds.Max))
	if toBounds > scalar.Max(within, 0)+tolerance {
		return Hit{}, false
	}
	// The bound ends the search of a surface that has no triangles, such as a field of holes.
	for beyond := float32(clearGap); beyond < far; beyond *= 4 {
		margin := scalar.Max(0, scalar.Min(wanted, toBounds+beyond))
		s.surface.Query(grownBox(lower, upper, margin+tolerance), func(t mesh.Triangle) bool {
			try(&t)
			return true
		})
		if wanted <= margin {
			break
		}
	}
	return best, found
}

func boxAroundTriangle(t *mesh.Triangle) (lower, upper Vec) {
	a, b, c := t.Vertices[0], t.Vertices[1], t.Vertices[2]
	return Vec{X: min(a.X, b.X, c.X), Y: min(a.Y, b.Y, c.Y), Z: min(a.Z, b.Z, c.Z)},
		Vec{X: max(a.X, b.X, c.X), Y: max(a.Y, b.Y, c.Y), Z: max(a.Z, b.Z, c.Z)}
}

// boxGap returns the distance between two axis-aligned boxes, or 0 if they overlap.
func boxGap(lowerA, upperA, lowerB, upperB Vec) float32 {
	before, after := lowerA.Sub(upperB), lowerB.Sub(upperA)
	return Vec{X: max(before.X, after.X, 0), Y: max(before.Y, after.Y, 0), Z: max(before.Z, after.Z, 0)}.Len()
}

// Contains reports whether a point lies in the shape or on its surface. A mesh or a height field
// contains none.
func (s *Shape) Contains(p Vec) bool { return s.containsOwn(s.toOwn(p)) }

// containsOwn is [Shape.Contains] in the shape's own frame.
func (s *Shape) containsOwn(p Vec) bool {
	switch s.Kind {
	case state.Sphere, state.Capsule:
		core := segmentBetween(s.extent.Neg(), s.extent)
		return p.Sub(core.at(core.fractionNearest(p))).Len() <= s.Radius
	case state.Mesh, state.HeightField:
		return false
	case state.Voxels:
		return s.containsCell(p)
	}
	var buffer coreBuffer
	faces := s.solid(&buffer).faces
	for i := range faces {
		if heightOver(&faces[i], p) > 0 {
			return false
		}
	}
	return true
}
