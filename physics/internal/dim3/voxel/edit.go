package voxel

import (
	"encoding/binary"
	"math"
)

// Each edit returns a box around the cells whose being solid or anchors it may have changed, which is empty if there
// are none. It marks the chunks in and beside that box, for a [Splitter] to check their support.

// ChunksToFill returns how many more chunks [Cells.Fill] needs for a box.
func (c *Cells) ChunksToFill(box Box) int {
	missing := int(box.chunkCount())
	c.eachChunk(box.wholeChunks(), func(int32, Box) { missing-- })
	return missing
}

// Fill gives a payload other than 0 to the cells of a box. There must be room for its chunks.
func (c *Cells) Fill(box Box, payload uint16) (edited Box) {
	before := c.Count()
	box.eachCorner(func(corner Cell) {
		var selection Bits
		selection.addBox(box.Intersect(chunkAt(corner)).from(corner))
		chunk := c.findOrAdd(corner)
		for word, cells := range &selection {
			if cells != 0 {
				c.store.put(chunk, word, cells, payload)
			}
		}
		c.store.finishChunk(chunk)
	})
	if onlyRepainted := c.Count() == before && c.Row().AnchorBits == 0; onlyRepainted {
		return Box{}
	}
	return c.finishEdit(box)
}

func (c *Cells) findOrAdd(corner Cell) int32 {
	if chunk := c.store.find(c.grid, corner); chunk >= 0 {
		return chunk
	}
	return c.store.addChunk(c.grid, corner)
}

// Clear empties the cells of a box.
func (c *Cells) Clear(box Box) (edited Box) {
	for _, chunk := range c.selectChunks(box) {
		corner := c.store.summaries[chunk].corner
		var selection Bits
		selection.addBox(box.Intersect(chunkAt(corner)).from(corner))
		edited = edited.Union(c.eraseFrom(chunk, &selection, 0))
	}
	return c.finishEdit(edited)
}

// Ball is a place and a radius in a grid's frame, with a cell's side as the unit.
type Ball struct {
	Center [3]float64
	Radius float64
}

// Floor returns the coordinate of the cell that holds a place, or of one that is just out of range.
func Floor(x float64) int32 { return int32(math.Floor(max(MinCell-1, min(x, MaxCell+1)))) }

func (b *Ball) box() (box Box) {
	for axis, center := range b.Center {
		box.Min[axis] = Floor(center - b.Radius)
		box.End[axis] = Floor(center+b.Radius) + 1
	}
	return box
}

// holdsMiddleOf reports whether the middle of a box is in the ball.
func (b *Ball) holdsMiddleOf(box Box) bool {
	var squared float64
	for axis, center := range b.Center {
		along := float64(0.5*float64(box.Min[axis]+box.End[axis])) - center
		squared += float64(along * along)
	}
	return squared <= float64(b.Radius*b.Radius)
}

// cellsIn adds to a set those cells of a box within a chunk whose centers are in the ball.
func (b *Ball) cellsIn(box Box, set *Bits) {
	corner := box.Min.corner()
	for y := box.Min[1]; y < box.End[1]; y++ {
		for z := box.Min[2]; z < box.End[2]; z++ {
			dy, dz := float64(y)+0.5-b.Center[1], float64(z)+0.5-b.Center[2]
			room := float64(b.Radius*b.Radius) - float64(dy*dy) - float64(dz*dz)
			if room < 0 {
				continue
			}
			half := math.Sqrt(room)
			first := max(Floor(math.Ceil(b.Center[0]-half-0.5)), box.Min[0])
			end := min(Floor(b.Center[0]+half-0.5)+1, box.End[0])
			if first < end {
				set.addRow(y, z, run(first-corner[0], end-corner[0]))
			}
		}
	}
}

// Carve empties the cells whose centers are in a ball, but for those whose payloads have any of the spared bits.
func (c *Cells) Carve(ball *Ball, spared uint16) (edited Box) {
	box := ball.box()
	for _, chunk := range c.selectChunks(box) {
		var selection Bits
		ball.cellsIn(box.Intersect(c.store.summaries[chunk].bounds), &selection)
		edited = edited.Union(c.eraseFrom(chunk, &selection, spared))
	}
	return c.finishEdit(edited)
}

// selectChunks lists the chunks that may have solid cells in a region. The list lasts until the next is made.
func (c *Cells) selectChunks(region Box) []int32 {
	s := c.store
	s.selected = s.selected[:0]
	c.eachChunk(region, func(chunk int32, _ Box) { s.selected = append(s.selected, chunk) })
	return s.selected
}

// narrow leaves in a selection only a chunk's solid cells whose payloads have none of the spared bits.
func (s *Store) narrow(selection *Bits, chunk int32, spared uint16) {
	row := s.tables.Chunks.At(chunk)
	for word := range selection {
		selection[word] &= row.Solid[word]
		selection[word] &^= s.tables.having(row, word, selection[word], spared)
	}
}

func (c *Cells) eraseFrom(chunk int32, selection *Bits, spared uint16) (edited Box) {
	s := c.store
	s.narrow(selection, chunk, spared)
	edited = selection.bounds().moved(s.summaries[chunk].corner)
	if edited.Empty() {
		return Box{}
	}
	for word, cells := range selection {
		if cells != 0 {
			s.erase(chunk, word, cells)
		}
	}
	s.finishChunk(chunk)
	return edited
}

// Image is the payloads of all the cells of a box. They run along x, then z, then y, as two little-endian bytes each.
type Image struct {
	Box   Box
	Bytes []byte
}

// eachCell visits the cells of a part of the image.
func (m *Image) eachCell(part Box, visit func(cell Cell, payload uint16)) {
	size := m.Box.Size()
	for y := part.Min[1]; y < part.End[1]; y++ {
		for z := part.Min[2]; z < part.End[2]; z++ {
			row := m.Bytes[2*(int(y-m.Box.Min[1])*int(size[2])+int(z-m.Box.Min[2]))*int(size[0]):]
			for x := part.Min[0]; x < part.End[0]; x++ {
				visit(Cell{x, y, z}, binary.LittleEndian.Uint16(row[2*(x-m.Box.Min[0]):]))
			}
		}
	}
}

func (m *Image) hasSolid(corner Cell) bool {
	var all uint16
	m.eachCell(m.Box.Intersect(chunkAt(corner)), func(_ Cell, payload uint16) { all |= payload })
	return all != 0
}

// ChunksToWrite returns how many more chunks [Cells.Write] needs for an image.
func (c *Cells) ChunksToWrite(image *Image) (missing int) {
	image.Box.eachCorner(func(corner Cell) {
		if c.chunkOf(corner) == nil && image.hasSolid(corner) {
			missing++
		}
	})
	return missing
}

// Write gives each cell of an image's box its payload. There must be room for its chunks.
func (c *Cells) Write(image *Image) (edited Box) {
	image.Box.eachCorner(func(corner Cell) {
		if c.chunkOf(corner) != nil || image.hasSolid(corner) {
			c.writeChunk(image, corner)
		}
	})
	return c.finishEdit(image.Box)
}

func (c *Cells) writeChunk(image *Image, corner Cell) {
	var solid, empty Bits
	var payloads [Words][wordCells]uint16
	image.eachCell(image.Box.Intersect(chunkAt(corner)), func(cell Cell, payload uint16) {
		word, bit := placeOf(cell)
		payloads[word][bit] = payload
		if payload == 0 {
			empty[word] |= 1 << bit
		} else {
			solid[word] |= 1 << bit
		}
	})
	chunk := c.findOrAdd(corner)
	for word := range Words {
		if empty[word] != 0 {
			c.store.erase(chunk, word, empty[word])
		}
		if solid[word] != 0 {
			c.store.putEach(chunk, word, solid[word], &payloads[word])
		}
	}
	c.store.finishChunk(chunk)
}

func (c *Cells) finishEdit(edited Box) Box {
	c.tighten()
	if !edited.Empty() && !c.Row().NoFragments {
		c.eachChunk(edited.withNeighbors(), func(chunk int32, _ Box) { c.store.setUnchecked(chunk, true) })
	}
	return edited
}
