package tree

import "math/bits"

// This file decides when to rebuild the tree, and keeps it quick until then.
//
// Moves degrade a tree gradually. That shows as extra work in the search for pairs, and once the extra
// adds up to the cost of a rebuild, the tree is rebuilt.
//
// Edits degrade it at once, and a query may follow any edit, yet may write nothing. So the places hold the
// items of the last rebuild, and then a tail of those that have been added or have strayed since. The tail
// is kept as a few sorted runs, which merge as the digits of a binary counter carry. Each item is sorted
// again only a logarithmic number of times.

const (
	// rebuildCost is what a rebuild costs for each item, in leaf tests of a search.
	rebuildCost = 3
	// shortestRun is the fewest places of the tail that are sorted.
	shortestRun = 2 * width
)

// searchCost measures how much dearer the search for pairs has become since the last rebuild.
type searchCost struct {
	// The baseline is a search that made so many leaf tests from so many moved leaves.
	baselineLeaves, baselineTests int64
	// excess sums the leaf tests that later searches made above the baseline's rate.
	excess int64
}

// add notes a search. It becomes the baseline if it is the first, or at least twice as large a sample.
func (c *searchCost) add(movedLeaves, leafTests int64) {
	if c.baselineLeaves <= movedLeaves/2 {
		c.baselineLeaves = movedLeaves
		c.baselineTests = leafTests
		return
	}
	expectedTests := movedLeaves * c.baselineTests / c.baselineLeaves
	c.excess = max(0, c.excess+leafTests-expectedTests)
}

func (t *Tree) noteEdit() {
	t.recentEdits++
	t.editedSinceRebuild = true
}

// toleratedEdits returns how many edits are too few to pay for a rebuild.
func (t *Tree) toleratedEdits() int { return width + t.count/8 }

// RebuildIfDegraded readies the tree for a step. It rebuilds the tree if that would pay, and reports
// whether it did. No moved item may be waiting for [Tree.ClearMoved].
func (t *Tree) RebuildIfDegraded() (rebuilt bool) {
	degraded := t.searchCost.excess > int64(rebuildCost*t.count)
	if t.recentEdits > t.toleratedEdits() {
		t.recentEdits = 0
		degraded = degraded || t.editedSinceRebuild
	}
	if degraded {
		t.rebuild()
	}
	return degraded
}

// Commit readies the tree for queries after [Tree.Put] and [Tree.Remove], and reports whether it rebuilt
// the tree. No moved item may be waiting for [Tree.ClearMoved].
func (t *Tree) Commit() (rebuilt bool) {
	if t.used-t.tailStart > t.toleratedEdits() {
		t.rebuild()
		return true
	}
	t.sortTail()
	t.Refit()
	return false
}

// sortTail makes a run of the newest places, once there are enough. The run takes in the earlier ones
// that the carry has passed over.
func (t *Tree) sortTail() {
	end := t.used &^ (shortestRun - 1)
	if end <= t.unsortedStart {
		return
	}
	// The highest bit in which the two differ is where the carry stopped.
	alignment := 1 << bits.Len(uint(t.unsortedStart^end))
	first := end &^ (alignment - 1)
	firstWholeLeaf := (t.tailStart + width - 1) / width * width
	t.sortRun(max(first, firstWholeLeaf), end)
	t.unsortedStart = end
}
