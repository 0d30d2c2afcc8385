package bvh

import "math/bits"

// This file decides when to rebuild a tree, and keeps it quick until then.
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
	shortestRun = 2 * Width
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

// NoteEdit counts a change whose harm no search will measure. [Index.Add] and [Index.Remove] count their own.
func (x *Index) NoteEdit() {
	x.recentEdits++
	x.editedSinceRebuild = true
}

// toleratedEdits returns how many edits are too few to pay for a rebuild.
func (x *Index) toleratedEdits() int { return Width + x.count/8 }

// ReviewDegradation reports whether a rebuild before a step would pay. If the recent edits are enough to
// count, it starts their count again.
func (x *Index) ReviewDegradation() (degraded bool) {
	degraded = x.searchCost.excess > int64(rebuildCost*x.count)
	if x.recentEdits > x.toleratedEdits() {
		x.recentEdits = 0
		degraded = degraded || x.editedSinceRebuild
	}
	return degraded
}

// HasLongTail reports whether so many places have been filled since the last rebuild that another would pay.
func (x *Index) HasLongTail() bool { return x.used-x.tailStart > x.toleratedEdits() }

// RunToSort returns the places, from first up to end, that are due for [Index.SortRun]. A run is made of the
// newest places once there are enough, and takes in the earlier runs that the carry has passed over.
func (x *Index) RunToSort() (first, end int32, isDue bool) {
	runEnd := x.used &^ (shortestRun - 1)
	if runEnd <= x.unsortedStart {
		return 0, 0, false
	}
	// The highest bit in which the two differ is where the carry stopped.
	alignment := 1 << bits.Len(uint(x.unsortedStart^runEnd))
	firstWholeLeaf := roundUpToLeaf(x.tailStart)
	return int32(max(runEnd&^(alignment-1), firstWholeLeaf)), int32(runEnd), true
}

func roundUpToLeaf(place int) int { return (place + laneMask) &^ laneMask }

// SortRun gives out again the places that [Index.RunToSort] has named. The entries are those of their items.
// Empty places go last.
func (x *Index) SortRun(first, end int32, entries []Entry) {
	x.fill(int(first), int(end), entries)
	x.unsortedStart = int(end)
}

// Rebuild gives all items new places, so that those near each other in space are near each other there.
// Large items get leaves of their own. No node may be dirty, as the tree may get lower.
func (x *Index) Rebuild(small, large []Entry) {
	firstLarge := len(small)
	if len(large) > 0 {
		firstLarge = roundUpToLeaf(firstLarge)
	}
	x.used = firstLarge + len(large)
	x.fill(0, firstLarge, small)
	x.fill(firstLarge, x.used, large)
	x.top = LeafLevel
	for x.placesUnderRoot() < x.used {
		x.top++
	}

	x.smallCount = len(small)
	x.tailStart = x.used
	x.unsortedStart = x.used
	x.editedSinceRebuild = false
	x.searchCost = searchCost{}
}

// fill sorts some entries into the places from first on, and empties the rest up to end.
func (x *Index) fill(first, end int, entries []Entry) {
	sortSpatially(entries)
	for i := range entries {
		x.assign(int32(first+i), entries[i].Item)
	}
	for place := first + len(entries); place < end; place++ {
		x.items[place] = NoItem
	}
}
