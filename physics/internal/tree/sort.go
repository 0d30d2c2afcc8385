package tree

import (
	"math"

	"github.com/retrace/retrace/physics/internal/lanes"
)

// wear is what the tree's disorder has cost since it was last sorted.
type wear struct {
	changes int // items added and removed
	// The first search after a sort sets the going rate of leaves met for each
	// leaf that searched. Excess sums what later searches met above that.
	searched, met int64
	excess        int64
}

// sortCost is what sorting costs for each item, in leaves met by a search.
const sortCost = 3

func (w *wear) add(searched, met int64) {
	if w.searched < searched/2+1 {
		w.searched, w.met = searched, met
	} else {
		w.excess = max(0, w.excess+met-searched*w.met/w.searched)
	}
}

// Tidy sorts the items afresh if that would pay. No search may be pending.
func (t *Tree) Tidy() {
	if t.wear.changes > width+t.count/8 || t.wear.excess > int64(sortCost*t.count) {
		t.sort()
	}
}

// entry is an item during a sort.
type entry struct {
	center [2]float32
	item   int32
}

// outsize is how many times the mean size makes an item a nuisance to its leaf.
const outsize = 8

// sort puts items that are near each other in places that are near each other.
func (t *Tree) sort() {
	t.Refit()
	entries, total := t.entries[:0], 0.0
	for place, item := range t.items[:t.used] {
		if item >= 0 {
			box := t.leaves[place/width].Now.At(place % width)
			t.boxes[item] = box
			x, y := coordinate(box.MinX)+coordinate(box.MaxX), coordinate(box.MinY)+coordinate(box.MaxY)
			entries = append(entries, entry{[2]float32{x, y}, item})
			total += size(box)
		}
	}
	small := len(entries)
	for i := small - 1; i >= 0; i-- {
		if float64(size(t.boxes[entries[i].item])*float64(len(entries))) > outsize*total {
			small--
			entries[i], entries[small] = entries[small], entries[i]
		}
	}
	arrange(entries[:small])
	arrange(entries[small:])
	t.lay(entries, small)
}

func size(b lanes.Box) float64 {
	return float64(coordinate(b.MaxX) - coordinate(b.MinX) + coordinate(b.MaxY) - coordinate(b.MinY))
}

// lay gives the entries their places in order. Those from small on start a leaf
// of their own.
func (t *Tree) lay(entries []entry, small int) {
	t.used, t.count, t.top, t.wear = 0, 0, 0, wear{}
	for i, e := range entries {
		for i == small && t.used%width != 0 {
			t.append(-1)
		}
		t.append(e.item)
		t.set(int32(t.used-1), t.boxes[e.item])
	}
	t.Refit()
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
			if split = gatherBelow(entries, axis, math.Nextafter32(pivot, math.MaxFloat32)); split >= k {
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
