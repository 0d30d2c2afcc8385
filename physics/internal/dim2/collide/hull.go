// Package collide is the geometry of pairs of convex shapes: manifolds, times
// of impact, rays and mass. It reads shapes and returns answers, and keeps
// nothing.
package collide

import (
	"fmt"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Convex is a shape made ready for collision, about its body's center of mass.
// Side i runs from point i to the next, and a core of two points has two sides.
type Convex struct {
	Count     int32
	Radius    float32
	MaxExtent float32 // from the center of mass to the farthest point of the core
	Inradius  float32 // from the centroid to the nearest point of the surface
	Centroid  geom.Vec
	// ChainSegment says that it is part of a chain. Only side [linkFront] collides, and
	// Normals[2] and Normals[3] are the fronts of the links before and after it,
	// or zero.
	ChainSegment bool
	Points       [geom.MaxVertices]geom.Vec
	Normals      [geom.MaxVertices]geom.Vec
}

const linkFront = 1

// Transform is the pose of one body's center of mass in the frame of another's.
type Transform struct {
	Position geom.Vec
	Rotation geom.Rot
}

// Apply takes a point from the frame of the first body to that of the other.
func (r Transform) Apply(v geom.Vec) geom.Vec { return r.Rotation.Apply(v).Add(r.Position) }

// Set makes h the hull of a shape on a body with the given center of mass.
func (h *Convex) Set(g *state.Geometry, link bool, center geom.Vec) {
	*h = Convex{Count: g.Count, Radius: g.Radius, ChainSegment: link}
	points := g.Points[:g.Count]
	var sum geom.Vec
	for i, p := range points {
		h.Points[i] = p.Sub(center)
		h.Normals[i] = points[h.next(i)].Sub(p).Unit().Right()
		h.MaxExtent = max(h.MaxExtent, h.Points[i].Len())
		sum = sum.Add(h.Points[i])
	}
	h.Centroid = sum.Scale(1 / float32(g.Count))
	if link {
		h.Normals[2], h.Normals[3] = g.Points[0].Sub(g.Points[2]).Unit().Left(), g.Points[3].Sub(g.Points[1]).Unit().Left()
	}
	if g.Count > 2 {
		h.Inradius = limit.LocalLength
		for i := range points {
			h.Inradius = max(0, min(h.Inradius, h.Normals[i].Dot(h.Points[i].Sub(h.Centroid))))
		}
	}
	h.Inradius += h.Radius
}

func (h *Convex) next(i int) int {
	if i+1 == int(h.Count) {
		return 0
	}
	return i + 1
}

// AABB returns the box around the hull, on a body with the given center of mass
// and rotation.
func (h *Convex) AABB(center geom.Pos, rotation geom.Rot) geom.Bounds {
	// Go's max costs three negations more than its min, so the far corner is
	// kept negated.
	lo := rotation.Apply(h.Points[0])
	far := lo.Neg()
	for _, p := range h.Points[1:h.Count] {
		p = rotation.Apply(p)
		lo, far = geom.Vec{X: min(lo.X, p.X), Y: min(lo.Y, p.Y)}, geom.Vec{X: min(far.X, -p.X), Y: min(far.Y, -p.Y)}
	}
	r := geom.Vec{X: h.Radius, Y: h.Radius}
	return geom.Bounds{Min: center.Add(lo.Sub(r)), Max: center.Add(r.Sub(far))}
}

// CheckGeometry verifies that a geometry, whose fields are in range, is a shape.
func CheckGeometry(g *state.Geometry, link bool) error {
	used := int(g.Count)
	switch {
	case g.Count < 1:
		return fault.New(fault.ErrInvalid, "the shape has no points")
	case link && (g.Count != 2 || g.Radius != 0):
		return fault.New(fault.ErrInvalid, "a link of a chain is not a bare segment")
	case link:
		used = 4
	case g.Count == 1 && g.Radius < limit.MinRadius:
		return fault.New(fault.ErrLimit, "radius %v is below the limit of %v", g.Radius, limit.MinRadius)
	}
	for _, p := range g.Points[used:] {
		if p != (geom.Vec{}) {
			return fault.New(fault.ErrInvalid, "the shape has a point past its count of %d", g.Count)
		}
	}
	if g.Count > 1 {
		return checkSides(g.Points[:g.Count])
	}
	return nil
}

func checkSides(points []geom.Vec) error {
	for i, a := range points {
		j := (i + 1) % len(points)
		for k, c := range points {
			if k != i && k != j && geom.Turn(a, points[j], c) <= 0 {
				return fault.New(fault.ErrInvalid, "the polygon is not convex and counter-clockwise at %s", side(a, points[j]))
			}
		}
		if length := points[j].Sub(a).Len(); length == 0 {
			return fault.New(fault.ErrInvalid, "%s has no length", side(a, points[j]))
		} else if length < 0.999*geom.MinEdge {
			return fault.New(fault.ErrLimit, "%s is %v long, below the limit of %v", side(a, points[j]), length, geom.MinEdge)
		}
	}
	return nil
}

func side(a, b geom.Vec) string { return fmt.Sprintf("the side from %v to %v", a, b) }
