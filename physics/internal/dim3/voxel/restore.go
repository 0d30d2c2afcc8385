package voxel

import (
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// A restore first shows the store the rows that it is about to replace. The Drop methods do not read the tables, which
// are half replaced meanwhile. No scratch follows from a strip.

// DropGrids is given the old and the next rows from a first slot on.
func (s *Store) DropGrids(first int32, old, next []Grid) {
	eachChanged(first, old, next, func(grid int32, _ bool) {
		s.detachGrid(grid)
		s.droppedGrids.Add(grid)
	})
}

// DropChunks is [Store.DropGrids] for chunks.
func (s *Store) DropChunks(first int32, old, next []Chunk) {
	eachChanged(first, old, next, func(chunk int32, wasLive bool) {
		if wasLive {
			s.droppedGrids.Add(s.summaries[chunk].grid)
			s.detach(chunk)
		}
		s.droppedChunks.Add(chunk)
	})
}

func eachChanged[T pool.Record](first int32, old, next []T, visit func(slot int32, wasLive bool)) {
	for i := range int32(max(len(old), len(next))) {
		if inBoth := int(i) < min(len(old), len(next)); !inBoth || !schema.SameBits(&old[i], &next[i]) {
			visit(first+i, pool.LiveAt(old, i))
		}
	}
}

// Rebuild ends a restore, once the new tables are in place. It visits the shapes whose cells have changed.
func (s *Store) Rebuild(changed func(shape int32)) {
	for chunk := range s.droppedChunks.All() {
		if pool.LiveAt(s.tables.Chunks.Rows, chunk) {
			s.attach(chunk)
			s.droppedGrids.Add(s.summaries[chunk].grid)
		}
	}
	s.droppedChunks.Clear()
	for grid := range s.droppedGrids.All() {
		s.grids[grid].tighten()
		if pool.LiveAt(s.tables.Grids.Rows, grid) {
			s.attachGrid(grid)
			changed(s.tables.Grids.At(grid).Shape)
		}
	}
	s.droppedGrids.Clear()
}
