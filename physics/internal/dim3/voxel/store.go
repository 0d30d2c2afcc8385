package voxel

import (
	"math/bits"
	"unsafe"

	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/pool"
)

// Store holds what follows from the tables of a world's grids, and is the only way to change those.
type Store struct {
	tables *Storage

	grids  []Cells // by grid
	gridOf []int32 // by shape, for those that have one

	summaries []summary // by chunk
	byGrid    constraint.Members
	// buckets is a hash table of the chunks by their grids and corners. Each has its first chunk plus 1, or 0.
	buckets []int32

	unchecked  bitset.Set // the chunks that are marked so
	unreported bitset.Set // the grids that are

	// These are the slots whose scratch has to be derived afresh. They are empty between restores.
	droppedChunks, droppedGrids bitset.Set
	// selected is the chunks that a running edit goes through, while it adds and frees others.
	selected []int32
}

// summary is what follows from one chunk.
type summary struct {
	grid      int32
	corner    Cell
	nextPlus1 int32 // in its bucket
	bounds    Box   // of its solid cells
	moments   moments
}

// BytesPerChunk is about how much scratch a [Store] and a [Splitter] reserve for each chunk, with the store of an audit.
const BytesPerChunk = int64(2*(unsafe.Sizeof(Cells{})+unsafe.Sizeof(summary{})+100) + unsafe.Sizeof(marks{}) + 12)

// NewStore returns the store of empty tables that have room for so many chunks, on so many shapes.
func NewStore(tables *Storage, chunks, shapes int) *Store {
	if chunks == 0 {
		shapes = 0
	}
	s := &Store{
		tables:        tables,
		grids:         make([]Cells, chunks),
		gridOf:        make([]int32, shapes),
		summaries:     make([]summary, chunks),
		byGrid:        constraint.NewMembers(chunks, chunks),
		buckets:       make([]int32, 2<<bits.Len(uint(chunks))),
		unchecked:     bitset.New(chunks),
		unreported:    bitset.New(chunks),
		droppedChunks: bitset.New(chunks),
		droppedGrids:  bitset.New(chunks),
		selected:      make([]int32, 0, chunks),
	}
	for grid := range s.grids {
		s.grids[grid] = Cells{store: s, grid: int32(grid)}
	}
	return s
}

// Of returns the cells of a shape that is a grid.
func (s *Store) Of(shape int32) *Cells { return &s.grids[s.gridOf[shape]] }

// Add stores a grid without cells, for which there is room.
func (s *Store) Add(row Grid) *Cells {
	grid := pool.Add(&s.tables.Grids, &s.tables.FreeGrids.Row, row)
	s.attachGrid(grid)
	return &s.grids[grid]
}

// Remove frees a shape's grid and its chunks.
func (s *Store) Remove(shape int32) {
	cells := s.Of(shape)
	for chunk := range s.byGrid.Of(cells.grid) {
		s.freeChunk(chunk)
	}
	cells.tighten()
	s.detachGrid(cells.grid)
	pool.Remove(&s.tables.Grids, &s.tables.FreeGrids.Row, cells.grid)
}

func (s *Store) attachGrid(grid int32) {
	row := s.tables.Grids.At(grid)
	s.grids[grid].Size = row.CellSize
	s.gridOf[row.Shape] = grid
	s.unreported.Put(grid, row.Unreported)
}

func (s *Store) detachGrid(grid int32) {
	s.grids[grid].Size = 0
	s.unreported.Remove(grid)
}

// EachUnreported visits the fragments that the game has not been told of, in slot order, and counts them as told.
func (s *Store) EachUnreported(visit func(*Cells)) {
	for grid := range s.unreported.All() {
		s.tables.Grids.Edit(grid).Unreported = false
		visit(&s.grids[grid])
	}
	s.unreported.Clear()
}

func (s *Store) bucketOf(grid int32, corner Cell) *int32 {
	const golden = 0x9e3779b97f4a7c15 // 2⁶⁴ over the golden ratio
	key := uint64(grid)<<48 ^ uint64(uint16(corner[0]))<<32 ^ uint64(uint16(corner[1]))<<16 ^ uint64(uint16(corner[2]))
	return &s.buckets[key*golden>>(65-bits.Len(uint(len(s.buckets))))]
}

// find returns a grid's chunk at a corner, or −1.
func (s *Store) find(grid int32, corner Cell) (chunk int32) {
	for chunk = *s.bucketOf(grid, corner) - 1; chunk >= 0; chunk = s.summaries[chunk].nextPlus1 - 1 {
		if sum := &s.summaries[chunk]; sum.grid == grid && sum.corner == corner {
			break
		}
	}
	return chunk
}

// attach derives a chunk's scratch from its row.
func (s *Store) attach(chunk int32) {
	row := s.tables.Chunks.At(chunk)
	bucket := s.bucketOf(row.Grid, row.Corner.Cell())
	s.summaries[chunk] = summary{grid: row.Grid, corner: row.Corner.Cell(), nextPlus1: *bucket}
	*bucket = chunk + 1
	s.byGrid.Add(row.Grid, chunk)
	s.grids[row.Grid].chunks++
	s.unchecked.Put(chunk, row.Unchecked)
	s.summarize(chunk, &row.Solid)
}

// detach undoes attach. It does not read the tables.
func (s *Store) detach(chunk int32) {
	s.summarize(chunk, &Bits{})
	sum := &s.summaries[chunk]
	link := s.bucketOf(sum.grid, sum.corner)
	for *link != chunk+1 {
		link = &s.summaries[*link-1].nextPlus1
	}
	*link = sum.nextPlus1
	s.byGrid.Remove(sum.grid, chunk)
	s.grids[sum.grid].chunks--
	s.unchecked.Remove(chunk)
}

// summarize follows a change of a chunk's cells. [Cells.tighten] must follow.
func (s *Store) summarize(chunk int32, solid *Bits) {
	sum := &s.summaries[chunk]
	cells := &s.grids[sum.grid]
	bounds := solid.bounds().moved(sum.corner)
	cells.followBounds(sum.bounds, bounds)
	sum.bounds = bounds
	cells.moments.add(&sum.moments, -1)
	sum.moments = momentsOf(solid, sum.corner)
	cells.moments.add(&sum.moments, 1)
}

// addChunk adds an empty chunk, for which there is room. The caller gives it cells.
func (s *Store) addChunk(grid int32, corner Cell) int32 {
	chunk := pool.Add(&s.tables.Chunks, &s.tables.FreeChunks.Row, Chunk{Grid: grid, Corner: corner.Stored()})
	s.attach(chunk)
	return chunk
}

func (s *Store) freeChunk(chunk int32) {
	s.detach(chunk)
	for word := range Words {
		s.freeStrip(chunk, word)
	}
	pool.Remove(&s.tables.Chunks, &s.tables.FreeChunks.Row, chunk)
}

// finishChunk follows a change of a chunk's cells, and frees it if it has none left.
func (s *Store) finishChunk(chunk int32) {
	s.summarize(chunk, &s.tables.Chunks.At(chunk).Solid)
	if s.summaries[chunk].moments.count == 0 {
		s.freeChunk(chunk)
	}
}

func (s *Store) setUnchecked(chunk int32, unchecked bool) {
	if s.unchecked.Has(chunk) != unchecked {
		s.tables.Chunks.Edit(chunk).Unchecked = unchecked
		s.unchecked.Put(chunk, unchecked)
	}
}
