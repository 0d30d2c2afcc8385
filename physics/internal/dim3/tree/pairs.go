package tree

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/bvh"
	"github.com/retrace/retrace/physics/internal/dim3/boxes"
	"github.com/retrace/retrace/physics/internal/dim3/boxkernel"
)

// This file finds the pairs of boxes that have come to overlap.
//
// The search goes leaf against leaf, as a [bvh.Search] directs. Leaves remember their boxes as of the last
// search, so the many pairs that overlapped then are dropped in the same test, without being looked up.

// Move changes an item's box. The next search finds what the item has come to overlap.
func (t *Tree) Move(item int32, aabb geom3d.Bounds) {
	leaf, lane := t.index.MarkMoved(item)
	t.leaves[leaf].Current.Set(lane, t.encode(aabb))
	t.index.MarkDirty(leaf)
}

// RequestAllPairs makes the next search find all that an item overlaps, whether new or not.
func (t *Tree) RequestAllPairs(item int32) {
	leaf, lane := t.index.MarkMoved(item)
	t.leaves[leaf].Previous.Set(lane, emptyBox)
}

// MovedLeaves returns how many leaves have a moved item. Those are the units of work of [Tree.FindPairs].
func (t *Tree) MovedLeaves() int { return len(t.index.MovedLeaves()) }

// EachMoved visits the items that have moved since the last [Tree.ClearMoved].
func (t *Tree) EachMoved(visit func(item int32)) { t.index.EachMoved(visit) }

// FindPairs reports the new pairs between t's moved items and the items of a target tree, which may be t.
// It searches from the moved leaves from lo up to hi, so workers can split the range. It returns how many
// leaves it tested them against, for [Tree.ClearMoved].
//
// Within one tree, each pair is reported once. Where two trees are each searched against the other, pass
// skipMoved to one of the two searches. It then leaves the target's moved items to the other search.
func (t *Tree) FindPairs(lo, hi int, target *Tree, skipMoved bool, found func(item, targetItem int32)) (leafTests int64) {
	if target.Len() == 0 {
		return 0
	}
	search := bvh.NewSearch(&t.index, &target.index, skipMoved)
	var box boxes.Box
	for _, leaf := range t.index.MovedLeaves()[lo:hi] {
		search.StartAt(leaf)
		own := &t.leaves[leaf]
		testLeaf := func(other int32) {
			leafTests++
			if pairs := search.Candidates(other); pairs != 0 {
				search.Report(other, pairs&boxkernel.NewOverlaps(own, &target.leaves[other]), found)
			}
		}
		if top := target.index.Top(); top == bvh.LeafLevel {
			testLeaf(0)
		} else {
			boxkernel.Union(&own.Current, &box)
			target.descend(top, 0, bvh.LeafLevel, &box, testLeaf)
		}
	}
	return leafTests
}

// ClearMoved ends a search, given the leaf tests of the tree's search against itself. The boxes as they
// are become those that the next search compares with.
func (t *Tree) ClearMoved(leafTests int64) {
	for _, leaf := range t.index.MovedLeaves() {
		t.leaves[leaf].Previous = t.leaves[leaf].Current
	}
	t.index.ClearMoved(leafTests)
}
