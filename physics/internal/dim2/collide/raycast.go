package collide

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
)

// This file casts a ray at a shape, in closed form. The shape's surface is its core's edges, each moved
// out by the radius, and a circle around each vertex. The ray is tried against them all, and the first
// that it enters wins.

// RayCast returns the fraction at which a ray first enters the shape, and the normal there. A ray that
// starts inside does not hit, and nor does one that comes from behind a chain segment.
func (c *Convex) RayCast(origin, translation geom.Vec) (fraction float32, normal geom.Vec, hit bool) {
	if c.Inradius > 0 && c.Contains(origin) {
		return 0, geom.Vec{}, false
	}
	fraction = 1
	keepFirst := func(t float32, n geom.Vec) {
		if t >= 0 && t <= fraction {
			fraction = t
			normal = n
			hit = true
		}
	}
	for i, vertex := range c.Points[:c.Count] {
		fromVertex := origin.Sub(vertex)
		if t, enters := c.rayEntersEdge(i, fromVertex, translation); enters {
			keepFirst(t, c.Normals[i])
		}
		if t, enters := rayEntersCircle(fromVertex, translation, c.Radius); enters {
			keepFirst(t, fromVertex.AddScaled(translation, t).Unit())
		}
	}
	return fraction, normal, hit
}

// rayEntersEdge returns the fraction at which a ray enters the flat part of the surface over an edge.
// The ray's origin is measured from the edge's start.
func (c *Convex) rayEntersEdge(edge int, origin, translation geom.Vec) (fraction float32, enters bool) {
	if c.ChainSegment && edge != frontEdge {
		return 0, false
	}
	normal := c.Normals[edge]
	height := normal.Dot(origin) - c.Radius
	closing := -normal.Dot(translation)
	if reachesLine := closing > 0 && height >= 0 && height <= closing; !reachesLine {
		return 0, false
	}
	fraction = height / closing

	// The margin closes the cracks that rounding would leave at corners.
	const margin = 1e-5
	tangent := normal.Left()
	along := tangent.Dot(origin.AddScaled(translation, fraction))
	length := tangent.Dot(c.Points[c.next(edge)].Sub(c.Points[edge]))
	return fraction, along >= -margin && along <= length+margin
}

// rayEntersCircle returns the fraction at which a ray enters a circle about (0, 0).
//
// It solves |origin + t·translation|² = radius² in float64. The discriminant is written with a cross
// product, which does not cancel when a small circle is far along the ray.
func rayEntersCircle(origin, translation geom.Vec, radius float32) (fraction float32, enters bool) {
	x, y := float64(origin.X), float64(origin.Y)
	dx, dy := float64(translation.X), float64(translation.Y)
	r := float64(radius)

	squaredLength := sumOfSquares(dx, dy)
	cross := float64(x*dy) - float64(y*dx)
	discriminant := float64(r*r*squaredLength) - float64(cross*cross)
	if discriminant <= 0 {
		return 0, false
	}
	dot := float64(x*dx) + float64(y*dy)
	t := (-dot - math.Sqrt(discriminant)) / squaredLength
	if t < 0 || t > 1 {
		return 0, false
	}
	return float32(t), true
}
