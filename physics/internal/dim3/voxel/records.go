// Package voxel holds grids of cubic cells. It declares their tables, edits them, finds the pieces that an edit has cut
// loose, and describes the cells to collision as boxes and to a renderer as faces. It knows no body and no contact, so
// that package geom3d can use it.
//
// A grid is a sparse set of chunks. A chunk has a bit for each of its cells, and nearly all the work is done on those
// bits, a word at a time. Payloads are stored cell by cell only where the cells of a word differ.
package voxel

import (
	"math/bits"

	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// The limits of a grid. Within them, no cell is farther from its grid's origin than a shape may be from its body's.
const (
	MinCell     = -4096 // along each axis
	MaxCell     = 4095
	MinCellSize = 0.01 // m
	MaxCellSize = 10
)

// Storage is the tables of all the grids of a world. There is a strip for each word of each chunk, so strips never run out.
type Storage struct {
	FreeGrids  schema.Single[pool.FreeList] `part:"bodies"`
	FreeChunks schema.Single[pool.FreeList] `part:"bodies"`
	FreeStrips schema.Single[pool.FreeList] `part:"bodies"`
	Grids      schema.Table[Grid]           `kind:"grid" part:"bodies" rows:"Chunks"`
	Chunks     schema.Table[Chunk]          `kind:"chunk" part:"bodies" rows:"Chunks"`
	Strips     schema.Table[Strip]          `kind:"strip" part:"bodies" rows:"Chunks" times:"64"`
	// Fragments are those that the last step reported.
	Fragments schema.Table[Fragment] `kind:"fragment" part:"contacts" rows:"Chunks" events:"yes"`
}

// Settings is what the game chooses about a grid. Its fragments inherit them.
type Settings struct {
	CellSize float32 `range:"radius" unit:"m"`
	// A cell is an anchor if it is in the layer Ground or below, or if its payload has one of the AnchorBits.
	Ground      int16
	AnchorBits  uint16
	NoFragments bool
	_           [3]uint8
}

// Grid is what a shape of voxels has besides its chunks.
type Grid struct {
	pool.Slot
	Shape int32 `range:"index" ref:"shape,owner"`
	Settings
	Source pool.ID `ref:"shape"` // that a fragment broke from, which may be gone; zero for a grid that the game made
	// Unreported says that the next step is to tell the game of this fragment.
	Unreported bool
	_          [7]uint8
}

// IsFragment reports whether the engine made the grid.
func (g *Grid) IsFragment() bool { return g.Source != pool.ID{} }

// Chunk is a cube of cells, at least one of which is solid.
type Chunk struct {
	pool.Slot
	Grid   int32      `range:"index" ref:"grid,owner"`
	Corner StoredCell // its least cell, whose coordinates are multiples of [Side]
	// Unchecked says that some of its cells may have no support.
	Unchecked bool
	_         [5]uint8
	Solid     Bits
	// The solid cells of a word of Solid have their payloads in a strip, or else all have the one in Payloads.
	Strips   [Words]int32 `range:"index" ref:"strip,plus1"`
	Payloads [Words]uint16
}

// Strip is the payloads of the cells of one word of a chunk. That of an empty cell is 0.
type Strip struct {
	pool.Slot
	Chunk    int32 `range:"index" ref:"chunk,owner"`
	Word     uint8 `max:"63"`
	_        [3]uint8
	Payloads [wordCells]uint16
}

// Fragment says that some cells have become a body of their own. It carries what a game needs, because they may be gone
// when it is read.
type Fragment struct {
	Shape    pool.ID `ref:"shape"`
	Body     pool.ID `ref:"body"`
	Source   pool.ID `ref:"shape"`
	UserData uint64  // of the shape
	Cells    uint32
	Mass     float32 `range:"mass" unit:"kg"`
}

// payload returns that of the cell at a bit of a word, which is 0 if the cell is empty.
func (st *Storage) payload(c *Chunk, word, bit int) uint16 {
	switch {
	case c.Solid[word]>>bit&1 == 0:
		return 0
	case c.Strips[word] != 0:
		return st.Strips.At(c.Strips[word] - 1).Payloads[bit]
	}
	return c.Payloads[word]
}

// having returns those of some solid cells of a word whose payloads have any of some flags.
func (st *Storage) having(c *Chunk, word int, cells uint64, flags uint16) (found uint64) {
	switch {
	case flags == 0:
	case c.Strips[word] != 0:
		payloads := &st.Strips.At(c.Strips[word] - 1).Payloads
		for ; cells != 0; cells &= cells - 1 {
			if bit := bits.TrailingZeros64(cells); payloads[bit]&flags != 0 {
				found |= 1 << bit
			}
		}
	case c.Payloads[word]&flags != 0:
		found = cells
	}
	return found
}
