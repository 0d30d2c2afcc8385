package tree

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/bvh"
)

// This file moves the origin that boxes are measured from, which keeps the tree quick far from the world's.
// Trees that are searched against each other must share theirs.

// MinClusterSize is the fewest items that the origin follows.
const MinClusterSize = bvh.MinClusterSize

// FarCluster reports whether most items lie together far from the origin, and if so returns one of
// them. The tree must have just been rebuilt.
func (t *Tree) FarCluster() (item int32, found bool) {
	if t.Len() < MinClusterSize {
		return 0, false
	}
	lower, median, upper := t.index.Quartiles()
	middle := t.placedBoxes[median]
	spread := distance(t.placedBoxes[lower], middle) + distance(middle, t.placedBoxes[upper])
	fromOrigin := distance(middle, t.encode(geom.Bounds{Min: t.origin, Max: t.origin}))
	return median, bvh.IsFarCluster(fromOrigin, spread)
}

// SetOrigin measures the boxes from another point and rebuilds the tree. It asks for each item's exact
// AABB, since the stored one is rounded. No moved item may be waiting for [Tree.ClearMoved].
func (t *Tree) SetOrigin(origin geom.Pos, aabbOf func(item int32) geom.Bounds) {
	t.origin = geom.Pos{X: bvh.ClampOrigin(origin.X), Y: bvh.ClampOrigin(origin.Y)}
	for place := range t.index.Used() {
		if item := t.index.ItemAt(place); item != bvh.NoItem {
			t.setBox(place, t.encode(aabbOf(item)))
		}
	}
	t.rebuild()
}
