// Package tree is the 2D broad phase's bounding volume hierarchy (BVH). It finds the axis-aligned boxes
// that overlap a box, a ray or each other, and knows nothing else of the items that they bound. It holds
// the boxes, and package bvh, which describes the tree's form, does the rest.
//
// A tree is scratch: its shape depends on history, so it may report a few boxes too many, and reports
// them in any order. Callers test exactly, and sort.
//
// A tree is changed in two ways:
//
//   - Between steps: [Tree.Put] and [Tree.Remove], and then [Tree.Commit].
//   - In a step: [Tree.Move], then [Tree.Refit], [Tree.FindPairs] and [Tree.ClearMoved].
//
// Queries and searches write nothing, so any number may run at once.
package tree

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/bvh"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// Tree holds a box for each of some items, which are numbered from 0.
type Tree struct {
	index  bvh.Index
	origin geom.Pos // that the boxes are measured from

	leaves []lanes.Leaf
	nodes  [][]lanes.Boxes // by level, but for that of the leaves

	typicalLeafSize float32     // width plus height, after the last rebuild
	placedBoxes     []lanes.Box // by item: its box when it was given its place
	entries         []bvh.Entry // scratch for sorting
}

// New returns an empty tree for up to capacity items, whose numbers are below itemLimit.
func New(itemLimit, capacity int) *Tree {
	t := &Tree{
		index:       bvh.NewIndex(itemLimit, capacity),
		placedBoxes: make([]lanes.Box, itemLimit),
		entries:     make([]bvh.Entry, 0, capacity),
	}
	t.leaves = make([]lanes.Leaf, t.index.Nodes(bvh.LeafLevel))
	t.nodes = make([][]lanes.Boxes, t.index.Levels())
	for level := bvh.LeafLevel + 1; level < len(t.nodes); level++ {
		t.nodes[level] = make([]lanes.Boxes, t.index.Nodes(level))
	}
	return t
}

// Len returns how many items the tree holds.
func (t *Tree) Len() int { return t.index.Len() }

// Has reports whether an item is in the tree.
func (t *Tree) Has(item int32) bool { return t.index.Has(item) }

// childBoxes returns the boxes of a node's children.
func (t *Tree) childBoxes(level int, node int32) *lanes.Boxes {
	if level == bvh.LeafLevel {
		return &t.leaves[node].Current
	}
	return &t.nodes[level][node]
}

// Put adds an item or changes its box. Unlike [Tree.Move], it leads to no search for pairs. Call
// [Tree.Commit] before the next query.
func (t *Tree) Put(item int32, aabb geom.Bounds) {
	box := t.encode(aabb)
	// An item that has strayed from its neighbors would stretch their leaf, so it gets a new place.
	if t.Has(item) && distance(t.placedBoxes[item], box) > t.typicalLeafSize {
		t.Remove(item)
	}
	if !t.Has(item) {
		if t.index.IsFull() {
			t.rebuild()
		}
		place := t.index.Add(item)
		t.emptyNodesStartingAt(place)
		t.placedBoxes[item] = box
	}
	t.setBox(t.index.PlaceOf(item), box)
}

// Remove takes an item out, if it is in.
func (t *Tree) Remove(item int32) {
	if t.Has(item) {
		place := t.index.Remove(item)
		t.setBox(place, emptyBox)
	}
}

// emptyNodesStartingAt readies the nodes that a place brings into use. They may hold boxes from before
// the last rebuild.
func (t *Tree) emptyNodesStartingAt(place int32) {
	node := place
	for level := range t.index.LevelsStartingAt(place) {
		node, _ = bvh.Parent(node)
		if level == bvh.LeafLevel {
			t.leaves[node].Previous = emptyNode
		}
		*t.childBoxes(level, node) = emptyNode
	}
}

// setBox sets the box of a place, as if it had been there at the last search for pairs.
func (t *Tree) setBox(place int32, box lanes.Box) {
	leaf, lane := bvh.Parent(place)
	t.leaves[leaf].Current.Set(lane, box)
	t.leaves[leaf].Previous.Set(lane, box)
	t.index.MarkDirty(leaf)
}

// Refit brings the boxes above the changed leaves up to date, from the bottom up.
func (t *Tree) Refit() {
	var box lanes.Box
	for level := range t.index.Top() + 1 {
		for _, node := range t.index.TakeDirty(level) {
			kernel.Union(t.childBoxes(level, node), &box)
			parent, lane := bvh.Parent(node)
			t.nodes[level+1][parent].Set(lane, box)
		}
	}
}
