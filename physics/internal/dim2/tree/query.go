package tree

import (
	"math/bits"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/bvh"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// descend visits the nodes at a target level that lie below a node and overlap a box.
func (t *Tree) descend(level int, node int32, targetLevel int, box *lanes.Box, visit func(node int32)) {
	for mask := kernel.Overlap(t.childBoxes(level, node), box); mask != 0; mask &= mask - 1 {
		child := bvh.Child(node, bits.TrailingZeros8(mask))
		if level-1 == targetLevel {
			visit(child)
		} else {
			t.descend(level-1, child, targetLevel, box, visit)
		}
	}
}

// Query visits the items whose boxes may overlap an AABB.
func (t *Tree) Query(aabb geom.Bounds, visit func(item int32)) {
	if t.Len() == 0 {
		return
	}
	box := t.encode(aabb)
	t.descend(t.index.Top(), 0, bvh.PlaceLevel, &box, func(place int32) { visit(t.index.ItemAt(place)) })
}
