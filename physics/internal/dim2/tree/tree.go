// Package tree finds the boxes that overlap a box, a ray or each other. It is
// scratch: its shape depends on history, so it may report a few boxes too many
// and reports them in any order. Callers test exactly, and sort.
//
// The tree is eight wide and has no pointers: the children of node n are the
// nodes 8n to 8n+7 of the level below. An item keeps its place in a leaf when it
// moves, and only the boxes above it are refitted. Once that has cost as much
// as sorting the items afresh would, they are sorted afresh.
package tree

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

const width = lanes.Width

// Tree holds a box for each of some items, which are numbered from 0.
type Tree struct {
	origin geom.Pos // that the boxes are measured from

	leaves []lanes.Leaf
	levels []level // levels[0] is the leaves, whose boxes are in leaves
	top    int     // the level whose first node covers every place in use

	items []int32 // by place; −1 for none
	place []int32 // by item, plus 1; 0 for none
	used  int     // places, holes included
	count int     // items

	moved   []uint8 // by leaf: the lanes that have moved since the last search
	pending []int32 // the leaves with such a lane

	// The places from tail on have been filled since the last full sort, and those from loose on
	// are in no sorted run.
	tail, loose int
	edited      bool // an item has come or gone since that sort
	wear        wear
	leafSize    float32     // the typical width plus height of a leaf, after that sort
	homes       []lanes.Box // by item: its box when it was given its place
	entries     []entry     // for sorting
}

// level is the nodes at one height, and which of them its parents are behind on.
type level struct {
	nodes   []lanes.Boxes
	dirty   []bool
	dirties []int32
}

// New returns an empty tree that holds up to capacity of the items below a number.
func New(items, capacity int) *Tree {
	// Spare places let items come and go for a while between sorts.
	leaves := (capacity+capacity/4)/width + 3
	t := &Tree{
		leaves:  make([]lanes.Leaf, leaves),
		items:   make([]int32, leaves*width),
		place:   make([]int32, items),
		moved:   make([]uint8, leaves),
		pending: make([]int32, 0, leaves),
		entries: make([]entry, 0, capacity),
		homes:   make([]lanes.Box, items),
	}
	for nodes := leaves; ; nodes = (nodes + width - 1) / width {
		l := level{dirty: make([]bool, nodes), dirties: make([]int32, 0, nodes)}
		if len(t.levels) > 0 {
			l.nodes = make([]lanes.Boxes, nodes)
		}
		t.levels = append(t.levels, l)
		if nodes == 1 {
			return t
		}
	}
}

func (t *Tree) node(level int, n int32) *lanes.Boxes {
	if level == 0 {
		return &t.leaves[n].Current
	}
	return &t.levels[level].nodes[n]
}

// Has reports whether an item is in the tree.
func (t *Tree) Has(item int32) bool { return t.place[item] != 0 }

// Put adds an item or changes its box, without making it look for pairs. Call
// [Tree.Commit] before the next query.
func (t *Tree) Put(item int32, b geom.Bounds) {
	box := t.boxOf(b)
	// An item that has strayed from its neighbours would stretch their leaf.
	if t.Has(item) && distance(t.homes[item], box) > t.leafSize {
		t.Remove(item)
	}
	if !t.Has(item) {
		if t.used >= len(t.items)-width {
			t.sort()
		}
		t.append(item)
		t.homes[item] = box
		t.noteChange()
	}
	t.set(t.place[item]-1, box)
}

// Remove takes an item out, if it is in.
func (t *Tree) Remove(item int32) {
	if place := t.place[item] - 1; place >= 0 {
		t.set(place, nothing)
		t.items[place], t.place[item] = -1, 0
		t.count--
		t.noteChange()
	}
}

func (t *Tree) noteChange() {
	t.wear.changes++
	t.edited = true
}

// Len returns how many items the tree holds.
func (t *Tree) Len() int { return t.count }

// append gives an item the next place, or leaves that empty for item −1. Nodes
// are emptied as they come into use.
func (t *Tree) append(item int32) {
	place := t.used
	t.used++
	if place%width == 0 {
		t.leaves[place/width] = lanes.Leaf{Current: noBoxes, Previous: noBoxes}
	}
	for level, span := 1, width*width; level < len(t.levels) && place%span == 0; level, span = level+1, span*width {
		t.levels[level].nodes[place/span] = noBoxes
	}
	if place == width<<(3*t.top) {
		t.levels[t.top].mark(0)
		t.top++
	}
	t.items[place] = item
	if item >= 0 {
		t.place[item] = int32(place) + 1
		t.count++
	}
}

func (t *Tree) set(place int32, box lanes.Box) {
	leaf := &t.leaves[place/width]
	leaf.Current.Set(int(place&(width-1)), box)
	leaf.Previous.Set(int(place&(width-1)), box)
	t.levels[0].mark(place / width)
}

func (l *level) mark(n int32) {
	if !l.dirty[n] {
		l.dirty[n] = true
		l.dirties = append(l.dirties, n)
	}
}

// Refit brings the boxes above the changed leaves up to date.
func (t *Tree) Refit() {
	var box lanes.Box
	for height := range t.top + 1 {
		l := &t.levels[height]
		for _, n := range l.dirties {
			l.dirty[n] = false
			if height < t.top {
				kernel.Union(t.node(height, n), &box)
				parents := &t.levels[height+1]
				parents.nodes[n/width].Set(int(n&(width-1)), box)
				parents.mark(n / width)
			}
		}
		l.dirties = l.dirties[:0]
	}
}
