package bvh

import "math"

// This file orders the items of a tree, top down by median splits.
//
// A node's children follow from its number, so building is only a matter of putting the items in a good
// order. They are halved by their centers along the longest axis, with quickselect, and then each half is,
// down to single leaves. Each cut falls between two nodes, so that no node has items from both sides.

// axes is the most that a center has.
const axes = 3

// Entry is an item while it is sorted.
type Entry struct {
	Center [axes]float32 // at any one scale; a tree of fewer axes leaves the last at 0
	Item   int32
}

// sortSpatially halves the entries along their longest axis, at a whole number of subtrees, and so on down
// to single leaves.
func sortSpatially(entries []Entry) {
	for len(entries) > Width {
		subtreeSize := Width
		for subtreeSize*Width < len(entries) {
			subtreeSize *= Width
		}
		subtrees := (len(entries) + subtreeSize - 1) / subtreeSize
		half := subtrees / 2 * subtreeSize
		selectLowest(entries, half, longestAxis(entries))
		sortSpatially(entries[:half])
		entries = entries[half:]
	}
}

// span is the least and the greatest of some numbers.
type span struct{ least, greatest float32 }

// with returns the span that also holds x. Go's min and max would spend most of their time on NaNs.
func (s span) with(x float32) span {
	if x < s.least {
		s.least = x
	}
	if x > s.greatest {
		s.greatest = x
	}
	return s
}

func (s span) length() float32 { return s.greatest - s.least }

// longestAxis returns the axis along which a sample of the entries is most spread out: 0 for x, and so on.
func longestAxis(entries []Entry) int {
	const samples = 32
	c := &entries[0].Center
	x, y, z := span{c[0], c[0]}, span{c[1], c[1]}, span{c[2], c[2]}
	stride := 1 + len(entries)/samples
	for i := 1; i < len(entries); i += stride {
		c = &entries[i].Center
		x, y, z = x.with(c[0]), y.with(c[1]), z.with(c[2])
	}
	switch {
	case z.length() > x.length() && z.length() > y.length():
		return 2
	case y.length() > x.length():
		return 1
	default:
		return 0
	}
}

// selectLowest is quickselect: it moves the k entries that are lowest along an axis to the front. It gives
// up on input that defeats its pivots, since a poor tree is slower but never wrong.
func selectLowest(entries []Entry, k, axis int) {
	const maxRounds = 64
	for range maxRounds {
		n := len(entries)
		if k <= 0 || k >= n {
			return
		}
		pivot := median(entries[n/4].Center[axis], entries[n/2].Center[axis], entries[n-1-n/4].Center[axis])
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
func partition(entries []Entry, axis int, bound float32) (count int) {
	_ = entries[0].Center[axis] // This spares the loop a bounds check.
	for i := range entries {
		below := 0
		if entries[i].Center[axis] < bound {
			below = 1
		}
		entries[i], entries[count] = entries[count], entries[i]
		count += below
	}
	return count
}
