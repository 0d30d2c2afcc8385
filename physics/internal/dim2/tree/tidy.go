package tree

import "math/bits"

// A tree's places hold the items of its last full sort, and then a tail of those that have been
// added or have strayed since. The tail is kept as a few sorted runs, which merge as the digits
// of a binary counter carry. So a query is quick after any call, although it may write nothing.

// wear is what the tree's disorder has cost.
type wear struct {
	changes int // items added and removed since [Tree.Tidy] last looked after them
	// The first search after a sort sets the going rate of leaves met for each
	// leaf that searched. Excess sums what later searches met above that.
	searched, met int64
	excess        int64
}

const (
	// sortCost is what sorting costs for each item, in leaves met by a search.
	sortCost = 3
	// shortestRun is the fewest places of the tail that are sorted.
	shortestRun = 2 * width
)

func (w *wear) add(searched, met int64) {
	if w.searched < searched/2+1 {
		w.searched, w.met = searched, met
	} else {
		w.excess = max(0, w.excess+met-searched*w.met/w.searched)
	}
}

// tolerance is how many changes are too few to pay for a full sort.
func (t *Tree) tolerance() int { return width + t.count/8 }

// RebuildIfDegraded readies the tree for a step: it sorts the items afresh if that would pay, and reports
// whether it did. No search may be pending.
func (t *Tree) RebuildIfDegraded() (sorted bool) {
	sorted = t.wear.excess > int64(sortCost*t.count)
	if t.wear.changes > t.tolerance() {
		t.wear.changes = 0
		sorted = sorted || t.edited
	}
	if sorted {
		t.sort()
	}
	return sorted
}

// Commit readies the tree for queries after [Tree.Put] and [Tree.Remove], and reports whether
// it sorted all the items afresh. No search may be pending.
func (t *Tree) Commit() (sorted bool) {
	if t.used-t.tail > t.tolerance() {
		t.sort()
		return true
	}
	if end := t.used &^ (shortestRun - 1); end > t.loose {
		span := 1 << bits.Len(uint(t.loose^end))
		firstWholeLeaf := (t.tail + width - 1) / width * width
		t.sortRun(max(end&^(span-1), firstWholeLeaf), end)
		t.loose = end
	}
	t.Refit()
	return false
}
