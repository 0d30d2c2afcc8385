package tree

import (
	"math"
	"math/bits"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/bvh"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// This file finds the boxes that a ray meets.

// RayCast visits the items whose boxes may lie on a ray, up to the fraction of it that maxFraction points
// to. The visitor may lower that fraction, to skip what lies past a hit.
func (t *Tree) RayCast(from geom.Pos, translation geom.Vec, maxFraction *float32, visit func(item int32)) {
	if t.Len() == 0 {
		return
	}
	to := from.Add(translation)
	r := ray{
		from:        geom.Pos{X: from.X - t.origin.X, Y: from.Y - t.origin.Y},
		translation: translation,
		box:         t.encode(geom.Bounds{Min: from, Max: from}.Union(geom.Bounds{Min: to, Max: to})),
	}
	t.descendRay(t.index.Top(), 0, &r, maxFraction, visit)
}

// ray is measured from the tree's origin.
type ray struct {
	from        geom.Pos
	translation geom.Vec
	box         lanes.Box // around all of it
}

// descendRay picks out the children that overlap the ray's box, and gives each the slab test: a ray
// meets a box if it is between the box's sides along x and along y at the same time.
func (t *Tree) descendRay(level int, node int32, r *ray, maxFraction *float32, visit func(item int32)) {
	boxes := t.childBoxes(level, node)
	for mask := kernel.Overlap(boxes, &r.box); mask != 0; mask &= mask - 1 {
		lane := bits.TrailingZeros8(mask)
		box := boxes.At(lane)
		enterX, leaveX := slab(r.from.X, r.translation.X, box.MinX, box.MaxX)
		enterY, leaveY := slab(r.from.Y, r.translation.Y, box.MinY, box.MaxY)
		if max(enterX, enterY) > min(leaveX, leaveY, float64(*maxFraction)) {
			continue
		}
		child := bvh.Child(node, lane)
		if level == bvh.LeafLevel {
			visit(t.index.ItemAt(child))
		} else {
			t.descendRay(level-1, child, r, maxFraction, visit)
		}
	}
}

// slab returns the fractions at which a ray enters and leaves the interval between two keys, along one
// axis. The ray's box is known to overlap that interval, so where they cannot be worked out, it returns
// the whole ray.
func slab(from float64, translation float32, minKey, maxKey int32) (enter, leave float64) {
	if translation == 0 || math.Abs(from) >= bvh.MaxCoordinate/2 {
		return 0, 1
	}
	atMin := (float64(bvh.Coordinate(minKey)) - from) / float64(translation)
	atMax := (float64(bvh.Coordinate(maxKey)) - from) / float64(translation)
	return min(atMin, atMax), max(atMin, atMax)
}
