package tree

import "github.com/retrace/retrace/physics/geom"

// This file keeps the tree quick far from the world's origin. A million kilometers out, a float32 cannot
// tell apart what is within 64 m, and every box in a pile would overlap every other. So boxes are measured
// from an origin that follows the items. Trees that are searched against each other must share theirs.

const (
	// MinClusterSize is the fewest items that the origin follows.
	MinClusterSize = 8 * width
	// preciseRange is the distance from the origin within which a stored box is good to a few millimeters.
	preciseRange = 1 << 14
	// maxOrigin keeps the difference between the origin and any float64 finite.
	maxOrigin = 1e15
)

// FarCluster reports whether most items lie together far from the origin, and if so returns one of
// them. The tree must have just been rebuilt.
func (t *Tree) FarCluster() (item int32, found bool) {
	if t.count < MinClusterSize {
		return 0, false
	}
	// A rebuild leaves the entries in spatial order, so half of the items lie between these quartiles.
	entries := t.entries[:t.count]
	item = entries[t.count/2].item
	lower := t.placedBoxes[entries[t.count/4].item]
	median := t.placedBoxes[item]
	upper := t.placedBoxes[entries[t.count*3/4].item]

	spread := distance(lower, median) + distance(median, upper)
	fromOrigin := distance(median, t.encode(geom.Bounds{Min: t.origin, Max: t.origin}))
	return item, fromOrigin > preciseRange && fromOrigin > 8*spread && fromOrigin < maxOrigin
}

// SetOrigin measures the boxes from another point and rebuilds the tree. It asks for each item's exact
// AABB, since the stored one is rounded. No moved item may be waiting for [Tree.ClearMoved].
func (t *Tree) SetOrigin(origin geom.Pos, aabbOf func(item int32) geom.Bounds) {
	t.origin = geom.Pos{
		X: max(-maxOrigin, min(origin.X, maxOrigin)),
		Y: max(-maxOrigin, min(origin.Y, maxOrigin)),
	}
	for place, item := range t.items[:t.used] {
		if item != noItem {
			t.setBox(int32(place), t.encode(aabbOf(item)))
		}
	}
	t.rebuild()
}
