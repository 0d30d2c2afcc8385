package voxel

// Cell is the x, y and z of a cell. It reaches from there to one more along each axis.
type Cell [3]int32

// Add returns the sum along each axis.
func (c Cell) Add(d Cell) Cell { return Cell{c[0] + d[0], c[1] + d[1], c[2] + d[2]} }

// Sub returns the difference along each axis.
func (c Cell) Sub(d Cell) Cell { return Cell{c[0] - d[0], c[1] - d[1], c[2] - d[2]} }

// corner returns the least cell of the chunk that holds c.
func (c Cell) corner() Cell { return Cell{c[0] &^ (Side - 1), c[1] &^ (Side - 1), c[2] &^ (Side - 1)} }

// Box returns the box of c alone.
func (c Cell) Box() Box { return Box{c, c.Add(Cell{1, 1, 1})} }

// StoredCell is a cell in a record.
type StoredCell struct{ X, Y, Z int16 }

// Stored returns the stored form of a cell that is in range.
func (c Cell) Stored() StoredCell { return StoredCell{int16(c[0]), int16(c[1]), int16(c[2])} }

// Cell undoes [Cell.Stored].
func (s StoredCell) Cell() Cell { return Cell{int32(s.X), int32(s.Y), int32(s.Z)} }

// Box is the cells from Min up to End along each axis, End itself left out.
type Box struct{ Min, End Cell }

// Everywhere is all the cells that a grid can have.
var Everywhere = Box{Cell{MinCell, MinCell, MinCell}, Cell{MaxCell + 1, MaxCell + 1, MaxCell + 1}}

// chunkAt returns the cells of the chunk with a corner.
func chunkAt(corner Cell) Box { return Box{corner, corner.Add(Cell{Side, Side, Side})} }

// Empty reports whether the box has no cell.
func (b Box) Empty() bool {
	return b.Min[0] >= b.End[0] || b.Min[1] >= b.End[1] || b.Min[2] >= b.End[2]
}

// Size returns how many cells the box spans along each axis.
func (b Box) Size() Cell { return b.End.Sub(b.Min) }

// Count returns how many cells a box has that is not empty.
func (b Box) Count() int64 {
	size := b.Size()
	return int64(size[0]) * int64(size[1]) * int64(size[2])
}

// Longest returns the most cells that the box spans along an axis.
func (b Box) Longest() int32 {
	size := b.Size()
	return max(size[0], size[1], size[2])
}

// Has reports whether a cell is in the box.
func (b Box) Has(c Cell) bool {
	return b.Min[0] <= c[0] && c[0] < b.End[0] && b.Min[1] <= c[1] && c[1] < b.End[1] && b.Min[2] <= c[2] && c[2] < b.End[2]
}

// Intersect returns the cells that are in both boxes.
func (b Box) Intersect(c Box) Box {
	return Box{
		Cell{max(b.Min[0], c.Min[0]), max(b.Min[1], c.Min[1]), max(b.Min[2], c.Min[2])},
		Cell{min(b.End[0], c.End[0]), min(b.End[1], c.End[1]), min(b.End[2], c.End[2])},
	}
}

// Union returns the smallest box that has the cells of both.
func (b Box) Union(c Box) Box {
	switch {
	case c.Empty():
		return b
	case b.Empty():
		return c
	}
	return Box{
		Cell{min(b.Min[0], c.Min[0]), min(b.Min[1], c.Min[1]), min(b.Min[2], c.Min[2])},
		Cell{max(b.End[0], c.End[0]), max(b.End[1], c.End[1]), max(b.End[2], c.End[2])},
	}
}

// Nearest returns the box's cell that is nearest to another.
func (b Box) Nearest(c Cell) Cell {
	for axis := range c {
		c[axis] = max(b.Min[axis], min(c[axis], b.End[axis]-1))
	}
	return c
}

func (b Box) moved(by Cell) Box { return Box{b.Min.Add(by), b.End.Add(by)} }

// from returns the box as it is seen from a corner.
func (b Box) from(corner Cell) Box { return Box{b.Min.Sub(corner), b.End.Sub(corner)} }

// withNeighbors returns the box with one more layer on each side.
func (b Box) withNeighbors() Box { return Box{b.Min.Sub(Cell{1, 1, 1}), b.End.Add(Cell{1, 1, 1})} }

// wholeChunks returns all the cells of the chunks that a box reaches into.
func (b Box) wholeChunks() Box {
	return Box{b.Min.corner(), b.End.Add(Cell{Side - 1, Side - 1, Side - 1}).corner()}
}

// chunkCount returns how many chunks a box that is not empty reaches into.
func (b Box) chunkCount() int64 { return b.wholeChunks().Count() / ChunkCells }

// eachCorner visits the corners of the chunks that a box reaches into.
func (b Box) eachCorner(visit func(corner Cell)) {
	first := b.Min.corner()
	for y := first[1]; y < b.End[1]; y += Side {
		for z := first[2]; z < b.End[2]; z += Side {
			for x := first[0]; x < b.End[0]; x += Side {
				visit(Cell{x, y, z})
			}
		}
	}
}
