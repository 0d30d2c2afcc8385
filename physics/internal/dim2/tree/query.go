package tree

import (
	"math"
	"math/bits"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// descend visits the nodes of a level that overlap a box, below node n of a
// higher one. Level −1 is the places.
func (t *Tree) descend(from int, n int32, to int, box *lanes.Box, visit func(n int32)) {
	for mask := kernel.Overlap(t.node(from, n), box); mask != 0; mask &= mask - 1 {
		if child := n*width + int32(bits.TrailingZeros8(mask)); from-1 == to {
			visit(child)
		} else {
			t.descend(from-1, child, to, box, visit)
		}
	}
}

// Query visits the items whose boxes may overlap b.
func (t *Tree) Query(b geom.Bounds, visit func(item int32)) {
	if t.count > 0 {
		box := t.boxOf(b)
		t.descend(t.top, 0, -1, &box, func(place int32) { visit(t.items[place]) })
	}
}

// RayCast visits the items whose boxes may lie on a ray, up to the fraction of it
// that reach points to. Visit may lower that fraction.
func (t *Tree) RayCast(from geom.Pos, by geom.Vec, reach *float32, visit func(item int32)) {
	if t.count > 0 {
		span := t.boxOf(geom.Bounds{Min: from, Max: from}.Union(geom.Bounds{Min: from.Add(by), Max: from.Add(by)}))
		t.cast(t.top, 0, &ray{geom.Pos{X: from.X - t.origin.X, Y: from.Y - t.origin.Y}, by, span}, reach, visit)
	}
}

// ray is measured from the tree's origin.
type ray struct {
	from geom.Pos
	by   geom.Vec
	span lanes.Box
}

func (t *Tree) cast(level int, n int32, r *ray, reach *float32, visit func(int32)) {
	boxes := t.node(level, n)
	for mask := kernel.Overlap(boxes, &r.span); mask != 0; mask &= mask - 1 {
		lane := bits.TrailingZeros8(mask)
		box := boxes.At(lane)
		enterX, leaveX := slab(r.from.X, r.by.X, box.MinX, box.MaxX)
		enterY, leaveY := slab(r.from.Y, r.by.Y, box.MinY, box.MaxY)
		switch child := n*width + int32(lane); {
		case max(enterX, enterY) > min(leaveX, leaveY, float64(*reach)):
		case level == 0:
			visit(t.items[child])
		default:
			t.cast(level-1, child, r, reach, visit)
		}
	}
}

// slab returns the fractions at which a ray enters and leaves an interval that
// its span is known to overlap.
func slab(from float64, by float32, lo, hi int32) (enter, leave float64) {
	if by == 0 || math.Abs(from) >= farthest/2 {
		return 0, 1
	}
	a, b := (float64(coordinate(lo))-from)/float64(by), (float64(coordinate(hi))-from)/float64(by)
	return min(a, b), max(a, b)
}
