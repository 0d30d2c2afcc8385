package collide

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// ClosestPoint is where two hulls are nearest, in the frame of the first.
type ClosestPoint struct {
	Point      geom.Vec // on the first one's surface
	Normal     geom.Vec // out of it; zero if the cores overlap
	Separation float32  // between the surfaces; at most 0 if they overlap
}

// ClosestTo returns where a hull at a pose in h's frame is nearest to h.
func (h *Convex) ClosestTo(other *Convex, pose Transform) ClosestPoint {
	var buf [geom.MaxVertices]geom.Vec
	on, normal, distance := nearest(h, other, other.place(&buf, pose), pose)
	if distance == 0 {
		normal = geom.Vec{}
	}
	return ClosestPoint{on.AddScaled(normal, h.Radius), normal, distance - h.Radius - other.Radius}
}

// ClosestToPoint is [Convex.Near] for a point.
func (h *Convex) ClosestToPoint(p geom.Vec) ClosestPoint {
	return h.ClosestTo(&Convex{Count: 1}, Transform{p, geom.NoRot()})
}

// BackFaces reports whether h is a link, and a hull at a pose is at its back.
func (h *Convex) BackFaces(other *Convex, pose Transform) bool {
	return h.ChainSegment && h.Normals[linkFront].Dot(pose.Apply(other.Centroid).Sub(h.Points[0])) < 0
}

// ShapeCast moves a hull from a pose along a vector, and returns the fraction at which
// it has come within a gap of h, which is at least [tuning.LinearSlop]. One that starts that
// near hits at 0 if it is closing, and otherwise never. One whose core starts in h's
// does not hit.
func (h *Convex) ShapeCast(moving *Convex, from Transform, by geom.Vec, gap float32) (float32, ClosestPoint, bool) {
	if h.BackFaces(moving, from) {
		return 0, ClosestPoint{}, false
	}
	t := float32(0)
	for range advances {
		at := h.ClosestTo(moving, Transform{from.Position.AddScaled(by, t), from.Rotation})
		// Between convex shapes, a gap that is not closing now never will.
		closing := -at.Normal.Dot(by)
		if closing <= 1e-4*by.Len() {
			break
		}
		if at.Separation < gap+0.1*tuning.LinearSlop {
			return t, at, true
		}
		if at.Separation-gap > closing*(1-t) {
			break
		}
		t += (at.Separation - gap) / closing
	}
	return 0, ClosestPoint{}, false
}

// GroundNormal returns the normal of the surface at a point of it. At a corner that is rounded by
// at most a bevel, that is the one of its two sides which faces up the more.
func (h *Convex) GroundNormal(at ClosestPoint, up geom.Vec, bevel float32) geom.Vec {
	best, onCore := at.Normal, at.Point.AddScaled(at.Normal, -h.Radius)
	for i, n := range h.Normals[:h.Count] {
		if h.Radius <= bevel && geom.Abs(n.Dot(onCore.Sub(h.Points[i]))) < tie && n.Dot(at.Normal) > 0 && n.Dot(up) > best.Dot(up) {
			best = n
		}
	}
	return best
}

// Width returns the hull's size across a unit direction.
func (h *Convex) Width(direction geom.Vec) float32 {
	lo, hi := float32(math.MaxFloat32), float32(-math.MaxFloat32)
	for _, p := range h.Points[:h.Count] {
		lo, hi = min(lo, p.Cross(direction)), max(hi, p.Cross(direction))
	}
	return hi - lo + float32(2*h.Radius)
}

// Overlap returns the gap to a hull at a pose in h's frame and the direction out of h,
// if the two touch.
func (h *Convex) Overlap(other *Convex, pose Transform) (gap float32, normal geom.Vec, touching bool) {
	var m Manifold
	swapped := other.Precedes(h)
	if swapped {
		m.Collide(other, h, pose.Inverse())
	} else {
		m.Collide(h, other, pose)
	}
	if m.Flipped != swapped {
		m.Normal = pose.Rotation.Apply(m.Normal).Neg()
	}
	return m.Separation, m.Normal, m.Count > 0
}
