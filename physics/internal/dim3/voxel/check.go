package voxel

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
)

// Check verifies a grid's settings, whose cell size is finite and not negative.
func (s *Settings) Check() error {
	switch {
	case s.CellSize == 0:
		return fault.New(fault.ErrInvalid, "the cell size is not set")
	case s.CellSize < MinCellSize:
		return fault.New(fault.ErrLimit, "cell size %v is below the limit of %v", s.CellSize, MinCellSize)
	case s.CellSize > MaxCellSize:
		return fault.New(fault.ErrLimit, "cell size %v is above the limit of %v", s.CellSize, MaxCellSize)
	}
	return nil
}

// Audit makes a store that of other tables, whose fields are in range, and verifies their structure on the way.
// IsGrid says whether a slot holds a shape that needs a grid. The error names the table and the row.
func (s *Store) Audit(tables *Storage, isGrid func(shape int32) bool) error {
	s.forget()
	s.tables = tables
	for _, table := range [...]struct {
		name string
		err  error
	}{
		{"Grids", pool.Check(tables.Grids.Rows, &tables.FreeGrids.Row)},
		{"Chunks", pool.Check(tables.Chunks.Rows, &tables.FreeChunks.Row)},
		{"Strips", pool.Check(tables.Strips.Rows, &tables.FreeStrips.Row)},
	} {
		if table.err != nil {
			return fault.Malformed(table.name, table.err)
		}
	}
	if err := eachLive("Grids", tables.Grids.Rows, func(grid int32) error { return s.auditGrid(grid, isGrid) }); err != nil {
		return err
	}
	if err := eachLive("Chunks", tables.Chunks.Rows, s.auditChunk); err != nil {
		return err
	}
	return eachLive("Strips", tables.Strips.Rows, s.auditStrip)
}

// forget empties the store of an audit, at the cost of what it holds. Between audits it lists its chunks as selected, and
// its grids as dropped.
func (s *Store) forget() {
	for _, chunk := range s.selected {
		s.detach(chunk)
	}
	s.selected = s.selected[:0]
	for grid := range s.droppedGrids.All() {
		s.grids[grid].tighten()
		s.detachGrid(grid)
	}
	s.droppedGrids.Clear()
}

func eachLive[T pool.Record](table string, rows []T, check func(slot int32) error) error {
	for slot := range int32(len(rows)) {
		if !pool.LiveAt(rows, slot) {
			continue
		}
		if err := check(slot); err != nil {
			return fault.Malformed(fmt.Sprintf("%s[%d]", table, slot), err)
		}
	}
	return nil
}

// Has reports whether a shape has a grid.
func (s *Store) Has(shape int32) bool {
	return int(shape) < len(s.gridOf) && s.Of(shape).Size != 0 && s.Of(shape).Row().Shape == shape
}

func (s *Store) auditGrid(grid int32, isGrid func(shape int32) bool) error {
	row := s.tables.Grids.At(grid)
	switch err := row.Check(); {
	case err != nil:
		return err
	case !isGrid(row.Shape):
		return fmt.Errorf("its shape, %d, is not one of voxels", row.Shape)
	case s.Has(row.Shape):
		return fmt.Errorf("its shape, %d, has another grid", row.Shape)
	case row.Unreported && !row.IsFragment():
		return errors.New("it is to be reported, and is no fragment")
	}
	s.attachGrid(grid)
	s.droppedGrids.Add(grid)
	return nil
}

func (s *Store) auditChunk(chunk int32) error {
	row := s.tables.Chunks.At(chunk)
	corner := row.Corner.Cell()
	switch {
	case !pool.LiveAt(s.tables.Grids.Rows, row.Grid):
		return fmt.Errorf("its grid, %d, is not live", row.Grid)
	case corner != corner.corner() || !Everywhere.Has(corner):
		return fmt.Errorf("no chunk can have its corner, %v", corner)
	case s.find(row.Grid, corner) >= 0:
		return fmt.Errorf("its grid has another chunk at %v", corner)
	case row.Solid == Bits{}:
		return errors.New("it has no solid cell")
	}
	for word, strip := range &row.Strips {
		needsPayload := strip == 0 && row.Solid[word] != 0
		if (row.Payloads[word] != 0) != needsPayload {
			return fmt.Errorf("word %d has the payload %d, which does not suit its cells", word, row.Payloads[word])
		}
		if strip != 0 && !s.isStripOf(strip-1, chunk, word) {
			return fmt.Errorf("word %d has strip %d, which is not its own", word, strip-1)
		}
	}
	s.attach(chunk)
	s.selected = append(s.selected, chunk)
	return nil
}

func (s *Store) isStripOf(strip, chunk int32, word int) bool {
	rows := s.tables.Strips.Rows
	return pool.LiveAt(rows, strip) && rows[strip].Chunk == chunk && int(rows[strip].Word) == word
}

func (s *Store) auditStrip(strip int32) error {
	row := s.tables.Strips.At(strip)
	if !pool.LiveAt(s.tables.Chunks.Rows, row.Chunk) || s.tables.Chunks.At(row.Chunk).Strips[row.Word] != strip+1 {
		return fmt.Errorf("its chunk, %d, does not use it", row.Chunk)
	}
	var solid uint64
	for bit, payload := range &row.Payloads {
		solid |= uint64(min(payload, 1)) << bit
	}
	if solid == 0 || solid != s.tables.Chunks.At(row.Chunk).Solid[row.Word] {
		return errors.New("the cells that have payloads are not those that are solid")
	}
	return nil
}
