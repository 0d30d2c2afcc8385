package collide

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// This file collides a shape with one segment of a chain, without ghost collisions.
//
// A box that slides over plain segments can catch on the vertex where two meet, because each segment
// alone has a corner there. So a chain segment also knows its ghost vertices: the chain's points
// before and after it. It pushes only in directions that the chain's surface really has, which are its
// own front and, at a convex vertex, those between its front and its neighbor's.
//
// The ordinary manifold is made first, and its normal is then judged:
//
//   - Within that range of directions, it is kept.
//   - Past the neighbor's front at a convex vertex, it is dropped, since the neighbor has that contact.
//   - At a flat or concave vertex, it is replaced by the segment's front.

// These are indices into the arrays of a chain segment.
const (
	// frontEdge is the one of its two edges that collides. It faces left, seen from vertex 0 to vertex 1.
	frontEdge = 1
	// In a geometry's Points, these two hold the ghost vertices. In a [Convex]'s Normals, they hold the
	// fronts of the neighboring segments, or zero at an open end of the chain.
	ghostBefore = 2
	ghostAfter  = 3
)

// coneTolerance is the sine of the angle by which a normal may leave the range that a vertex allows.
const coneTolerance = 0.01

// FrontFaces reports whether a point is on a side of c that collides. Only a chain segment has a side
// that does not.
func (c *Convex) FrontFaces(p geom.Vec) bool {
	return !c.ChainSegment || c.Normals[frontEdge].Dot(p.Sub(c.Points[0])) >= 0
}

// BackFaces reports whether c is a chain segment, and has the centroid of a shape at a pose behind it.
func (c *Convex) BackFaces(other *Convex, pose Transform) bool {
	return c.ChainSegment && c.Normals[frontEdge].Dot(pose.Apply(other.Centroid).Sub(c.Points[0])) < 0
}

func (m *Manifold) collideChainSegment(segment, b *Convex, pose Transform) {
	if b.Count == 1 {
		m.collideCircle(segment, b, pose.Apply(b.Points[0]))
	} else {
		m.collidePolygons(segment, b, pose)
	}
	if m.Count == 0 && m.Separation > tuning.SpeculativeDistance {
		return
	}
	if segment.BackFaces(b, pose) {
		*m = Manifold{Behind: true, Separation: tuning.SpeculativeDistance, Slack: minSlack}
		return
	}

	front := segment.Normals[frontEdge]
	normal := m.Normal
	if m.Flipped {
		normal = pose.Rotation.Apply(normal).Neg()
	}
	if m.Count == 0 || normal == front {
		return
	}

	// The normal leans toward one end of the segment. The sign of the lean makes the angles toward that
	// end positive.
	neighborFront := segment.Normals[ghostBefore]
	lean := float32(1)
	if front.Cross(normal) < 0 {
		neighborFront = segment.Normals[ghostAfter]
		lean = -1
	}
	if openEnd := neighborFront == (geom.Vec{}); openEnd {
		neighborFront = front.Left().Scale(lean) // An open end acts as a square corner.
	}

	convexVertex := float32(lean*front.Cross(neighborFront)) > coneTolerance
	pastNeighbor := float32(lean*normal.Cross(neighborFront)) < -coneTolerance
	switch {
	case !convexVertex || normal == front.Neg():
		m.collideWithFront(segment, b, pose)
	case pastNeighbor:
		*m = Manifold{Separation: tuning.SpeculativeDistance}
	}
}

// collideWithFront makes the manifold with the segment's front as the reference edge, whichever axis
// separates best.
func (m *Manifold) collideWithFront(segment, b *Convex, pose Transform) {
	*m = Manifold{Separation: tuning.SpeculativeDistance}
	var buf [geom.MaxVertices]geom.Vec
	points := b.transformed(&buf, pose)
	if b.Count > 1 {
		var edges edgePair
		edges.set(segment, b, frontEdge, points, pose.Rotation)
		m.clip(&edges)
		return
	}

	front := segment.Normals[frontEdge]
	tangent := front.Right()
	fromStart := points[0].Sub(segment.Points[0])
	fromEnd := points[0].Sub(segment.Points[1])
	// A vertex that is convex by less than coneTolerance leaves a thin wedge that neither segment
	// faces. Each takes a circle whose center is in it.
	wedge := tolerance + float32(coneTolerance*b.Radius)
	if tangent.Dot(fromStart) >= -wedge && tangent.Dot(fromEnd) <= wedge {
		m.setCircleOnEdge(segment, b, frontEdge)
		m.Separation = front.Dot(fromStart) - b.Radius
	}
}
