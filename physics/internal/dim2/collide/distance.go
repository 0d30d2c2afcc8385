package collide

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
)

// This file finds the distance from a shape to another shape, or to a point.
//
// Two convex cores that are apart are nearest at a vertex of one of them. A core has at most eight
// vertices, so every vertex is simply tried against every edge of the other core, with no iteration to
// converge. The same loops make the separating axis test, which tells whether the cores overlap.

// ClosestPoint is where a shape is nearest to something else, in that shape's frame.
type ClosestPoint struct {
	Point      geom.Vec // on the shape's surface
	Normal     geom.Vec // out of the shape; zero if the cores overlap
	Separation float32  // if the cores overlap, it is only minus the sum of the radii
}

// ClosestTo returns where c is nearest to a shape at a pose in c's frame.
func (c *Convex) ClosestTo(other *Convex, pose Transform) ClosestPoint {
	var buf [geom.MaxVertices]geom.Vec
	onCore, normal, distance := coreDistance(c, other, other.transformed(&buf, pose), pose)
	if distance == 0 {
		normal = geom.Vec{}
	}
	return ClosestPoint{
		Point:      onCore.AddScaled(normal, c.Radius),
		Normal:     normal,
		Separation: distance - c.Radius - other.Radius,
	}
}

// ClosestToPoint is [Convex.ClosestTo] for a point.
func (c *Convex) ClosestToPoint(p geom.Vec) ClosestPoint {
	return c.ClosestTo(&Convex{Count: 1}, Transform{Position: p, Rotation: geom.NoRot()})
}

// Contains reports whether a point lies in the shape or on its surface.
func (c *Convex) Contains(p geom.Vec) bool { return c.ClosestToPoint(p).Separation <= 0 }

// GroundNormal returns the normal that a character stands on, at a point of c's surface. At a corner
// whose radius is at most maxBevel, that is the normal of the adjoining edge that faces up the most, so
// the lip of a step counts as level ground.
func (c *Convex) GroundNormal(at ClosestPoint, up geom.Vec, maxBevel float32) geom.Vec {
	best := at.Normal
	if c.Radius > maxBevel {
		return best
	}
	onCore := at.Point.AddScaled(at.Normal, -c.Radius)
	for i, normal := range c.Normals[:c.Count] {
		adjoins := geom.Abs(normal.Dot(onCore.Sub(c.Points[i]))) < tolerance
		if adjoins && normal.Dot(at.Normal) > 0 && normal.Dot(up) > best.Dot(up) {
			best = normal
		}
	}
	return best
}

// SignedDistance returns the distance from the shape's surface to a point, which is negative inside,
// and the direction in which it grows. It is quicker than [Convex.ClosestToPoint], and also measures
// inside the core.
func (c *Convex) SignedDistance(p geom.Vec) (distance float32, normal geom.Vec) {
	// The nearest point of the core is on the edge whose line p is farthest outside.
	edge := 0
	toLine := c.Normals[0].Dot(p.Sub(c.Points[0]))
	for i := 1; i < int(c.Count); i++ {
		if d := c.Normals[i].Dot(p.Sub(c.Points[i])); d > toLine {
			edge = i
			toLine = d
		}
	}
	normal = c.Normals[edge]
	if insideCore := toLine <= 0 && c.Count > 2; insideCore {
		return toLine - c.Radius, normal
	}

	// It is that edge's start, its end, or a point between them.
	tangent := normal.Left()
	fromVertex := p.Sub(c.Points[edge])
	if pastStart := fromVertex.Dot(tangent) > 0; pastStart {
		fromVertex = p.Sub(c.Points[c.next(edge)])
		if beforeEnd := fromVertex.Dot(tangent) < 0; beforeEnd {
			return toLine - c.Radius, normal
		}
	}
	toVertex := fromVertex.Len()
	if toVertex < 1e-9 {
		return -c.Radius, geom.Vec{Y: 1}
	}
	return toVertex - c.Radius, fromVertex.Scale(1 / toVertex)
}

// coreDistance returns the point of a's core that is nearest to b's, the direction from there to b,
// and the distance. If the cores overlap, the distance is 0 and the rest means nothing. Shape b is at a
// pose in a's frame, and pointsB are its vertices there.
func coreDistance(a, b *Convex, pointsB []geom.Vec, pose Transform) (onA, normal geom.Vec, distance float32) {
	leastSquare := float32(math.MaxFloat32)
	// A point can overlap another point or a segment only by lying on it, which the distance shows. Any
	// other two cores are apart only if an edge of one has all of the other outside it.
	apart := a.Count+b.Count <= 3

	for i, start := range a.Points[:a.Count] {
		end := a.Points[a.next(i)]
		edgeNormal := a.Normals[i]
		separates := a.Count > 1
		for _, vertex := range pointsB {
			separates = separates && edgeNormal.Dot(vertex.Sub(start)) > 0
			onEdge, interior := closestOnEdge(start, end, vertex)
			offset := vertex.Sub(onEdge)
			if square := offset.Dot(offset); square < leastSquare {
				leastSquare = square
				onA = onEdge
				normal = preciseDirection(offset, edgeNormal, interior)
			}
		}
		apart = apart || separates
	}

	if b.Count > 1 {
		for i, start := range pointsB {
			end := pointsB[b.next(i)]
			edgeNormal := pose.Rotation.Apply(b.Normals[i])
			separates := true
			for _, vertex := range a.Points[:a.Count] {
				separates = separates && edgeNormal.Dot(vertex.Sub(start)) > 0
				onEdge, interior := closestOnEdge(start, end, vertex)
				offset := onEdge.Sub(vertex)
				if square := offset.Dot(offset); square < leastSquare {
					leastSquare = square
					onA = vertex
					normal = preciseDirection(offset, edgeNormal, interior)
				}
			}
			apart = apart || separates
		}
	}

	// No edge separates two segments that lie on one line, yet they cannot cross either.
	parallelSegments := a.Count == 2 && b.Count == 2 && geom.Abs(a.Normals[0].Cross(pose.Rotation.Apply(b.Normals[0]))) < 1e-4
	if !apart && !parallelSegments {
		return onA, normal, 0
	}
	return onA, normal.Unit(), geom.Sqrt(leastSquare)
}

// closestOnEdge returns the point of an edge that is nearest to p, and whether it lies between the ends.
func closestOnEdge(start, end, p geom.Vec) (closest geom.Vec, interior bool) {
	edge := end.Sub(start)
	switch along, squaredLength := p.Sub(start).Dot(edge), edge.Dot(edge); {
	case along <= 0:
		return start, false
	case along >= squaredLength:
		return end, false
	default:
		return start.AddScaled(edge, along/squaredLength), true
	}
}

// preciseDirection returns a vector along the offset between a vertex and its closest point on an edge.
// If that point is interior, the edge's normal is used, since a short offset has an imprecise direction.
func preciseDirection(offset, edgeNormal geom.Vec, interior bool) geom.Vec {
	switch {
	case !interior:
		return offset
	case offset.Dot(edgeNormal) < 0:
		return edgeNormal.Neg()
	}
	return edgeNormal
}
