package voxel

// Cells is the cells of one grid. Its methods that only read allocate nothing, and any number may run at once.
type Cells struct {
	store *Store
	grid  int32

	Size   float32 // of a cell, in m
	Bounds Box     // the smallest box around the solid cells, or the zero value
	// loose says that Bounds may be too large, which it never is between edits.
	loose   bool
	chunks  int
	moments moments
}

// Row returns the grid's record, to be read only.
func (c *Cells) Row() *Grid { return c.store.tables.Grids.At(c.grid) }

// Count returns how many cells are solid.
func (c *Cells) Count() int64 { return c.moments.count }

// ChunkCount returns how many chunks the grid has.
func (c *Cells) ChunkCount() int { return c.chunks }

// followBounds follows a change of the bounds of one chunk. All the chunks have to be gone through only if this one has
// drawn back from a side of the grid's.
func (c *Cells) followBounds(old, next Box) {
	for axis := 0; axis < 3 && !old.Empty(); axis++ {
		leftLow := old.Min[axis] == c.Bounds.Min[axis] && (next.Empty() || next.Min[axis] > old.Min[axis])
		leftHigh := old.End[axis] == c.Bounds.End[axis] && (next.Empty() || next.End[axis] < old.End[axis])
		c.loose = c.loose || leftLow || leftHigh
	}
	c.Bounds = c.Bounds.Union(next)
}

// tighten ends each change of the grid's chunks.
func (c *Cells) tighten() {
	if !c.loose {
		return
	}
	c.loose = false
	c.Bounds = Box{}
	for chunk := range c.store.byGrid.Of(c.grid) {
		c.Bounds = c.Bounds.Union(c.store.summaries[chunk].bounds)
	}
}

// chunkOf returns the chunk that holds a cell, or nil.
func (c *Cells) chunkOf(cell Cell) *Chunk {
	chunk := c.store.find(c.grid, cell.corner())
	if chunk < 0 {
		return nil
	}
	return c.store.tables.Chunks.At(chunk)
}

// Payload returns that of a cell, which is 0 if it is empty.
func (c *Cells) Payload(cell Cell) uint16 {
	chunk := c.chunkOf(cell)
	if chunk == nil {
		return 0
	}
	word, bit := placeOf(cell)
	return c.store.tables.payload(chunk, word, bit)
}

// eachChunk visits the chunks that may have solid cells in a region, with the part of the region where they may. It looks
// up each place or goes through the grid's list, whichever is shorter, so the order follows from the tables alone.
func (c *Cells) eachChunk(region Box, visit func(chunk int32, part Box)) {
	s := c.store
	region = region.Intersect(c.Bounds)
	try := func(chunk int32) {
		if part := s.summaries[chunk].bounds.Intersect(region); !part.Empty() {
			visit(chunk, part)
		}
	}
	switch {
	case region.Empty():
	case region.chunkCount() >= int64(c.chunks):
		for chunk := range s.byGrid.Of(c.grid) {
			try(chunk)
		}
	default:
		region.eachCorner(func(corner Cell) {
			if chunk := s.find(c.grid, corner); chunk >= 0 {
				try(chunk)
			}
		})
	}
}

// Any reports whether a region has a solid cell.
func (c *Cells) Any(region Box) (found bool) {
	c.eachChunk(region, func(chunk int32, part Box) {
		row := c.store.tables.Chunks.At(chunk)
		found = found || row.Solid.anyIn(part.from(row.Corner.Cell()))
	})
	return found
}
