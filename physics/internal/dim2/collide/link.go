package collide

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// A chain is smooth because a link only pushes in directions that the chain's
// surface has there: along its front, or, at a convex joint, between its front
// and its neighbour's. Any other direction would be a bump that is not there.

// coneTolerance is the sine of the angle by which a normal may leave that range.
const coneTolerance = 0.01

func (m *Manifold) link(a, b *Convex, pose Transform) {
	if b.Count == 1 {
		m.circle(a, b, pose.Apply(b.Points[0]))
	} else {
		m.polygons(a, b, pose)
	}
	if m.Count == 0 && m.Separation > tuning.SpeculativeDistance {
		return
	}
	front := a.Normals[linkFront]
	if a.BackFaces(b, pose) {
		*m = Manifold{Behind: true, Separation: tuning.SpeculativeDistance, Slack: leastSlack}
		return
	}
	normal := m.Normal
	if m.Flipped {
		normal = pose.Rotation.Apply(normal).Neg()
	}
	if m.Count == 0 || normal == front {
		return
	}
	// The neighbour that the normal leans toward, and the sense of that lean.
	neighbour, sense := a.Normals[2], float32(1)
	if front.Cross(normal) < 0 {
		neighbour, sense = a.Normals[3], -1
	}
	if neighbour == (geom.Vec{}) {
		neighbour = front.Left().Scale(sense)
	}
	switch convex := float32(sense*front.Cross(neighbour)) > coneTolerance; {
	case !convex || normal == front.Neg():
		m.snapToFront(a, b, pose)
	case float32(sense*normal.Cross(neighbour)) < -coneTolerance:
		*m = Manifold{Separation: tuning.SpeculativeDistance}
	}
}

// snapToFront makes the manifold against the link's front, whatever axis is nearest.
func (m *Manifold) snapToFront(a, b *Convex, pose Transform) {
	*m = Manifold{Separation: tuning.SpeculativeDistance}
	var buf [geom.MaxVertices]geom.Vec
	points := b.place(&buf, pose)
	if b.Count > 1 {
		var e edges
		e.set(a, b, linkFront, points, pose.Rotation)
		m.clip(&e)
		return
	}
	front := a.Normals[linkFront]
	fromStart, fromEnd := points[0].Sub(a.Points[0]), points[0].Sub(a.Points[1])
	// A joint that is convex by less than the tolerance leaves a thin wedge that
	// neither link faces.
	wedge := tie + float32(coneTolerance*b.Radius)
	if front.Right().Dot(fromStart) >= -wedge && front.Right().Dot(fromEnd) <= wedge {
		m.circleOnFace(a, b, linkFront)
		m.Separation = front.Dot(fromStart) - b.Radius
	}
}
