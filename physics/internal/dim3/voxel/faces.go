package voxel

import (
	"github.com/zeebo/xxh3"

	"github.com/retrace/retrace/physics/internal/core/schema"
)

// This file describes the surface of a chunk, for drawing. No step reads any of it.

// Face is a rectangle of the sides of solid cells that have one payload, and empty cells beyond them.
type Face struct {
	Cells   Box // one cell thick across the axis
	Axis    int
	Along   bool // it looks along the axis, and not against it
	Payload uint16
	// Creases has the [Facing] of each of its edges where the surface folds all the way along.
	Creases uint8
}

// EachCorner visits the corners of the grid's chunks, in slot order, until visit returns false.
func (c *Cells) EachCorner(visit func(corner Cell) bool) {
	for chunk := range c.store.byGrid.Of(c.grid) {
		if !visit(c.store.summaries[chunk].corner) {
			return
		}
	}
}

// Look returns a hash of all that the faces of the chunk at a corner follow from, but for the corner itself.
func (c *Cells) Look(corner Cell) uint64 {
	chunk := c.chunkOf(corner)
	if chunk == nil {
		return 0
	}
	var w window
	w.load(c, chunkAt(corner))
	var payloads [Words]uint64
	for word, strip := range &chunk.Strips {
		payloads[word] = uint64(chunk.Payloads[word])
		if strip != 0 {
			payloads[word] = xxh3.Hash(schema.BytesOf(&c.store.tables.Strips.At(strip - 1).Payloads))
		}
	}
	return xxh3.HashSeed(schema.BytesOf(&payloads), xxh3.Hash(schema.BytesOf(&w.rows)))
}

// mesher merges the open sides of a chunk's cells into rectangles, a slice of the chunk at a time.
type mesher struct {
	window
	tables *Storage
	chunk  *Chunk

	// These describe the slice at hand. It lies across an axis, and u and v are the other two.
	axis, u, v int
	outward    Cell
	depth      int32
	open       [Side][Side]uint16 // by v and u, the payload of each cell whose side is open and in no face yet
}

// EachFace visits the faces of the chunk at a corner, until visit returns false. Their cells are counted from the corner.
func (c *Cells) EachFace(corner Cell, visit func(Face) bool) {
	m := mesher{tables: c.store.tables, chunk: c.chunkOf(corner)}
	if m.chunk == nil {
		return
	}
	m.load(c, chunkAt(corner))
	bounds := m.chunk.Solid.bounds()
	for side := range 6 {
		m.axis, m.u, m.v = side/2, (side/2+1)%3, (side/2+2)%3
		m.outward = Cell{}
		m.outward[m.axis] = int32(1 - side%2*2)
		for m.depth = bounds.Min[m.axis]; m.depth < bounds.End[m.axis]; m.depth++ {
			if !m.mergeSlice(bounds, visit) {
				return
			}
		}
	}
}

func (m *mesher) cellAt(u, v int32) (cell Cell) {
	cell[m.axis], cell[m.u], cell[m.v] = m.depth, u, v
	return cell
}

// isSolid takes a cell of the chunk, or a neighbor.
func (m *mesher) isSolid(c Cell) bool { return m.rows[c[1]+1][c[2]+1]>>(c[0]+1)&1 != 0 }

func (m *mesher) isOpen(u, v int32) bool {
	cell := m.cellAt(u, v)
	return m.isSolid(cell) && !m.isSolid(cell.Add(m.outward))
}

func (m *mesher) mergeSlice(bounds Box, visit func(Face) bool) (more bool) {
	for v := bounds.Min[m.v]; v < bounds.End[m.v]; v++ {
		for u := bounds.Min[m.u]; u < bounds.End[m.u]; u++ {
			if m.isOpen(u, v) {
				word, bit := placeOf(m.cellAt(u, v))
				m.open[v][u] = m.tables.payload(m.chunk, word, bit)
			}
		}
	}
	for v := bounds.Min[m.v]; v < bounds.End[m.v]; v++ {
		for u := bounds.Min[m.u]; u < bounds.End[m.u]; u++ {
			if m.open[v][u] != 0 && !visit(m.takeFace(u, v)) {
				return false
			}
		}
	}
	return true
}

// takeFace returns the face that grows from an open side, along u and then v.
func (m *mesher) takeFace(u, v int32) Face {
	payload := m.open[v][u]
	endU, endV := u+1, v
	for endU < Side && m.open[v][endU] == payload {
		endU++
	}
	for ; endV < Side && allAre(m.open[endV][u:endU], payload); endV++ {
		clear(m.open[endV][u:endU])
	}
	face := Face{
		Cells: m.cellAt(u, v).Box().Union(m.cellAt(endU-1, endV-1).Box()),
		Axis:  m.axis, Along: m.outward[m.axis] > 0, Payload: payload,
		Creases: Facing(m.u, false) | Facing(m.u, true) | Facing(m.v, false) | Facing(m.v, true),
	}
	carriesOn := func(u, v int32, edge uint8) {
		if m.isOpen(u, v) {
			face.Creases &^= edge
		}
	}
	for along := u; along < endU; along++ {
		carriesOn(along, v-1, Facing(m.v, false))
		carriesOn(along, endV, Facing(m.v, true))
	}
	for along := v; along < endV; along++ {
		carriesOn(u-1, along, Facing(m.u, false))
		carriesOn(endU, along, Facing(m.u, true))
	}
	return face
}

func allAre(payloads []uint16, wanted uint16) bool {
	for _, payload := range payloads {
		if payload != wanted {
			return false
		}
	}
	return true
}
