package tree

import (
	"math"

	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// This file rebuilds the tree, top down by median splits.
//
// A node's children follow from its number, so building is only a matter of putting the items in a good
// order. They are halved by their centers along the longer axis, with quickselect, and then each half is,
// down to single leaves. Each cut falls between two nodes, so that no node has items from both sides.

// entry is an item while it is sorted.
type entry struct {
	center [2]float32 // doubled
	item   int32
}

// largeFactor is how many times the mean size makes an item large. Large items, such as the ground, get
// leaves of their own, since each would stretch a leaf of small ones over the whole scene.
const largeFactor = 8

// rebuild gives all items new places, so that those near each other in space are near each other there.
func (t *Tree) rebuild() {
	t.Refit() // This leaves no node dirty, as the tree may get lower.
	entries := t.collect(0, t.used)
	smallCount := t.moveLargeToEnd(entries)
	sortSpatially(entries[:smallCount])
	sortSpatially(entries[smallCount:])

	t.used = 0
	t.count = 0
	t.top = 0
	for i, e := range entries {
		for i == smallCount && t.used%width != 0 {
			t.appendPlace(noItem)
		}
		t.appendPlace(e.item)
		t.setBox(t.placeOf(e.item), t.placedBoxes[e.item])
	}
	t.Refit()

	t.tailStart = t.used
	t.unsortedStart = t.used
	t.editedSinceRebuild = false
	t.searchCost = searchCost{}
	t.typicalLeafSize = t.sampleLeafSize(smallCount / width)
}

// sortRun sorts the items in the places from first up to end among themselves. Empty places go last.
func (t *Tree) sortRun(first, end int) {
	entries := t.collect(first, end)
	sortSpatially(entries)
	place := int32(first)
	for _, e := range entries {
		t.items[place] = e.item
		t.placePlus1[e.item] = place + 1
		t.setBox(place, t.placedBoxes[e.item])
		place++
	}
	for ; int(place) < end; place++ {
		t.items[place] = noItem
		t.setBox(place, emptyBox)
	}
}

// collect lists the items in the places from first up to end, and saves their boxes in placedBoxes.
func (t *Tree) collect(first, end int) []entry {
	entries := t.entries[:0]
	for place := first; place < end; place++ {
		if item := t.items[place]; item != noItem {
			box := t.leaves[place/width].Current.At(place % width)
			t.placedBoxes[item] = box
			entries = append(entries, entry{center: doubledCenter(box), item: item})
		}
	}
	return entries
}

// moveLargeToEnd moves the large items to the end of the entries, and returns how many come before them.
func (t *Tree) moveLargeToEnd(entries []entry) (smallCount int) {
	totalSize := 0.0
	for _, e := range entries {
		totalSize += size(t.placedBoxes[e.item])
	}
	smallCount = len(entries)
	for i := len(entries) - 1; i >= 0; i-- {
		itemSize := size(t.placedBoxes[entries[i].item])
		if float64(itemSize*float64(len(entries))) > largeFactor*totalSize {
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
		if leafSize := float32(size(box)); leaf == 0 || leafSize < smallest {
			smallest = leafSize
		}
	}
	return smallest
}

// sortSpatially halves the entries along their longer axis, at a whole number of subtrees, and so on down
// to single leaves.
func sortSpatially(entries []entry) {
	for len(entries) > width {
		subtreeSize := width
		for subtreeSize*width < len(entries) {
			subtreeSize *= width
		}
		subtrees := (len(entries) + subtreeSize - 1) / subtreeSize
		half := subtrees / 2 * subtreeSize
		selectLowest(entries, half, longerAxis(entries))
		sortSpatially(entries[:half])
		entries = entries[half:]
	}
}

// longerAxis returns the axis along which a sample of the entries is more spread out: 0 for x, 1 for y.
func longerAxis(entries []entry) int {
	const samples = 32
	lower, upper := entries[0].center, entries[0].center
	for i := 1; i < len(entries); i += 1 + len(entries)/samples {
		c := entries[i].center
		lower[0], lower[1] = min(lower[0], c[0]), min(lower[1], c[1])
		upper[0], upper[1] = max(upper[0], c[0]), max(upper[1], c[1])
	}
	if upper[1]-lower[1] > upper[0]-lower[0] {
		return 1
	}
	return 0
}

// selectLowest is quickselect: it moves the k entries that are lowest along an axis to the front. It gives
// up on input that defeats its pivots, since a poor tree is slower but never wrong.
func selectLowest(entries []entry, k, axis int) {
	const maxRounds = 64
	axis &= 1 // This spares the bounds checks.
	for range maxRounds {
		n := len(entries)
		if k <= 0 || k >= n {
			return
		}
		pivot := median(entries[n/4].center[axis], entries[n/2].center[axis], entries[n-1-n/4].center[axis])
		split := partition(entries, axis, pivot)
		if split == 0 {
			// The pivot is the lowest value, so the entries that equal it are split off instead.
			split = partition(entries, axis, math.Nextafter32(pivot, math.MaxFloat32))
			if split >= k {
				return
			}
		}
		if k < split {
			entries = entries[:split]
		} else {
			entries = entries[split:]
			k -= split
		}
	}
}

func median(a, b, c float32) float32 { return max(min(a, b), min(max(a, b), c)) }

// partition moves the entries below a bound to the front, and returns how many they are. It always swaps,
// so that it has no branch that depends on the entries.
func partition(entries []entry, axis int, bound float32) (count int) {
	for i, e := range entries {
		entries[i], entries[count] = entries[count], e
		below := 0
		if e.center[axis&1] < bound {
			below = 1
		}
		count += below
	}
	return count
}
