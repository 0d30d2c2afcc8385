package tree

import (
	"math/bits"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// The search for new pairs goes leaf against leaf, 64 pairs at a time. Each leaf
// remembers its boxes as they were, so the many pairs that overlapped before are
// dropped without being looked up.

// Move changes an item's box. The next search finds what it has come to overlap.
func (t *Tree) Move(item int32, b geom.Bounds) {
	leaf, lane := t.markMoved(item)
	t.leaves[leaf].Current.Set(lane, t.boxOf(b))
	t.levels[0].mark(leaf)
}

// MoveAsEdit is [Tree.Move] for a tree that is not searched against itself, and so cannot tell how
// worn it is. Enough of them lead to a sort.
func (t *Tree) MoveAsEdit(item int32, b geom.Bounds) {
	t.Move(item, b)
	t.noteChange()
}

// RequestAllPairs makes the next search find all that an item overlaps.
func (t *Tree) RequestAllPairs(item int32) {
	leaf, lane := t.markMoved(item)
	t.leaves[leaf].Previous.Set(lane, nothing)
}

func (t *Tree) markMoved(item int32) (leaf int32, lane int) {
	place := t.place[item] - 1
	leaf, lane = place>>3, int(place&(width-1))
	if t.moved[leaf] == 0 {
		t.pending = append(t.pending, leaf)
	}
	t.moved[leaf] |= 1 << lane
	return leaf, lane
}

// MovedLeaves returns how many leaves have to be searched from.
func (t *Tree) MovedLeaves() int { return len(t.pending) }

// FindPairs reports the new pairs between the moved items of the pending leaves from
// lo up to hi and the items of a tree. Within one tree, each pair is
// reported once. If the other tree is searched from too, pass second for one of the two searches,
// which then leaves the other's moved items alone. It returns how many leaves it met, for [Tree.Settle].
func (t *Tree) FindPairs(lo, hi int, in *Tree, second bool, found func(a, b int32)) (met int64) {
	if in.count == 0 {
		return 0
	}
	var box lanes.Box
	for _, a := range t.pending[lo:hi] {
		meet := func(b int32) {
			met++
			if in == t && b < a && t.moved[b] != 0 {
				return // b's own search has this
			}
			pairs := rows(t.moved[a])
			if in == t {
				pairs |= columns(t.moved[b])
				if a == b {
					pairs &= aboveDiagonal
				}
			} else if second {
				pairs &^= columns(in.moved[b])
			}
			pairs &= kernel.NewOverlaps(&t.leaves[a], &in.leaves[b])
			for ; pairs != 0; pairs &= pairs - 1 {
				bit := int32(bits.TrailingZeros64(pairs))
				found(t.items[a*width+bit>>3], in.items[b*width+bit&7])
			}
		}
		if in.top == 0 {
			meet(0)
		} else {
			kernel.Union(&t.leaves[a].Current, &box)
			in.descend(in.top, 0, 0, &box, meet)
		}
	}
	return met
}

// Masks over the 8×8 bits that kernel.Meet returns.
const (
	eachRow       = 0x0101010101010101
	aboveDiagonal = 0x0080c0e0f0f8fcfe
)

func columns(lanes uint8) uint64 { return uint64(lanes) * eachRow }

func rows(lanes uint8) uint64 {
	diagonal := columns(lanes) & 0x8040201008040201
	return ((diagonal + 0x7f*eachRow) >> 7 & eachRow) * 0xff
}

// EachMoved visits the items that are pending.
func (t *Tree) EachMoved(visit func(item int32)) {
	for _, leaf := range t.pending {
		for mask := t.moved[leaf]; mask != 0; mask &= mask - 1 {
			visit(t.items[leaf*width+int32(bits.TrailingZeros8(mask))])
		}
	}
}

// ClearMoved ends a search, given how many leaves it met within this tree.
func (t *Tree) ClearMoved(met int64) {
	for _, leaf := range t.pending {
		t.moved[leaf] = 0
		t.leaves[leaf].Previous = t.leaves[leaf].Current
	}
	if len(t.pending) > 0 {
		t.wear.add(int64(len(t.pending)), met)
	}
	t.pending = t.pending[:0]
}
