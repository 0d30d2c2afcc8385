package physics3d

import (
	"cmp"
	"encoding/binary"
	"iter"
	"math"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/geometry"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

// VoxelsDef describes a new grid of voxels.
//
// On a static or a kinematic body, a cell is held up if a path of solid cells, face to face, joins it to an anchor. Each piece
// that is not becomes a fragment: a grid on a dynamic body of its own. On a dynamic body there are no anchors, and all
// but the largest piece become fragments.
type VoxelsDef struct {
	CellSize float32 // m, from 0.01 to 10
	// Offset and Rotation place the grid on its body. Its origin is the least corner of cell 0, 0, 0.
	Offset   geom3d.Vec
	Rotation geom3d.Quat

	Ground      int    // the cells of this layer and of those below it are anchors
	AnchorBits  uint16 // so are the cells whose payloads have any of these bits
	NoFragments bool   // keeps every cell in the grid, joined or not
}

// CreateVoxels adds an empty grid of voxels to a body of any type. It is a shape like any other, and [World.Voxels] edits
// its cells. The world needs [Capacity].Chunks.
func (w *World) CreateVoxels(body BodyID, grid VoxelsDef, def ShapeDef) (ShapeID, error) {
	args := sim.CreateVoxelsArgs{
		ID:          pool.Next(w.sim.Shapes.Rows, &w.sim.FreeShapes.Row),
		OnBody:      w.Body(body).on(),
		Offset:      grid.Offset,
		Rotation:    grid.Rotation,
		CellSize:    grid.CellSize,
		Ground:      narrowed(grid.Ground),
		AnchorBits:  grid.AnchorBits,
		NoFragments: grid.NoFragments,
		Surface:     def.surface(),
		ShapeFlags:  def.flags(),
		Owner:       def.Owner.id,
	}
	return created[ShapeID](args.ID, sim.CreateVoxels.Do(w.sim, args))
}

// narrowed keeps a number that is out of range so.
func narrowed(n int) int32 { return int32(max(math.MinInt32, min(n, math.MaxInt32))) }

func cellArg(c geom3d.Cell) sim.CellArg {
	return sim.CellArg{X: narrowed(c.X), Y: narrowed(c.Y), Z: narrowed(c.Z)}
}

func publicCell(c voxel.Cell) geom3d.Cell {
	return geom3d.Cell{X: int(c[0]), Y: int(c[1]), Z: int(c[2])}
}

// Voxels is the getters and setters of the cells of a shape that is a grid. Each cell has a payload of the game's, such as
// a material or a color, and 0 is that of an empty cell.
//
// An edit wakes what is near it, and updates the body's mass. What it leaves without support stays in place until the next
// step begins, so a structure may be built in any order. An edit that needs more chunks than the world has left
// returns [physics.ErrCapacity], and changes nothing. A fragment that loses its last cell is destroyed, with its body.
type Voxels struct{ shape Shape }

// Voxels returns the getters and setters of a shape's cells.
func (w *World) Voxels(id ShapeID) Voxels { return Voxels{w.Shape(id)} }

// Valid reports whether the shape exists, and is a grid. It is the one method that the zero Voxels has.
func (v Voxels) Valid() bool { return v.shape.Valid() && v.shape.row().Kind == state.Voxels }

func (v Voxels) cells() *voxel.Cells { return v.shape.w.sim.Queries.Cells(v.shape.id.Index) }

// Geometry returns what [Shape.Geometry] does, which has the chunks and their faces for drawing.
func (v Voxels) Geometry() geom3d.Voxels {
	if !v.Valid() {
		return geom3d.Voxels{}
	}
	return geometry.ShapeOfVoxels(&v.shape.row().Geometry, v.cells())
}

// Payload returns that of a cell, which is 0 if it is empty.
func (v Voxels) Payload(cell geom3d.Cell) uint16 { return v.Geometry().Payload(cell) }

// Count returns how many cells are solid.
func (v Voxels) Count() int { return v.Geometry().Count() }

// Source returns the shape that a fragment broke from, which may be gone. It is the zero id for a grid that the game made.
func (v Voxels) Source() ShapeID {
	if !v.Valid() {
		return ShapeID{}
	}
	return ShapeID{v.cells().Row().Source}
}

// CellAt returns the cell that holds a place of the world, or false if that is out of the range of cells.
func (v Voxels) CellAt(p geom3d.Pos) (geom3d.Cell, bool) {
	if !v.Valid() || !isFinitePos(p) {
		return geom3d.Cell{}, false
	}
	at := v.shape.w.sim.Queries.InCells(v.shape.id.Index, p)
	cell := voxel.Cell{voxel.Floor(at[0]), voxel.Floor(at[1]), voxel.Floor(at[2])}
	if !voxel.Everywhere.Has(cell) {
		return geom3d.Cell{}, false
	}
	return publicCell(cell), true
}

// CellCenter returns where the middle of a cell is in the world, or that of the nearest cell that is in range.
func (v Voxels) CellCenter(cell geom3d.Cell) geom3d.Pos {
	if !v.Valid() {
		return geom3d.Pos{}
	}
	inRange := voxel.Everywhere.Nearest(voxel.Cell{narrowed(cell.X), narrowed(cell.Y), narrowed(cell.Z)})
	return v.shape.w.sim.Queries.MiddleOf(v.shape.id.Index, inRange.Box())
}

func (v Voxels) on(from, to geom3d.Cell) sim.OnCells {
	return sim.OnCells{OnShape: sim.OnShape{Shape: v.shape.id}, From: cellArg(from), To: cellArg(to)}
}

// Set gives a cell a payload.
func (v Voxels) Set(cell geom3d.Cell, payload uint16) error {
	return sim.SetVoxel.Do(v.shape.w.sim, sim.SetVoxelArgs{OnShape: sim.OnShape{Shape: v.shape.id}, Cell: cellArg(cell), Payload: payload})
}

// Fill gives a payload to the cells of the box between two opposite corners, which are both included.
func (v Voxels) Fill(from, to geom3d.Cell, payload uint16) error {
	return sim.FillVoxels.Do(v.shape.w.sim, sim.FillVoxelsArgs{OnCells: v.on(from, to), Payload: payload})
}

// Clear empties the cells of a box, which is given as to [Voxels.Fill]. It needs no room, so it fails only as a misuse.
func (v Voxels) Clear(from, to geom3d.Cell) { _ = v.Fill(from, to, 0) }

// Write gives each cell of a box a payload of its own, as to load a model. The box is given as to [Voxels.Fill].
// The payloads begin at the least corner, and run along x, then z, then y.
func (v Voxels) Write(from, to geom3d.Cell, payloads []uint16) error {
	tail := make([]byte, 0, 2*len(payloads))
	for _, payload := range payloads {
		tail = binary.LittleEndian.AppendUint16(tail, payload)
	}
	return sim.WriteVoxels.DoWith(v.shape.w.sim, sim.WriteVoxelsArgs{OnCells: v.on(from, to)}, tail)
}

// CarveDef describes a blast that breaks voxels.
type CarveDef struct {
	Position geom3d.Pos
	Radius   float32 // m; the cells whose centers are within it are emptied
	// Rubble is how many meters past the radius the cells break off in lumps, each a fragment. Where there is no room
	// for a lump, its cells stay.
	Rubble    float32
	LumpCells int // along the side of a lump, from 1 to 16; default 4
	// Impulse is that of an explosion, which follows: see [ExplosionDef]. It has its full strength as far as the rubble reaches,
	// and fades over as far again.
	Impulse   float32
	SpareBits uint16 // the cells whose payloads have any of these bits are neither emptied nor broken off
	Mask      uint64 // the categories of shape that it strikes; default all
}

// Carve blasts a hole in each solid grid that it reaches, fragments too. What has lost its support falls at once, so that
// the blast can throw it.
func (w *World) Carve(def CarveDef) {
	_ = sim.Carve.Do(w.sim, sim.CarveArgs{
		Position:  def.Position,
		Mask:      querySurface(Filter{Mask: def.Mask}).Mask,
		Radius:    def.Radius,
		Rubble:    def.Rubble,
		Impulse:   def.Impulse,
		LumpCells: narrowed(cmp.Or(def.LumpCells, 4)),
		SpareBits: def.SpareBits,
	})
}

// FragmentEvent says that some cells of a grid have become a dynamic body. They keep their coordinates and their payloads.
// The body and its shape have the settings and the user data of those that they broke from.
type FragmentEvent struct {
	Shape     ShapeID
	Body      BodyID
	Source    ShapeID // the grid that it broke from
	ShapeData uint64  // the user data of the shape
	Cells     int
	Mass      float32 // kg
}

// FragmentEvents visits the fragments that were made by the last step, or by the calls before it, and still existed when it began.
// Their order is the same in every world with this state. The loop may destroy any.
func (w *World) FragmentEvents() iter.Seq[FragmentEvent] {
	return func(yield func(FragmentEvent) bool) {
		for i := 0; i < w.sim.Fragments.Len(); i++ {
			e := &w.sim.Fragments.Rows[i]
			event := FragmentEvent{
				Shape: ShapeID{e.Shape}, Body: BodyID{e.Body}, Source: ShapeID{e.Source},
				ShapeData: e.UserData, Cells: int(e.Cells), Mass: e.Mass,
			}
			if !yield(event) {
				return
			}
		}
	}
}

// Voxel is the cell of a grid that a query or a contact has met. It is the zero value for any other shape.
type Voxel struct {
	Cell    geom3d.Cell
	Payload uint16 // never 0 for a grid
}

func struckVoxel(c state.StruckCell) Voxel { return Voxel{publicCell(c.Cell()), c.Payload} }

// voxelOf returns a cell of a shape, if that is a grid.
func (w *World) voxelOf(shape int32, cell voxel.Cell) Voxel {
	cells := w.sim.Queries.Cells(shape)
	if cells == nil {
		return Voxel{}
	}
	return Voxel{publicCell(cell), cells.Payload(cell)}
}
