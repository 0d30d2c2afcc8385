package collide

import (
	"fmt"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// CheckGeometry verifies that a geometry is one that [Convex.Set] can take. Each of its fields must
// already be known to be in range.
func CheckGeometry(g *state.Geometry, chainSegment bool) error {
	usedPoints := int(g.Count)
	switch {
	case g.Count < 1:
		return fault.New(fault.ErrInvalid, "the shape has no points")
	case chainSegment && (g.Count != 2 || g.Radius != 0):
		return fault.New(fault.ErrInvalid, "a link of a chain is not a bare segment")
	case chainSegment:
		usedPoints = ghostAfter + 1
	case g.Count == 1 && g.Radius < limit.MinRadius:
		return fault.New(fault.ErrLimit, "radius %v is below the limit of %v", g.Radius, limit.MinRadius)
	}
	for _, p := range g.Points[usedPoints:] {
		if p != (geom.Vec{}) {
			return fault.New(fault.ErrInvalid, "the shape has a point past its count of %d", g.Count)
		}
	}
	if g.Count > 1 {
		return checkEdges(g.Points[:g.Count])
	}
	return nil
}

// checkEdges verifies that each edge is long enough, and has every other vertex strictly on its left.
func checkEdges(points []geom.Vec) error {
	for i, start := range points {
		j := (i + 1) % len(points)
		end := points[j]
		for k, other := range points {
			if k != i && k != j && geom.Turn(start, end, other) <= 0 {
				return fault.New(fault.ErrInvalid, "the polygon is not convex and counter-clockwise at %s", describeEdge(start, end))
			}
		}
		length := end.Sub(start).Len()
		if length == 0 {
			return fault.New(fault.ErrInvalid, "%s has no length", describeEdge(start, end))
		}
		// The factor lets an edge of exactly the limit pass, however its length rounds.
		if length < 0.999*geom.MinEdge {
			return fault.New(fault.ErrLimit, "%s is %v long, below the limit of %v", describeEdge(start, end), length, geom.MinEdge)
		}
	}
	return nil
}

func describeEdge(start, end geom.Vec) string {
	return fmt.Sprintf("the side from %v to %v", start, end)
}
