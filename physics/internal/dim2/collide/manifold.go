package collide

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// Manifold is how two hulls meet: a plane on one, and points on the other.
type Manifold struct {
	Count    int  // of points; 0 if the hulls are not within tuning.Speculative
	Flipped  bool // the plane is on the second hull
	Behind   bool // the second hull is near the back of a link
	Features [2]uint8
	Normal   geom.Vec    // in the frame of the hull with the plane
	Plane    float32     // its surface, along Normal
	Points   [2]geom.Vec // on the other's core, in the other's frame
	// Separation is the distance between the surfaces, below 0 for an overlap. Without
	// points, it is only a lower bound.
	Separation float32
	// Slack is how far the hulls may drift before the manifold has to be made again.
	Slack float32
	// GrazeNormal is set where something round meets a sharp corner, but all but clears one of
	// its two sides. It is that side's normal, in the frame and sense of Normal.
	GrazeNormal geom.Vec
}

const (
	// tie is the difference between two gaps that rounding could explain.
	tie = 0.1 * tuning.LinearSlop
	// leastSlack keeps hulls that rest just out of touch from being looked at on
	// every step.
	leastSlack = 0.002
	// MaxSlack is the drift allowed to a face contact, if its hulls are large.
	MaxSlack = 0.02
	// cornerSlack is the angle by which the normal between two corners may be off.
	cornerSlack = 0.002
	// GrazeDepth is how little two sharp faces may share and still not touch. That is
	// what lets a box that has sunk a little into one tile slide on to the next.
	GrazeDepth = 2 * tuning.LinearSlop
)

// Precedes reports whether h has to be the first of the two in [Manifold.Collide].
// Between hulls of a kind it is the larger, as drift is measured on the second.
func (h *Convex) Precedes(other *Convex) bool {
	if h.ChainSegment != other.ChainSegment {
		return h.ChainSegment
	}
	return h.Count > other.Count || h.Count == other.Count && h.MaxExtent > other.MaxExtent
}

// Collide makes m the manifold of two hulls, with b at a pose in a's frame.
func (m *Manifold) Collide(a, b *Convex, pose Transform) {
	*m = Manifold{}
	switch {
	case a.ChainSegment:
		m.link(a, b, pose)
	case a.Count == 1:
		m.corner(a, b, 0, 0, pose.Apply(b.Points[0]).Sub(a.Points[0]))
	case b.Count == 1:
		m.circle(a, b, pose.Apply(b.Points[0]))
	default:
		m.polygons(a, b, pose)
	}
}

// apart records a gap, and reports whether it is too wide for contact.
func (m *Manifold) apart(gap float32) bool {
	m.Separation = gap
	if gap <= tuning.SpeculativeDistance {
		return false
	}
	m.Count, m.Slack = 0, geom.Clamp(gap-tuning.SpeculativeDistance, leastSlack, 1)
	return true
}

// feature names a point by a vertex of the hull with the plane and one of the other.
func (m *Manifold) feature(onPlane, other int) uint8 {
	if m.Flipped {
		onPlane, other = other, onPlane
	}
	return uint8(onPlane<<4 | other)
}

// corner joins vertex i of ref to vertex j of inc, which lies at delta from it.
func (m *Manifold) corner(ref, inc *Convex, i, j int, delta geom.Vec) {
	distance := delta.Len()
	if m.apart(distance - ref.Radius - inc.Radius) {
		return
	}
	m.Normal = geom.Vec{Y: 1}
	if distance > 1e-6 {
		m.Normal = delta.Scale(1 / distance)
	}
	m.Count, m.Slack = 1, min(float32(cornerSlack*distance), MaxSlack)
	m.Plane = m.Normal.Dot(ref.Points[i]) + ref.Radius
	m.Points[0], m.Features[0] = inc.Points[j], m.feature(i, j)
	m.GrazeNormal = ref.skim(i, delta, inc.Radius)
}

// skim returns the normal of a side at a vertex of a sharp hull, if a round end with a
// radius, at delta from that vertex, all but clears it.
func (h *Convex) skim(vertex int, delta geom.Vec, radius float32) geom.Vec {
	if h.Radius == 0 && !h.ChainSegment {
		for _, n := range [...]geom.Vec{h.Normals[vertex], h.Normals[(vertex+int(h.Count)-1)%int(h.Count)]} {
			if n.Dot(delta) > radius-min(GrazeDepth, float32(0.1*radius)) {
				return n
			}
		}
	}
	return geom.Vec{}
}

// face puts the plane on a side of ref.
func (m *Manifold) face(ref, inc *Convex, side int) {
	m.Normal = ref.Normals[side]
	m.Plane = m.Normal.Dot(ref.Points[side]) + ref.Radius
	size := min(ref.Inradius, inc.Inradius)
	if size == 0 {
		size = ref.Inradius + inc.Inradius
	}
	m.Slack = geom.Clamp(float32(0.2*size), leastSlack/2, MaxSlack)
}

// circle collides a hull that has sides with a circle at center.
func (m *Manifold) circle(a, b *Convex, center geom.Vec) {
	side, distance := a.farthestSide([]geom.Vec{center})
	if m.apart(distance - a.Radius - b.Radius) {
		return
	}
	along := a.Normals[side].Left()
	end := a.next(side)
	switch fromStart, fromEnd := center.Sub(a.Points[side]), center.Sub(a.Points[end]); {
	case distance > -tie && along.Dot(fromStart) < -tie:
		m.corner(a, b, side, 0, fromStart)
	case distance > -tie && along.Dot(fromEnd) > tie:
		m.corner(a, b, end, 0, fromEnd)
	default:
		m.circleOnFace(a, b, side)
		return
	}
	m.Features[0] = 0 // a circle's one point keeps its impulses all the way round
}

func (m *Manifold) circleOnFace(a, b *Convex, side int) {
	m.face(a, b, side)
	m.Count, m.Points[0] = 1, b.Points[0]
}

// farthestSide returns the side of h that the points are farthest outside, and by
// how much.
func (h *Convex) farthestSide(points []geom.Vec) (side int, distance float32) {
	distance = -math.MaxFloat32
	for i, n := range h.Normals[:h.Count] {
		nearest := n.Dot(points[0])
		for _, p := range points[1:] {
			nearest = min(nearest, n.Dot(p))
		}
		if d := nearest - n.Dot(h.Points[i&7]); d > distance {
			side, distance = i, d
		}
	}
	return side, distance
}

// place writes the hull's points at a pose to buf.
func (h *Convex) place(buf *[geom.MaxVertices]geom.Vec, pose Transform) []geom.Vec {
	points := buf[:h.Count]
	for i := range points {
		points[i] = pose.Apply(h.Points[i])
	}
	return points
}

// Inverse returns the pose of the other body in the frame of the first.
func (r Transform) Inverse() Transform {
	return Transform{r.Rotation.Undo(r.Position).Neg(), geom.Rot{Cos: r.Rotation.Cos, Sin: -r.Rotation.Sin}}
}

// polygons collides two hulls that have sides, by the separating axis test.
func (m *Manifold) polygons(a, b *Convex, pose Transform) {
	var bufA, bufB [geom.MaxVertices]geom.Vec
	radius := a.Radius + b.Radius
	pointsB := b.place(&bufB, pose)
	sideA, distanceA := a.farthestSide(pointsB)
	if m.apart(distanceA - radius) {
		return
	}
	inverse := pose.Inverse()
	pointsA := a.place(&bufA, inverse)
	sideB, distanceB := b.farthestSide(pointsA)
	if m.apart(distanceB - radius) {
		return
	}
	var e edges
	m.Flipped = distanceB > distanceA+tie
	if m.Flipped {
		e.set(b, a, sideB, pointsA, inverse.Rotation)
	} else {
		e.set(a, b, sideA, pointsB, pose.Rotation)
	}
	switch {
	case radius == 0 && !a.ChainSegment && e.grazing():
		m.Separation, m.Slack = tuning.SpeculativeDistance, leastSlack
	case radius == 0 || max(distanceA, distanceB) < -tie || !m.roundedCorner(&e):
		m.clip(&e)
	}
}
