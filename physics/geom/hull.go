package geom

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// MinEdge is the shortest side, in meters, of a polygon, capsule, segment or
// link of a chain.
const MinEdge = 0.001

// Hull returns the smallest convex polygon around the points, which may come in
// any order. Corners that stand out by less than [MinEdge] are dropped. It fails
// if a point is not finite, if the points enclose no area, or if more than
// [MaxVertices] corners remain.
func Hull(points []Vec) (Polygon, error) {
	for i, p := range points {
		if !p.finite() {
			return Polygon{}, fmt.Errorf("Hull: point %d, %v, is not finite", i, p)
		}
	}
	sorted := slices.Clone(points)
	slices.SortStableFunc(sorted, func(a, b Vec) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	ring := halfHull(sorted)
	slices.Reverse(sorted)
	ring = dropFlatCorners(append(ring, halfHull(sorted)...))

	if len(ring) < 3 {
		return Polygon{}, errors.New("Hull: the points enclose no area")
	}
	if len(ring) > MaxVertices {
		return Polygon{}, fmt.Errorf("Hull: %d corners are above the limit of %d", len(ring), MaxVertices)
	}
	polygon := Polygon{Count: len(ring)}
	copy(polygon.Vertices[:], ring)
	return polygon, nil
}

// halfHull is one pass of Andrew's monotone chain, without its last point.
func halfHull(sorted []Vec) []Vec {
	var chain []Vec
	for _, p := range sorted {
		for len(chain) >= 2 && Turn(chain[len(chain)-2], chain[len(chain)-1], p) <= 0 {
			chain = chain[:len(chain)-1]
		}
		chain = append(chain, p)
	}
	return chain[:max(len(chain)-1, 0)]
}

// dropFlatCorners drops the corners that stand out by no more than [MinEdge].
func dropFlatCorners(ring []Vec) []Vec {
	for i := 0; i < len(ring) && len(ring) >= 3; i++ {
		before, after := ring[(i+len(ring)-1)%len(ring)], ring[(i+1)%len(ring)]
		if Turn(before, ring[i], after) <= MinEdge*float64(after.Sub(before).Len()) {
			ring = slices.Delete(ring, i, i+1)
			i = -1 // Its neighbors may have become flat, so this starts again.
		}
	}
	return ring
}

// Turn returns twice the area of the triangle abc, positive when the path from
// a through b to c turns counter-clockwise.
func Turn(a, b, c Vec) float64 {
	ax := float64(a.X)
	ay := float64(a.Y)
	return float64((float64(b.X)-ax)*(float64(c.Y)-ay)) - float64((float64(b.Y)-ay)*(float64(c.X)-ax))
}
