package tree

import (
	"math"

	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// entry is an item during a sort.
type entry struct {
	center [2]float32 // doubled
	item   int32
}

// outsize is how many times the mean size makes an item a nuisance to its leaf.
const outsize = 8

// collect lists the items in some places, and makes their present boxes their homes.
func (t *Tree) collect(first, end int) []entry {
	entries := t.entries[:0]
	for place := first; place < end; place++ {
		if item := t.items[place]; item >= 0 {
			t.homes[item] = t.leaves[place/width].Current.At(place % width)
			entries = append(entries, entry{doubledCenter(t.homes[item]), item})
		}
	}
	return entries
}

// sort puts items that are near each other in places that are near each other.
func (t *Tree) sort() {
	t.Refit()
	entries, total := t.collect(0, t.used), 0.0
	for _, e := range entries {
		total += size(t.homes[e.item])
	}
	small := len(entries)
	for i := small - 1; i >= 0; i-- {
		if float64(size(t.homes[entries[i].item])*float64(len(entries))) > outsize*total {
			small--
			entries[i], entries[small] = entries[small], entries[i]
		}
	}
	arrange(entries[:small])
	arrange(entries[small:])
	t.lay(entries, small)
	t.measureLeaves(small / width)
}

// lay gives the entries their places in order. Those from small on start a leaf
// of their own.
func (t *Tree) lay(entries []entry, small int) {
	t.used, t.count, t.top = 0, 0, 0
	for i, e := range entries {
		for i == small && t.used%width != 0 {
			t.append(-1)
		}
		t.append(e.item)
		t.set(int32(t.used-1), t.homes[e.item])
	}
	t.tail, t.loose = t.used, t.used
	t.edited = false
	t.wear = wear{changes: t.wear.changes}
	t.Refit()
}

// measureLeaves notes the typical size of the first leaves. It takes the smallest of a few, since
// one that spans the gap between two far crowds would swamp a mean.
func (t *Tree) measureLeaves(leaves int) {
	t.leafSize = 0
	var box lanes.Box
	for leaf := 0; leaf < leaves; leaf += 1 + leaves/4 {
		kernel.Union(&t.leaves[leaf].Current, &box)
		if leaf == 0 || float32(size(box)) < t.leafSize {
			t.leafSize = float32(size(box))
		}
	}
}

// sortRun sorts the items in some places among themselves. Empty places go last.
func (t *Tree) sortRun(first, end int) {
	entries := t.collect(first, end)
	arrange(entries)
	for i := range end - first {
		place, item, box := int32(first+i), int32(-1), nothing
		if i < len(entries) {
			item = entries[i].item
			box = t.homes[item]
			t.place[item] = place + 1
		}
		t.items[place] = item
		t.set(place, box)
	}
}

// arrange halves the entries along their longer side, at a whole number of nodes,
// and so on down to single leaves.
func arrange(entries []entry) {
	for len(entries) > width {
		node := width
		for node*width < len(entries) {
			node *= width
		}
		half := (len(entries) + node - 1) / node / 2 * node
		partition(entries, half, longerAxis(entries))
		arrange(entries[:half])
		entries = entries[half:]
	}
}

func longerAxis(entries []entry) int {
	lo, hi := entries[0].center, entries[0].center
	for i := 1; i < len(entries); i += 1 + len(entries)/32 {
		c := entries[i].center
		lo[0], lo[1] = min(lo[0], c[0]), min(lo[1], c[1])
		hi[0], hi[1] = max(hi[0], c[0]), max(hi[1], c[1])
	}
	if hi[1]-lo[1] > hi[0]-lo[0] {
		return 1
	}
	return 0
}

// partition moves the k entries that are lowest along an axis to the front. It
// gives up on input that defeats its pivots: a poor tree is slower, never wrong.
func partition(entries []entry, k, axis int) {
	axis &= 1
	for range 64 {
		n := len(entries)
		if k <= 0 || k >= n {
			return
		}
		a, b, c := entries[n/4].center[axis], entries[n/2].center[axis], entries[n-1-n/4].center[axis]
		pivot := max(min(a, b), min(max(a, b), c))
		split := gatherBelow(entries, axis, pivot)
		if split == 0 {
			split = gatherBelow(entries, axis, math.Nextafter32(pivot, math.MaxFloat32))
			if split >= k {
				return
			}
		}
		if k < split {
			entries = entries[:split]
		} else {
			entries, k = entries[split:], k-split
		}
	}
}

// gatherBelow moves the entries below a bound to the front, without a branch that
// depends on them, and returns how many they are.
func gatherBelow(entries []entry, axis int, bound float32) (count int) {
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
