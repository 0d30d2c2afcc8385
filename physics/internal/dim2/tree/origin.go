package tree

import "github.com/retrace/retrace/physics/geom"

// Boxes are stored as float32, which a million kilometres out cannot tell apart what is within
// 64 m. So they are measured from an origin that follows the items. Trees that are searched
// against each other must share theirs.

const (
	// MinClusterSize is the fewest items that the origin follows.
	MinClusterSize = 8 * width
	// near is the distance from the origin within which a stored box is good to a few millimetres.
	near = 1 << 14
	// farthestOrigin keeps the difference from any float64 finite.
	farthestOrigin = 1e15
)

// FarCluster reports whether most items lie together far from the origin, and if so returns one of
// them. The tree must be freshly sorted, so that the places follow the items' positions.
func (t *Tree) FarCluster() (item int32, remote bool) {
	if t.count < MinClusterSize {
		return 0, false
	}
	// A sort leaves the entries in the order of their places.
	entries := t.entries[:t.count]
	lower, middle, upper := entries[t.count/4].item, entries[t.count/2].item, entries[t.count*3/4].item
	away := distance(t.homes[middle], t.boxOf(geom.Bounds{Min: t.origin, Max: t.origin}))
	spread := distance(t.homes[lower], t.homes[middle]) + distance(t.homes[middle], t.homes[upper])
	return middle, away > near && away > 8*spread && away < farthestOrigin
}

// SetOrigin measures the boxes from another place, given the true box of each item. No search may
// be pending.
func (t *Tree) SetOrigin(origin geom.Pos, boundsOf func(item int32) geom.Bounds) {
	t.origin = geom.Pos{X: max(-farthestOrigin, min(origin.X, farthestOrigin)), Y: max(-farthestOrigin, min(origin.Y, farthestOrigin))}
	for place, item := range t.items[:t.used] {
		if item >= 0 {
			t.set(int32(place), t.boxOf(boundsOf(item)))
		}
	}
	t.sort()
}
