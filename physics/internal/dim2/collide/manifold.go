package collide

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// This file makes the contact manifold of two convex shapes, by the separating axis test.
//
// The candidate axes are the edge normals of both cores. The one along which the cores are farthest
// apart, or overlap least, gives the reference edge, and the shape that owns it is the reference
// shape. The other is the incident shape, and clip.go clips one of its edges to get two points.
//
// Edge normals are not enough for round shapes whose cores are nearest at a vertex of each. There
// the normal joins the two vertices, and the manifold has one point.

// Manifold is how two shapes meet: a plane on the reference shape, and up to two points on the
// incident one. Each is in its own shape's frame, so the manifold stays true as the bodies move
// together, and the solver can work out each point's separation afresh in every substep.
type Manifold struct {
	Count   int  // of points; 0 if the shapes are not within [tuning.SpeculativeDistance]
	Flipped bool // the reference shape is B, not A
	Behind  bool // A is a chain segment, and B is near its back
	// Features names each point by a vertex of A, in the high four bits, and one of B. A point that
	// keeps its name from one manifold to the next keeps its impulses, for warm starting.
	Features [2]uint8
	Normal   geom.Vec    // out of the reference shape, in its frame
	Plane    float32     // how far along Normal the reference shape's surface is
	Points   [2]geom.Vec // on the incident shape's core, in its frame
	// Separation is that of the deepest point. Without points, it is only a lower bound.
	Separation float32
	// Slack is how far the shapes may drift before the manifold has to be made again.
	Slack float32
	// GrazeNormal is set where something round meets a sharp corner, but nearly clears one of the
	// corner's two edges. It is that edge's normal, in the frame and sense of Normal.
	GrazeNormal geom.Vec
}

const (
	// MaxSlack is the drift that is allowed to a face contact between large shapes.
	MaxSlack = 0.02
	// GrazeDepth is how little two sharp edges may share and still not touch. That is what lets a box
	// that has sunk a little into one tile slide on to the next.
	GrazeDepth = 2 * tuning.LinearSlop

	// tolerance is the difference between two distances that rounding could explain.
	tolerance = 0.1 * tuning.LinearSlop
	// minSlack keeps shapes that rest just out of touch from being collided on every step.
	minSlack = 0.002
	// cornerSlackAngle is how far, in radians, the normal between two vertices may be out of date.
	cornerSlackAngle = 0.002
)

// Precedes reports whether c has to be shape A, and the other shape B, in [Manifold.Collide]. A chain
// segment goes first, and then the core with more vertices. Between equals it is the larger, because
// drift is measured on B.
func (c *Convex) Precedes(other *Convex) bool {
	if c.ChainSegment != other.ChainSegment {
		return c.ChainSegment
	}
	return c.Count > other.Count || c.Count == other.Count && c.MaxExtent > other.MaxExtent
}

// Collide makes m the manifold of two shapes, with b at a pose in a's frame. Shape b must not
// precede a.
func (m *Manifold) Collide(a, b *Convex, pose Transform) {
	*m = Manifold{}
	switch {
	case a.ChainSegment:
		m.collideChainSegment(a, b, pose)
	case a.Count == 1:
		betweenCenters := pose.Apply(b.Points[0]).Sub(a.Points[0])
		m.collideVertices(a, b, 0, 0, betweenCenters)
	case b.Count == 1:
		m.collideCircle(a, b, pose.Apply(b.Points[0]))
	default:
		m.collidePolygons(a, b, pose)
	}
}

// Overlap collides c with a shape at a pose in c's frame, whichever of them precedes. If they have a
// contact, it returns their separation and the normal out of c, in c's frame.
func (c *Convex) Overlap(other *Convex, pose Transform) (separation float32, normal geom.Vec, touching bool) {
	var m Manifold
	swapped := other.Precedes(c)
	if swapped {
		m.Collide(other, c, pose.Inverse())
	} else {
		m.Collide(c, other, pose)
	}
	normal = m.Normal
	if otherIsReference := m.Flipped != swapped; otherIsReference {
		normal = pose.Rotation.Apply(normal).Neg()
	}
	return m.Separation, normal, m.Count > 0
}

// collidePolygons collides two shapes whose cores have edges. Capsules and segments count.
func (m *Manifold) collidePolygons(a, b *Convex, pose Transform) {
	var bufA, bufB [geom.MaxVertices]geom.Vec
	radii := a.Radius + b.Radius

	pointsB := b.transformed(&bufB, pose)
	edgeA, distanceA := a.mostSeparatingEdge(pointsB)
	m.Separation = distanceA - radii
	if m.Separation > tuning.SpeculativeDistance {
		m.setApart()
		return
	}

	inverse := pose.Inverse()
	pointsA := a.transformed(&bufA, inverse)
	edgeB, distanceB := b.mostSeparatingEdge(pointsA)
	m.Separation = distanceB - radii
	if m.Separation > tuning.SpeculativeDistance {
		m.setApart()
		return
	}

	// A wins a near tie, so that rounding does not swap the roles from step to step.
	m.Flipped = distanceB > distanceA+tolerance
	var edges edgePair
	if m.Flipped {
		edges.set(b, a, edgeB, pointsA, inverse.Rotation)
	} else {
		edges.set(a, b, edgeA, pointsB, pose.Rotation)
	}

	sharp := radii == 0
	if sharp && !a.ChainSegment && edges.grazing() {
		m.Separation = tuning.SpeculativeDistance
		m.Slack = minSlack
		return
	}
	if !sharp && max(distanceA, distanceB) >= -tolerance {
		// The cores are apart, so the shapes may meet at their rounded corners.
		if corner, found := edges.nearestVertices(); found {
			m.collideRoundedCorners(&edges, corner)
			return
		}
	}
	m.clip(&edges)
}

// mostSeparatingEdge returns the edge of c's core that a set of points is farthest outside, and how
// far outside the nearest of them is.
func (c *Convex) mostSeparatingEdge(points []geom.Vec) (edge int, distance float32) {
	distance = -math.MaxFloat32
	for i, normal := range c.Normals[:c.Count] {
		nearest := normal.Dot(points[0])
		for _, p := range points[1:] {
			nearest = min(nearest, normal.Dot(p))
		}
		// The mask spares a bounds check.
		outside := nearest - normal.Dot(c.Points[i&(geom.MaxVertices-1)])
		if outside > distance {
			edge = i
			distance = outside
		}
	}
	return edge, distance
}

// collideCircle collides a shape whose core has edges with a circle, whose center is given in a's frame.
func (m *Manifold) collideCircle(a, circle *Convex, center geom.Vec) {
	edge, distance := a.mostSeparatingEdge([]geom.Vec{center})
	m.Separation = distance - a.Radius - circle.Radius
	if m.Separation > tuning.SpeculativeDistance {
		m.setApart()
		return
	}

	// A center that is outside the core and past an end of the edge is nearest to that vertex.
	start, end := edge, a.next(edge)
	fromStart := center.Sub(a.Points[start])
	fromEnd := center.Sub(a.Points[end])
	tangent := a.Normals[edge].Left()
	outside := distance > -tolerance
	switch {
	case outside && tangent.Dot(fromStart) < -tolerance:
		m.collideVertices(a, circle, start, 0, fromStart)
	case outside && tangent.Dot(fromEnd) > tolerance:
		m.collideVertices(a, circle, end, 0, fromEnd)
	default:
		m.setCircleOnEdge(a, circle, edge)
	}
	// A circle's one point has one name, so it keeps its impulses as it rolls around a corner.
	m.Features[0] = 0
}

// collideVertices collides a vertex of the reference shape with one of the incident shape. The offset
// from the first to the second is in the reference shape's frame.
func (m *Manifold) collideVertices(ref, inc *Convex, refVertex, incVertex int, offset geom.Vec) {
	distance := offset.Len()
	m.Separation = distance - ref.Radius - inc.Radius
	if m.Separation > tuning.SpeculativeDistance {
		m.setApart()
		return
	}
	m.Normal = geom.Vec{Y: 1} // Vertices that coincide may part in any direction.
	if distance > 1e-6 {
		m.Normal = offset.Scale(1 / distance)
	}
	m.Plane = m.Normal.Dot(ref.Points[refVertex]) + ref.Radius
	m.Count = 1
	m.Points[0] = inc.Points[incVertex]
	m.Features[0] = m.feature(refVertex, incVertex)
	m.Slack = min(float32(cornerSlackAngle*distance), MaxSlack)
	m.GrazeNormal = ref.grazeNormal(refVertex, offset, inc.Radius)
}

// collideRoundedCorners collides the two vertices at which the cores of an edge pair are nearest.
func (m *Manifold) collideRoundedCorners(edges *edgePair, corner vertexPair) {
	m.collideVertices(edges.ref, edges.inc, corner.refVertex, corner.incVertex, corner.offset)
	if edges.inc.Radius == 0 {
		// The sharp corner is the incident shape's, so the question is put in its frame.
		offset := edges.incRotation.Undo(corner.offset).Neg()
		normal := edges.inc.grazeNormal(corner.incVertex, offset, edges.ref.Radius)
		m.GrazeNormal = edges.incRotation.Apply(normal).Neg()
	}
}

// grazeNormal returns the normal of an edge at a sharp vertex of c, if a disc at an offset from that
// vertex nearly clears the edge's line. Otherwise it returns zero.
func (c *Convex) grazeNormal(vertex int, offset geom.Vec, radius float32) geom.Vec {
	if c.Radius != 0 || c.ChainSegment {
		return geom.Vec{}
	}
	clearance := radius - min(GrazeDepth, float32(0.1*radius))
	for _, normal := range [...]geom.Vec{c.Normals[vertex], c.Normals[c.previous(vertex)]} {
		if normal.Dot(offset) > clearance {
			return normal
		}
	}
	return geom.Vec{}
}

// setApart finishes a manifold whose separation is too wide for a contact. It needs no second look
// until the shapes could have closed the difference.
func (m *Manifold) setApart() {
	m.Count = 0
	m.Slack = geom.Clamp(m.Separation-tuning.SpeculativeDistance, minSlack, 1)
}

// setReferenceEdge puts the plane on an edge of ref. The slack follows the thinner shape.
func (m *Manifold) setReferenceEdge(ref, inc *Convex, edge int) {
	m.Normal = ref.Normals[edge]
	m.Plane = m.Normal.Dot(ref.Points[edge]) + ref.Radius
	size := min(ref.Inradius, inc.Inradius)
	if size == 0 {
		size = ref.Inradius + inc.Inradius // One is a segment, so the other decides.
	}
	m.Slack = geom.Clamp(float32(0.2*size), minSlack/2, MaxSlack)
}

func (m *Manifold) setCircleOnEdge(ref, circle *Convex, edge int) {
	m.setReferenceEdge(ref, circle, edge)
	m.Count = 1
	m.Points[0] = circle.Points[0]
}

// feature returns an entry of [Manifold.Features].
func (m *Manifold) feature(refVertex, incVertex int) uint8 {
	if m.Flipped {
		return uint8(incVertex<<4 | refVertex)
	}
	return uint8(refVertex<<4 | incVertex)
}
