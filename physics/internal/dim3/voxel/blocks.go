package voxel

import "math/bits"

// This file covers the solid cells of a region with boxes, for collision. They are found afresh for each question, so
// an edit has nothing to keep up to date. Each is grown as far as it will go, through the others too. A floor is then
// one box, with no seam for a body to catch on.

// Block is a box of solid cells.
type Block struct {
	Box
	// Covered has a bit for each side that has only solid cells beyond it: see [Facing].
	Covered uint8
}

// AllCovered is the sides of a block that is buried.
const AllCovered = 1<<6 - 1

// Facing returns the bit of the side of a box that looks along an axis, or against it.
func Facing(axis int, along bool) uint8 {
	if along {
		return 1 << (2 * axis)
	}
	return 2 << (2 * axis)
}

// windowSide is how many cells a window has along each axis, with the layer of neighbors on each side.
const windowSide = Side + 2

// window is a copy of the cells of a box that is no larger than a chunk, and of their neighbors. Its own coordinates
// start at the least neighbor.
type window struct {
	origin Cell
	size   Cell                           // of the box, whose cells run from 1 to this
	rows   [windowSide][windowSide]uint32 // by y and z, a bit for each x
}

// load fills an empty window.
func (w *window) load(c *Cells, box Box) {
	padded := box.withNeighbors()
	w.origin = padded.Min
	w.size = box.Size()
	c.eachChunk(padded, func(chunk int32, part Box) {
		row := c.store.tables.Chunks.At(chunk)
		// The chunk may begin before the window, so its rows go up by a chunk too far, and back.
		shift := uint32(int32(row.Corner.X) - w.origin[0] + Side)
		wanted := run(0, w.size[0]+2)
		for y := part.Min[1]; y < part.End[1]; y++ {
			layer := &w.rows[y-w.origin[1]]
			for z := part.Min[2]; z < part.End[2]; z++ {
				layer[z-w.origin[2]] |= uint32(uint64(row.Solid.row(y, z))<<(shift%64)>>Side) & wanted
			}
		}
	})
}

// common returns the bits that all of some rows have.
func (w *window) common(firstY, endY, firstZ, endZ int32) uint32 {
	all := ^uint32(0)
	for y := firstY; y < endY; y++ {
		for _, row := range w.rows[y][firstZ:endZ] {
			all &= row
		}
	}
	return all
}

// growFrom returns the box that a solid cell grows to, along x, then z, then y.
func (w *window) growFrom(x, y, z int32) Box {
	row := w.rows[y][z] & run(1, w.size[0]+1)
	box := Box{
		Cell{int32(bits.Len32(^row & run(0, x))), y, z},
		Cell{x + int32(bits.TrailingZeros32(^(row >> x))), y + 1, z + 1},
	}
	span := run(box.Min[0], box.End[0])
	for box.End[2] <= w.size[2] && w.rows[y][box.End[2]]&span == span {
		box.End[2]++
	}
	for box.Min[2] > 1 && w.rows[y][box.Min[2]-1]&span == span {
		box.Min[2]--
	}
	for box.End[1] <= w.size[1] && w.common(box.End[1], box.End[1]+1, box.Min[2], box.End[2])&span == span {
		box.End[1]++
	}
	for box.Min[1] > 1 && w.common(box.Min[1]-1, box.Min[1], box.Min[2], box.End[2])&span == span {
		box.Min[1]--
	}
	return box
}

// coveredSides returns the sides of a box that have only solid cells beyond them.
func (w *window) coveredSides(b Box) (covered uint8) {
	span := run(b.Min[0], b.End[0])
	inside := w.common(b.Min[1], b.End[1], b.Min[2], b.End[2])
	for side, isCovered := range [...]bool{
		inside>>b.End[0]&1 != 0,
		inside>>(b.Min[0]-1)&1 != 0,
		w.common(b.End[1], b.End[1]+1, b.Min[2], b.End[2])&span == span,
		w.common(b.Min[1]-1, b.Min[1], b.Min[2], b.End[2])&span == span,
		w.common(b.Min[1], b.End[1], b.End[2], b.End[2]+1)&span == span,
		w.common(b.Min[1], b.End[1], b.Min[2]-1, b.Min[2])&span == span,
	} {
		if isCovered {
			covered |= 1 << side
		}
	}
	return covered
}

// erase takes a box out of the window.
func (w *window) erase(box Box) {
	span := run(box.Min[0], box.End[0])
	for y := box.Min[1]; y < box.End[1]; y++ {
		for z := box.Min[2]; z < box.End[2]; z++ {
			w.rows[y][z] &^= span
		}
	}
}

// drain visits a cell that is left in the window for as long as there is one. Visit must erase that cell.
func (w *window) drain(visit func(x, y, z int32)) {
	inner := run(1, w.size[0]+1)
	for y := int32(1); y <= w.size[1]; y++ {
		for z := int32(1); z <= w.size[2]; z++ {
			for w.rows[y][z]&inner != 0 {
				visit(int32(bits.TrailingZeros32(w.rows[y][z]&inner)), y, z)
			}
		}
	}
}

// EachWindow visits boxes no larger than a chunk that hold the solid cells of a region, each cell once. A region that
// small is one window, wherever the chunks meet.
func (c *Cells) EachWindow(region Box, visit func(window Box)) {
	region = region.Intersect(c.Bounds)
	switch {
	case region.Empty():
	case region.Longest() <= Side:
		visit(region)
	default:
		c.eachChunk(region, func(_ int32, part Box) { visit(part) })
	}
}

// EachBlockOf covers the solid cells of a window with blocks, which may overlap.
func (c *Cells) EachBlockOf(box Box, visit func(Block)) {
	var solid window
	solid.load(c, box)
	left := solid
	left.drain(func(x, y, z int32) {
		grown := solid.growFrom(x, y, z)
		left.erase(grown)
		visit(Block{grown.moved(solid.origin), solid.coveredSides(grown)})
	})
}

// EachBlock covers the solid cells of a region with blocks that lie within it. They may overlap.
func (c *Cells) EachBlock(region Box, visit func(Block)) {
	c.EachWindow(region, func(window Box) { c.EachBlockOf(window, visit) })
}

// EachPart cuts all the solid cells into boxes that do not overlap.
func (c *Cells) EachPart(visit func(Box)) {
	c.EachWindow(Everywhere, func(box Box) {
		var left window
		left.load(c, box)
		left.drain(func(x, y, z int32) {
			grown := left.growFrom(x, y, z)
			left.erase(grown)
			visit(grown.moved(left.origin))
		})
	})
}
