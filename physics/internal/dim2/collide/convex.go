package collide

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Convex is a shape that is ready for collision, in the frame of its body's center of mass.
//
// Its vertices run counter-clockwise. Edge i goes from vertex i to the next, and Normals[i] points
// out of it. So a core of two vertices has two edges, back to back.
type Convex struct {
	Count     int32 // of the core's vertices
	Radius    float32
	MaxExtent float32  // from the center of mass to the farthest vertex of the core
	Inradius  float32  // from the centroid to the nearest point of the surface
	Centroid  geom.Vec // the mean of the vertices
	// ChainSegment says that the shape is one segment of a chain, and collides only on its front.
	// Its spare normals hold the fronts of its neighbors: see [frontEdge].
	ChainSegment bool
	Points       [geom.MaxVertices]geom.Vec
	Normals      [geom.MaxVertices]geom.Vec
}

// Set makes c the convex shape of a geometry, on a body with the given center of mass.
func (c *Convex) Set(g *state.Geometry, chainSegment bool, center geom.Vec) {
	*c = Convex{Count: g.Count, Radius: g.Radius, ChainSegment: chainSegment}
	points := g.Points[:g.Count]
	var sum geom.Vec
	for i, p := range points {
		c.Points[i] = p.Sub(center)
		c.Normals[i] = points[c.next(i)].Sub(p).Unit().Right()
		c.MaxExtent = max(c.MaxExtent, c.Points[i].Len())
		sum = sum.Add(c.Points[i])
	}
	c.Centroid = sum.Scale(1 / float32(g.Count))
	if chainSegment {
		c.Normals[ghostBefore] = g.Points[0].Sub(g.Points[ghostBefore]).Unit().Left()
		c.Normals[ghostAfter] = g.Points[ghostAfter].Sub(g.Points[1]).Unit().Left()
	}
	if g.Count > 2 {
		c.Inradius = limit.LocalLength
		for i := range points {
			toEdge := c.Normals[i].Dot(c.Points[i].Sub(c.Centroid))
			c.Inradius = max(0, min(c.Inradius, toEdge))
		}
	}
	c.Inradius += c.Radius
}

// next returns the vertex or edge after i, going counter-clockwise.
func (c *Convex) next(i int) int {
	if i+1 == int(c.Count) {
		return 0
	}
	return i + 1
}

// previous returns the vertex or edge before i.
func (c *Convex) previous(i int) int { return (i + int(c.Count) - 1) % int(c.Count) }

// transformed writes the core's vertices at a pose to buf, and returns the part of buf that they fill.
func (c *Convex) transformed(buf *[geom.MaxVertices]geom.Vec, pose Transform) []geom.Vec {
	points := buf[:c.Count]
	for i := range points {
		points[i] = pose.Apply(c.Points[i])
	}
	return points
}

// AABB returns the axis-aligned box around the shape, on a body with the given center of mass and
// rotation.
func (c *Convex) AABB(center geom.Pos, rotation geom.Rot) geom.Bounds {
	// Go's max costs three negations more than its min, so the upper corner is kept negated.
	lower := rotation.Apply(c.Points[0])
	negatedUpper := lower.Neg()
	for _, p := range c.Points[1:c.Count] {
		p = rotation.Apply(p)
		lower = geom.Vec{X: min(lower.X, p.X), Y: min(lower.Y, p.Y)}
		negatedUpper = geom.Vec{X: min(negatedUpper.X, -p.X), Y: min(negatedUpper.Y, -p.Y)}
	}
	radius := geom.Vec{X: c.Radius, Y: c.Radius}
	return geom.Bounds{Min: center.Add(lower.Sub(radius)), Max: center.Add(radius.Sub(negatedUpper))}
}

// Width returns the shape's size at right angles to a unit direction.
func (c *Convex) Width(direction geom.Vec) float32 {
	lowest := float32(math.MaxFloat32)
	highest := float32(-math.MaxFloat32)
	for _, p := range c.Points[:c.Count] {
		across := p.Cross(direction)
		lowest = min(lowest, across)
		highest = max(highest, across)
	}
	return highest - lowest + float32(2*c.Radius)
}
