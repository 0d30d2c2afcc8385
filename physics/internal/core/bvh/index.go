// Package bvh is the part of the broad phase's bounding volume hierarchy (BVH) that is the same in every
// dimension: where each item is, what has moved, and when and in what order to rebuild. It holds no box.
// An engine's tree keeps those in arrays of its own, which an [Index] numbers.
//
// A tree is eight wide, so that one vector comparison tests all of a node's children. It has no
// pointers: the children of node n are the nodes 8n to 8n+7 of the level below. The children of the
// leaves are places, each of which holds one item or none:
//
//	level 1             node 0                  node 1
//	level 0     leaf 0  leaf 1 … leaf 7    leaf 8 … leaf 15
//	places       0–7     8–15     56–63     64–71   120–127
//
// An item keeps its place when it moves, and only the boxes above it are refitted. That slowly degrades
// the tree. Once it has cost as much as a rebuild would, the tree is rebuilt.
package bvh

import (
	"math/bits"

	"github.com/retrace/retrace/physics/internal/simd"
)

const (
	// Width is how many children a node has. A shift by widthBits divides by it, and laneMask takes the
	// remainder, without the steps that a signed division needs.
	Width     = simd.Width
	widthBits = 3
	laneMask  = Width - 1

	// NoItem is what an empty place holds.
	NoItem = -1

	// LeafLevel is the level of the leaves.
	LeafLevel = 0
	// PlaceLevel is the level of the places, which are the leaves' children.
	PlaceLevel = -1
)

// Parent returns the node above a node or a place, and which of its lanes that child has.
func Parent(child int32) (node int32, lane int) { return child >> widthBits, int(child & laneMask) }

// Child returns the node or the place in a lane of a node.
func Child(node int32, lane int) int32 { return node*Width + int32(lane) }

// Index is a tree without its boxes. Its items are numbered from 0.
type Index struct {
	levels []level // from the leaves up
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
	recentEdits              int // since [Index.ReviewDegradation] last acted on them
	searchCost               searchCost
	smallCount               int // how many items the last rebuild put ahead of the large ones
}

// level is the nodes at one height. A node is dirty while its box in its parent is out of date.
type level struct {
	isDirty    []bool
	dirtyNodes []int32
}

// NewIndex returns an empty index for up to capacity items, whose numbers are below itemLimit.
func NewIndex(itemLimit, capacity int) Index {
	// Spare places let items come and go for a while between rebuilds.
	leaves := (capacity+capacity/4)/Width + 3
	x := Index{
		items:       make([]int32, leaves*Width),
		placePlus1:  make([]int32, itemLimit),
		movedLanes:  make([]uint8, leaves),
		movedLeaves: make([]int32, 0, leaves),
	}
	for nodes := leaves; ; nodes = (nodes + Width - 1) / Width {
		x.levels = append(x.levels, level{isDirty: make([]bool, nodes), dirtyNodes: make([]int32, 0, nodes)})
		if nodes == 1 {
			return x
		}
	}
}

// Levels returns how many levels the tree has room for.
func (x *Index) Levels() int { return len(x.levels) }

// Nodes returns how many nodes a level has room for.
func (x *Index) Nodes(level int) int { return len(x.levels[level].isDirty) }

// Top returns the level of the root, which is that level's first node.
func (x *Index) Top() int { return x.top }

// Len returns how many items the tree holds.
func (x *Index) Len() int { return x.count }

// Used returns how many places are in use, empty ones included.
func (x *Index) Used() int32 { return int32(x.used) }

// IsFull reports whether the tree must be rebuilt before [Index.Add].
func (x *Index) IsFull() bool { return x.used >= len(x.items)-Width }

// Has reports whether an item is in the tree.
func (x *Index) Has(item int32) bool { return x.placePlus1[item] != 0 }

// PlaceOf returns the place of an item that is in the tree.
func (x *Index) PlaceOf(item int32) int32 { return x.placePlus1[item] - 1 }

// ItemAt returns the item in a place that is in use, or [NoItem].
func (x *Index) ItemAt(place int32) int32 { return x.items[place] }

// Add gives the next place to an item that is not in the tree. The nodes that start at that place hold
// stale boxes, which the caller must empty: see [Index.LevelsStartingAt].
func (x *Index) Add(item int32) (place int32) {
	if rootIsFull := x.used == x.placesUnderRoot(); rootIsFull {
		x.levels[x.top].markDirty(0)
		x.top++
	}
	place = int32(x.used)
	x.used++
	x.count++
	x.assign(place, item)
	x.NoteEdit()
	return place
}

// Remove empties the place of an item that is in the tree, and returns it.
func (x *Index) Remove(item int32) (place int32) {
	place = x.PlaceOf(item)
	x.items[place] = NoItem
	x.placePlus1[item] = 0
	x.count--
	x.NoteEdit()
	return place
}

func (x *Index) assign(place, item int32) {
	x.items[place] = item
	x.placePlus1[item] = place + 1
}

func (x *Index) placesUnderRoot() int { return Width << (widthBits * x.top) }

// LevelsStartingAt returns how many levels, from the leaves up, have a node whose first place is this one.
func (x *Index) LevelsStartingAt(place int32) int {
	return min(bits.TrailingZeros64(uint64(place))/widthBits, len(x.levels))
}

// MarkDirty notes that a box in a leaf has changed.
func (x *Index) MarkDirty(leaf int32) { x.levels[LeafLevel].markDirty(leaf) }

func (l *level) markDirty(node int32) {
	if !l.isDirty[node] {
		l.isDirty[node] = true
		l.dirtyNodes = append(l.dirtyNodes, node)
	}
}

// TakeDirty returns the nodes of a level whose boxes the caller must now write into their parents, and
// makes those parents dirty in their stead. A refit calls it for each level from the leaves up to the
// top, where it returns none. The list is good until a node of that level is next made dirty.
func (x *Index) TakeDirty(level int) []int32 {
	l := &x.levels[level]
	nodes := l.dirtyNodes
	l.dirtyNodes = nodes[:0]
	if level == x.top {
		l.isDirty[0] = false
		return nil
	}
	parents := &x.levels[level+1]
	for _, node := range nodes {
		l.isDirty[node] = false
		parents.markDirty(node >> widthBits)
	}
	return nodes
}
