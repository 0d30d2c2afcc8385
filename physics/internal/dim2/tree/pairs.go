package tree

import (
	"math/bits"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// This file finds the pairs of boxes that have come to overlap.
//
// The search goes leaf against leaf. Each leaf with a moved item descends the tree with its own box, and
// against each leaf that it reaches, all 64 pairs of their items are tested at once. Leaves also remember
// their boxes as of the last search, so the many pairs that overlapped then are dropped in the same test,
// without being looked up.

// Move changes an item's box. The next search finds what the item has come to overlap.
func (t *Tree) Move(item int32, aabb geom.Bounds) {
	leaf, lane := t.markMoved(item)
	t.leaves[leaf].Current.Set(lane, t.encode(aabb))
	t.levels[0].markDirty(leaf)
}

// MoveAsEdit is [Tree.Move] for a tree that is not searched against itself, and so cannot measure how far
// it has degraded. The move counts as an edit instead, and enough edits lead to a rebuild.
func (t *Tree) MoveAsEdit(item int32, aabb geom.Bounds) {
	t.Move(item, aabb)
	t.noteEdit()
}

// RequestAllPairs makes the next search find all that an item overlaps, whether new or not.
func (t *Tree) RequestAllPairs(item int32) {
	leaf, lane := t.markMoved(item)
	t.leaves[leaf].Previous.Set(lane, emptyBox)
}

func (t *Tree) markMoved(item int32) (leaf int32, lane int) {
	place := t.placeOf(item)
	leaf, lane = place>>widthBits, int(place&laneMask)
	if t.movedLanes[leaf] == 0 {
		t.movedLeaves = append(t.movedLeaves, leaf)
	}
	t.movedLanes[leaf] |= 1 << lane
	return leaf, lane
}

// MovedLeaves returns how many leaves have a moved item. Those are the units of work of [Tree.FindPairs].
func (t *Tree) MovedLeaves() int { return len(t.movedLeaves) }

// EachMoved visits the items that have moved since the last [Tree.ClearMoved].
func (t *Tree) EachMoved(visit func(item int32)) {
	for _, leaf := range t.movedLeaves {
		for mask := t.movedLanes[leaf]; mask != 0; mask &= mask - 1 {
			visit(t.items[leaf*width+int32(bits.TrailingZeros8(mask))])
		}
	}
}

// FindPairs reports the new pairs between t's moved items and the items of a target tree, which may be t.
// It searches from the moved leaves from lo up to hi, so workers can split the range. It returns how many
// leaves it tested them against, for [Tree.ClearMoved].
//
// Within one tree, each pair is reported once. Where two trees are each searched against the other, pass
// skipMoved to one of the two searches. It then leaves the target's moved items to the other search.
func (t *Tree) FindPairs(lo, hi int, target *Tree, skipMoved bool, found func(item, targetItem int32)) (leafTests int64) {
	if target.count == 0 {
		return 0
	}
	var box lanes.Box
	for _, leaf := range t.movedLeaves[lo:hi] {
		testLeaf := func(other int32) {
			leafTests++
			pairs := rows(t.movedLanes[leaf])
			if target == t {
				if other < leaf && t.movedLanes[other] != 0 {
					return // The lower leaf's search reports the pairs of both.
				}
				pairs |= columns(t.movedLanes[other])
				if other == leaf {
					pairs &= aboveDiagonal
				}
			} else if skipMoved {
				pairs &^= columns(target.movedLanes[other])
			}
			pairs &= kernel.NewOverlaps(&t.leaves[leaf], &target.leaves[other])
			for ; pairs != 0; pairs &= pairs - 1 {
				bit := int32(bits.TrailingZeros64(pairs))
				row, column := bit>>widthBits, bit&laneMask
				found(t.items[leaf*width+row], target.items[other*width+column])
			}
		}
		if target.top == 0 {
			testLeaf(0)
		} else {
			kernel.Union(&t.leaves[leaf].Current, &box)
			target.descend(target.top, 0, leafLevel, &box, testLeaf)
		}
	}
	return leafTests
}

// ClearMoved ends a search, given the leaf tests of the tree's search against itself. The boxes as they
// are become those that the next search compares with.
func (t *Tree) ClearMoved(leafTests int64) {
	for _, leaf := range t.movedLeaves {
		t.movedLanes[leaf] = 0
		t.leaves[leaf].Previous = t.leaves[leaf].Current
	}
	if len(t.movedLeaves) > 0 {
		t.searchCost.add(int64(len(t.movedLeaves)), leafTests)
	}
	t.movedLeaves = t.movedLeaves[:0]
}

// The pairs of two leaves are an 8×8 matrix of bits. Byte i is the row of the first leaf's lane i, and
// bit j of it is the column of the second leaf's lane j.
const (
	firstColumn   = 0x0101010101010101
	diagonal      = 0x8040201008040201
	aboveDiagonal = 0x0080c0e0f0f8fcfe
)

// columns returns the matrix in which the columns of some lanes are set.
func columns(laneBits uint8) uint64 { return uint64(laneBits) * firstColumn }

// rows returns the matrix in which the rows of some lanes are set.
func rows(laneBits uint8) uint64 {
	// Each such row gets one bit. Adding 0x7f carries that to the top of its byte, wherever it was.
	oneBitEach := columns(laneBits) & diagonal
	inFirstColumn := (oneBitEach + 0x7f*firstColumn) >> 7 & firstColumn
	return inFirstColumn * 0xff
}
