package bvh

import "math/bits"

// This file keeps the set of moved items, and says which pairs a search must report.
//
// The search goes leaf against leaf. Each leaf with a moved item descends a tree with its own box, and
// against each leaf that it reaches, all 64 pairs of their items are tested at once.

// MarkMoved adds an item to those that the next search starts from, and returns where it is.
func (x *Index) MarkMoved(item int32) (leaf int32, lane int) {
	leaf, lane = Parent(x.PlaceOf(item))
	if x.movedLanes[leaf] == 0 {
		x.movedLeaves = append(x.movedLeaves, leaf)
	}
	x.movedLanes[leaf] |= 1 << lane
	return leaf, lane
}

// MovedLeaves returns the leaves that have a moved item.
func (x *Index) MovedLeaves() []int32 { return x.movedLeaves }

// EachMoved visits the items that have moved since the last [Index.ClearMoved].
func (x *Index) EachMoved(visit func(item int32)) {
	for _, leaf := range x.movedLeaves {
		for mask := x.movedLanes[leaf]; mask != 0; mask &= mask - 1 {
			visit(x.items[Child(leaf, bits.TrailingZeros8(mask))])
		}
	}
}

// ClearMoved ends a search, given the leaf tests of the tree's search against itself.
func (x *Index) ClearMoved(leafTests int64) {
	for _, leaf := range x.movedLeaves {
		x.movedLanes[leaf] = 0
	}
	if len(x.movedLeaves) > 0 {
		x.searchCost.add(int64(len(x.movedLeaves)), leafTests)
	}
	x.movedLeaves = x.movedLeaves[:0]
}

// Search is the search for pairs from one moved leaf of a tree into a target, which may be that tree.
type Search struct {
	source, target *Index
	skipMoved      bool
	leaf           int32
	movedRows      uint64 // the pairs of the leaf's moved items
}

// NewSearch returns a search, which [Search.StartAt] must give a leaf. If the target is another tree,
// skipMoved leaves out that tree's moved items.
func NewSearch(source, target *Index, skipMoved bool) Search {
	return Search{source: source, target: target, skipMoved: skipMoved}
}

// StartAt sets the leaf that the search is from.
func (s *Search) StartAt(leaf int32) {
	s.leaf = leaf
	s.movedRows = rows(s.source.movedLanes[leaf])
}

// Candidates returns the pairs with a leaf of the target that this search is to report, if they have come
// to overlap. Within one tree, each pair with a moved item is a candidate of exactly one search.
func (s *Search) Candidates(other int32) uint64 {
	movedColumns := columns(s.target.movedLanes[other])
	switch {
	case s.target != s.source && s.skipMoved:
		return s.movedRows &^ movedColumns
	case s.target != s.source || movedColumns == 0:
		return s.movedRows
	case other < s.leaf:
		return 0 // The lower leaf's search reports the pairs of both.
	case other == s.leaf:
		return (s.movedRows | movedColumns) & aboveDiagonal
	}
	return s.movedRows | movedColumns
}

// Report calls found with the items of some pairs with a leaf of the target.
func (s *Search) Report(other int32, pairs uint64, found func(item, targetItem int32)) {
	for ; pairs != 0; pairs &= pairs - 1 {
		bit := int32(bits.TrailingZeros64(pairs))
		found(s.source.items[s.leaf*Width+bit>>widthBits], s.target.items[other*Width+bit&laneMask])
	}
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
