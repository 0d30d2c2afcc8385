// Package tree is the broad phase's bounding volume hierarchy (BVH). It finds the axis-aligned boxes
// that overlap a box, a ray or each other, and knows nothing else of the items that they bound.
//
// A tree is scratch: its shape depends on history, so it may report a few boxes too many, and reports
// them in any order. Callers test exactly, and sort.
//
// The tree is eight wide, so that one vector comparison tests all of a node's children. It has no
// pointers: the children of node n are the nodes 8n to 8n+7 of the level below. The children of the
// leaves are places, each of which holds one item or none:
//
//	level 1             node 0                  node 1
//	level 0     leaf 0  leaf 1 … leaf 7    leaf 8 … leaf 15
//	places       0–7     8–15     56–63     64–71   120–127
//
// An item keeps its place when it moves, and only the boxes above it are refitted. That slowly degrades
// the tree. Once it has cost as much as a rebuild would, the tree is rebuilt.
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
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

const (
	// width is how many children a node has. A shift by widthBits divides by it, and laneMask takes the
	// remainder, without the steps that a signed division needs.
	width     = lanes.Width
	widthBits = 3
	laneMask  = width - 1

	// noItem is what an empty place holds.
	noItem = -1
)

// Tree holds a box for each of some items, which are numbered from 0.
type Tree struct {
	origin geom.Pos // that the boxes are measured from

	leaves []lanes.Leaf
	levels []level // levels[0] is the leaves' level, whose boxes are in leaves
	top    int     // the level whose first node covers every place in use

	items      []int32 // by place
	placePlus1 []int32 // by item; 0 if it is not in the tree
	used       int     // places, empty ones included
	count      int     // items

	movedLanes  []uint8 // by leaf: a bit for each item that has moved since the last search for pairs
	movedLeaves []int32 // the leaves with such an item

	// The places from tailStart on have been filled since the last rebuild, and those from
	// unsortedStart on are not yet in a sorted run. See maintain.go.
	tailStart, unsortedStart int
	editedSinceRebuild       bool
	recentEdits              int // since [Tree.RebuildIfDegraded] last acted on them
	searchCost               searchCost
	typicalLeafSize          float32     // width plus height, after the last rebuild
	placedBoxes              []lanes.Box // by item: its box when it was given its place
	entries                  []entry     // scratch for sorting
}

// level is the nodes at one height. A node is dirty while its box in its parent is out of date.
type level struct {
	nodes      []lanes.Boxes
	isDirty    []bool
	dirtyNodes []int32
}

// New returns an empty tree for up to capacity items, whose numbers are below itemLimit.
func New(itemLimit, capacity int) *Tree {
	// Spare places let items come and go for a while between rebuilds.
	leaves := (capacity+capacity/4)/width + 3
	t := &Tree{
		leaves:      make([]lanes.Leaf, leaves),
		items:       make([]int32, leaves*width),
		placePlus1:  make([]int32, itemLimit),
		movedLanes:  make([]uint8, leaves),
		movedLeaves: make([]int32, 0, leaves),
		entries:     make([]entry, 0, capacity),
		placedBoxes: make([]lanes.Box, itemLimit),
	}
	for nodes := leaves; ; nodes = (nodes + width - 1) / width {
		l := level{isDirty: make([]bool, nodes), dirtyNodes: make([]int32, 0, nodes)}
		if len(t.levels) > 0 {
			l.nodes = make([]lanes.Boxes, nodes)
		}
		t.levels = append(t.levels, l)
		if nodes == 1 {
			return t
		}
	}
}

// Len returns how many items the tree holds.
func (t *Tree) Len() int { return t.count }

// Has reports whether an item is in the tree.
func (t *Tree) Has(item int32) bool { return t.placePlus1[item] != 0 }

func (t *Tree) placeOf(item int32) int32 { return t.placePlus1[item] - 1 }

// childBoxes returns the boxes of a node's children.
func (t *Tree) childBoxes(level int, node int32) *lanes.Boxes {
	if level == 0 {
		return &t.leaves[node].Current
	}
	return &t.levels[level].nodes[node]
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
		if t.used >= len(t.items)-width {
			t.rebuild()
		}
		t.appendPlace(item)
		t.placedBoxes[item] = box
		t.noteEdit()
	}
	t.setBox(t.placeOf(item), box)
}

// Remove takes an item out, if it is in.
func (t *Tree) Remove(item int32) {
	if !t.Has(item) {
		return
	}
	place := t.placeOf(item)
	t.setBox(place, emptyBox)
	t.items[place] = noItem
	t.placePlus1[item] = 0
	t.count--
	t.noteEdit()
}

// appendPlace takes the next place into use, for an item or for noItem.
func (t *Tree) appendPlace(item int32) {
	place := t.used
	t.used++

	// Each node that starts at this place may hold boxes from before the last rebuild.
	if place%width == 0 {
		t.leaves[place/width] = lanes.Leaf{Current: emptyNode, Previous: emptyNode}
	}
	placesPerNode := width * width
	for level := 1; level < len(t.levels) && place%placesPerNode == 0; level++ {
		t.levels[level].nodes[place/placesPerNode] = emptyNode
		placesPerNode *= width
	}

	if rootIsFull := place == width<<(widthBits*t.top); rootIsFull {
		t.levels[t.top].markDirty(0)
		t.top++
	}
	t.items[place] = item
	if item != noItem {
		t.placePlus1[item] = int32(place) + 1
		t.count++
	}
}

// setBox sets the box of a place, as if it had been there at the last search for pairs.
func (t *Tree) setBox(place int32, box lanes.Box) {
	leaf, lane := place>>widthBits, int(place&laneMask)
	t.leaves[leaf].Current.Set(lane, box)
	t.leaves[leaf].Previous.Set(lane, box)
	t.levels[0].markDirty(leaf)
}

func (l *level) markDirty(node int32) {
	if !l.isDirty[node] {
		l.isDirty[node] = true
		l.dirtyNodes = append(l.dirtyNodes, node)
	}
}

// Refit brings the boxes above the changed leaves up to date, from the bottom up.
func (t *Tree) Refit() {
	var box lanes.Box
	for height := range t.top + 1 {
		l := &t.levels[height]
		for _, node := range l.dirtyNodes {
			l.isDirty[node] = false
			if height < t.top {
				kernel.Union(t.childBoxes(height, node), &box)
				parents := &t.levels[height+1]
				parents.nodes[node>>widthBits].Set(int(node&laneMask), box)
				parents.markDirty(node >> widthBits)
			}
		}
		l.dirtyNodes = l.dirtyNodes[:0]
	}
}
