package tree

import (
	"github.com/retrace/retrace/physics/internal/core/bvh"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// This file has the boxes follow when the index gives their items new places.

// largeFactor is how many times the mean size makes an item large. Large items, such as the ground, get
// leaves of their own, since each would stretch a leaf of small ones over the whole scene.
const largeFactor = 8

// RebuildIfDegraded readies the tree for a step. It rebuilds the tree if that would pay, and reports
// whether it did. No moved item may be waiting for [Tree.ClearMoved].
func (t *Tree) RebuildIfDegraded() (rebuilt bool) {
	degraded := t.index.ReviewDegradation()
	if degraded {
		t.rebuild()
	}
	return degraded
}

// Commit readies the tree for queries after [Tree.Put] and [Tree.Remove], and reports whether it rebuilt
// the tree. No moved item may be waiting for [Tree.ClearMoved].
func (t *Tree) Commit() (rebuilt bool) {
	if t.index.HasLongTail() {
		t.rebuild()
		return true
	}
	if first, end, isDue := t.index.RunToSort(); isDue {
		t.index.SortRun(first, end, t.collect(first, end))
		t.putBack(first, end)
	}
	t.Refit()
	return false
}

// rebuild gives all items new places.
func (t *Tree) rebuild() {
	t.Refit() // This leaves no node dirty.
	entries := t.collect(0, t.index.Used())
	smallCount := t.moveLargeToEnd(entries)
	t.index.Rebuild(entries[:smallCount], entries[smallCount:])

	for place := int32(0); place < t.index.Used(); place += bvh.Width {
		t.emptyNodesStartingAt(place)
	}
	t.putBack(0, t.index.Used())
	t.Refit()
	t.typicalLeafSize = t.sampleLeafSize(smallCount / bvh.Width)
}

// collect lists the items in the places from first up to end, and saves their boxes in placedBoxes.
func (t *Tree) collect(first, end int32) []bvh.Entry {
	entries := t.entries[:0]
	for place := first; place < end; place++ {
		if item := t.index.ItemAt(place); item != bvh.NoItem {
			leaf, lane := bvh.Parent(place)
			box := t.leaves[leaf].Current.At(lane)
			t.placedBoxes[item] = box
			entries = append(entries, bvh.Entry{Center: doubledCenter(box), Item: item})
		}
	}
	return entries
}

// putBack gives the places from first up to end the boxes that [Tree.collect] saved for their items.
func (t *Tree) putBack(first, end int32) {
	for place := first; place < end; place++ {
		if item := t.index.ItemAt(place); item != bvh.NoItem {
			t.setBox(place, t.placedBoxes[item])
		} else {
			t.setBox(place, emptyBox)
		}
	}
}

// moveLargeToEnd moves the large items to the end of the entries, and returns how many come before them.
func (t *Tree) moveLargeToEnd(entries []bvh.Entry) (smallCount int) {
	totalSize := 0.0
	for i := range entries {
		totalSize += float64(size(t.placedBoxes[entries[i].Item]))
	}
	smallCount = len(entries)
	for i := len(entries) - 1; i >= 0; i-- {
		itemSize := float64(size(t.placedBoxes[entries[i].Item]))
		if itemSize*float64(len(entries)) > largeFactor*totalSize {
			smallCount--
			entries[i], entries[smallCount] = entries[smallCount], entries[i]
		}
	}
	return smallCount
}

// sampleLeafSize returns the typical size of the first leaves. It takes the smallest of a few, since one
// leaf that spans the gap between two far clusters would swamp a mean.
func (t *Tree) sampleLeafSize(leaves int) (smallest float32) {
	var box lanes.Box
	for leaf := 0; leaf < leaves; leaf += 1 + leaves/4 {
		kernel.Union(&t.leaves[leaf].Current, &box)
		if leafSize := size(box); leaf == 0 || leafSize < smallest {
			smallest = leafSize
		}
	}
	return smallest
}
