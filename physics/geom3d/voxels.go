package geom3d

import (
	"iter"

	"github.com/retrace/retrace/physics/internal/dim3/posed"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

const (
	// ChunkSide is how many cells a [Chunk] has along each axis: 16.
	ChunkSide = voxel.Side
	// MinCell is the least coordinate of a [Cell]: −4,096.
	MinCell = voxel.MinCell
	// MaxCell is the greatest: 4,095.
	MaxCell = voxel.MaxCell
	// MinVoxelSize is the least side of a cell: 0.01 m.
	MinVoxelSize = voxel.MinCellSize
	// MaxVoxelSize is the greatest: 10 m.
	MaxVoxelSize = voxel.MaxCellSize
)

// Cell is a place in a grid of voxels. In the grid's own frame, it reaches from its coordinates times the cell size
// to one cell size more along each axis.
type Cell struct{ X, Y, Z int }

// Add returns the sum along each axis.
func (c Cell) Add(d Cell) Cell { return Cell{c.X + d.X, c.Y + d.Y, c.Z + d.Z} }

func publicCell(c voxel.Cell) Cell { return Cell{int(c[0]), int(c[1]), int(c[2])} }

func (c Cell) inRange() bool { return min(c.X, c.Y, c.Z) >= MinCell && max(c.X, c.Y, c.Z) <= MaxCell }

// Voxels shows the cells of a shape that a world's CreateVoxels has made, or of a fragment. Unlike the other shapes, it is
// no copy: it reads the world, so ask the shape for it again once that has changed. The zero value has no cells.
//
// Its cells are in its own frame, which [Voxels.Offset] and [Voxels.Rotation] place in the body's.
type Voxels posed.Shape[voxel.Cells]

func (Voxels) isShape() {}

func (v Voxels) shape() posed.Shape[voxel.Cells] { return posed.Shape[voxel.Cells](v) }

// noCells is what the zero Voxels reads.
var noCells voxel.Cells

func (v Voxels) cells() *voxel.Cells {
	if cells := v.shape().Data(); cells != nil {
		return cells
	}
	return &noCells
}

// Offset returns where the grid's own origin is in its body's frame.
func (v Voxels) Offset() Vec { return offsetOf(v.shape()) }

// Rotation returns how the grid is turned in its body's frame.
func (v Voxels) Rotation() Quat { return rotationOf(v.shape()) }

// CellSize returns the side of a cell, in meters.
func (v Voxels) CellSize() float32 { return v.cells().Size }

// Count returns how many cells are solid.
func (v Voxels) Count() int { return int(v.cells().Count()) }

// Span returns the least and the greatest corner of the smallest box that has all the solid cells, or false if there is none.
func (v Voxels) Span() (from, to Cell, ok bool) {
	if v.Count() == 0 {
		return Cell{}, Cell{}, false
	}
	bounds := v.cells().Bounds
	return publicCell(bounds.Min), publicCell(bounds.End).Add(Cell{-1, -1, -1}), true
}

// Payload returns that of a cell, which is 0 if it is empty.
func (v Voxels) Payload(c Cell) uint16 {
	if v.Count() == 0 || !c.inRange() {
		return 0
	}
	return v.cells().Payload(voxel.Cell{int32(c.X), int32(c.Y), int32(c.Z)})
}

// Chunks visits the chunks that have solid cells. The loop must not change the world.
func (v Voxels) Chunks() iter.Seq[Chunk] {
	return func(yield func(Chunk) bool) {
		if cells := v.cells(); cells.Count() > 0 {
			cells.EachCorner(func(corner voxel.Cell) bool { return yield(Chunk{cells, corner}) })
		}
	}
}

// Chunk is a cube of [ChunkSide] cells a side, as [Voxels.Chunks] gives it. It suits being one model of a renderer.
type Chunk struct {
	cells  *voxel.Cells
	corner voxel.Cell
}

// Corner returns the chunk's least cell.
func (c Chunk) Corner() Cell { return publicCell(c.corner) }

// Key returns a hash of all that the chunk's faces follow from. So a renderer can keep its models by their keys, and they stay
// right through edits, splits and restores. Keys may differ between machines.
func (c Chunk) Key() uint64 {
	if c.cells == nil {
		return 0
	}
	return c.cells.Look(c.corner)
}

// Face is a rectangle of the surface of a [Chunk], whose cells all have one payload.
type Face struct {
	// Corners are counter-clockwise from outside. They are counted in cells from the chunk's corner, from 0 to [ChunkSide].
	Corners [4]Cell
	Normal  Vec
	Payload uint16
	// Creases is true for the edge from a corner to the next if the surface folds all along it.
	Creases [4]bool
}

// Faces visits the sides of the chunk's solid cells that have empty cells beyond them, merged into rectangles.
func (c Chunk) Faces() iter.Seq[Face] {
	return func(yield func(Face) bool) {
		if c.cells != nil {
			c.cells.EachFace(c.corner, func(f voxel.Face) bool { return yield(publicFace(&f)) })
		}
	}
}

func publicFace(f *voxel.Face) Face {
	// Going along u and then v runs counter-clockwise, as seen from the side that the face looks to.
	u, v := (f.Axis+1)%3, (f.Axis+2)%3
	first := f.Cells.Min
	var normal [3]float32
	if f.Along {
		first[f.Axis] = f.Cells.End[f.Axis]
		normal[f.Axis] = 1
	} else {
		u, v = v, u
		normal[f.Axis] = -1
	}
	corners := [4]voxel.Cell{first, first, first, first}
	corners[1][u], corners[2][u] = f.Cells.End[u], f.Cells.End[u]
	corners[2][v], corners[3][v] = f.Cells.End[v], f.Cells.End[v]

	face := Face{Normal: Vec{normal[0], normal[1], normal[2]}, Payload: f.Payload}
	for i, edge := range [...]uint8{voxel.Facing(v, false), voxel.Facing(u, true), voxel.Facing(v, true), voxel.Facing(u, false)} {
		face.Corners[i] = publicCell(corners[i])
		face.Creases[i] = f.Creases&edge != 0
	}
	return face
}
