// Package tilemap turns a grid of blocks, ledges, half cells and slopes into a few shapes
// on one static body, and changes only those near a cell that changes.
//
// The shapes are the only record of the cells. So a restore takes the level back with
// the rest of the world, and a tape replays its changes without this package.
package tilemap

import (
	"cmp"
	"fmt"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/fault"
)

const (
	// ChunkSize is the side, in cells, of the squares that are merged on their own.
	// No shape crosses from one to another.
	ChunkSize = 16
	// MaxSide is the most columns or rows. Within it, a float32 tells cells apart.
	MaxSide = 1 << 16
	// MinCellSize is the side of the smallest cell, in meters.
	MinCellSize = 0.01
)

// Def describes a grid. As in a tile editor, columns count towards +x and rows count
// downward from the top, whichever way is up in the world.
type Def struct {
	Columns, Rows int     // from 1 to [MaxSide]
	CellSize      float32 // m; default 1
	// Shape is given to each built-in cell that Kinds leaves out, but for its OneWay,
	// which the cell decides.
	Shape physics.ShapeDef
	// Kinds gives cells their own materials. It may be nil, and the map keeps a copy.
	Kinds *Kinds
}

// Map reads and changes a grid in a world. It never changes itself, so it stays good
// across restores. Make one with [Create] or [Attach].
//
// Its body may be moved or disabled, and destroying it removes the level. The body's
// shapes are the map's: add none and change none.
type Map struct {
	w     *physics.World
	body  physics.BodyID
	def   Def
	index *cellIndex // nil without Kinds, as then a form is a cell
}

// Create adds a static body, at the grid's top left corner, with the shapes of the
// cells. They come row by row from the top; nil leaves them all empty.
//
// It fails with [physics.ErrInvalid] or [physics.ErrLimit] for a bad argument, and with
// [physics.ErrCapacity] if the body or the shapes do not fit. Then it changes nothing.
func Create(w *physics.World, topLeft geom.Pos, def Def, cells []Cell) (Map, error) {
	m, err := create(w, topLeft, def, cells)
	if err != nil {
		return Map{}, fmt.Errorf("tilemap.Create: %w", err)
	}
	return m, nil
}

func create(w *physics.World, topLeft geom.Pos, def Def, cells []Cell) (Map, error) {
	m, err := newMap(w, def)
	if err != nil {
		return m, err
	}
	if cells != nil && int64(len(cells)) != int64(def.Columns)*int64(def.Rows) {
		return m, fault.New(physics.ErrInvalid, "%d cells do not fill %d columns and %d rows", len(cells), def.Columns, def.Rows)
	}
	var p plan
	if cells != nil {
		p.create, err = m.mergeAll(cells)
		if err != nil {
			return m, err
		}
	}
	if err := p.fits(w); err != nil {
		return m, err
	}
	m.body, err = w.CreateBody(physics.BodyDef{Position: topLeft})
	if err != nil {
		return m, err
	}
	return m, m.execute(p)
}

// mergeAll checks every cell of the grid, and returns the boxes that cover them.
func (m Map) mergeAll(cells []Cell) (boxes []box, err error) {
	columns, rows := m.def.Columns, m.def.Rows
	for top := 0; top < rows; top += ChunkSize {
		for left := 0; left < columns; left += ChunkSize {
			c := chunk{left: left, top: top}
			for row := top; row < min(top+ChunkSize, rows); row++ {
				for column := left; column < min(left+ChunkSize, columns); column++ {
					edit := Edit{column, row, cells[row*columns+column]}
					if err := m.check(edit); err != nil {
						return nil, err
					}
					c.fill(edit.box())
				}
			}
			boxes = c.merge(m, boxes)
		}
	}
	return boxes, nil
}

// Attach returns the map of a body that [Create] made with the same def, in another
// world that holds that state, such as one made from a snapshot. It changes nothing.
// It fails for a bad def, or if the body is not a static one.
func Attach(w *physics.World, body physics.BodyID, def Def) (Map, error) {
	m, err := newMap(w, def)
	m.body = body
	if err == nil {
		err = m.checkBody()
	}
	if err != nil {
		return Map{}, fmt.Errorf("tilemap.Attach: %w", err)
	}
	return m, nil
}

func newMap(w *physics.World, def Def) (Map, error) {
	def.CellSize = cmp.Or(def.CellSize, 1)
	m := Map{w: w, def: def}
	size := def.CellSize
	longerSide := max(def.Columns, def.Rows)
	switch {
	case min(def.Columns, def.Rows) < 1:
		return m, fault.New(physics.ErrInvalid, "%d columns and %d rows make no grid", def.Columns, def.Rows)
	case longerSide > MaxSide:
		return m, fault.New(physics.ErrLimit, "a side of %d cells is above the limit of %d", longerSide, MaxSide)
	case !(size > 0 && size <= math.MaxFloat32):
		return m, fault.New(physics.ErrInvalid, "CellSize %v is not a length", size)
	case size < MinCellSize:
		return m, fault.New(physics.ErrLimit, "CellSize %v is below the limit of %v", size, MinCellSize)
	case size*float32(longerSide) > physics.MaxLocalLength:
		return m, fault.New(physics.ErrLimit, "%d cells of %v m are above the limit of %v m", longerSide,
			size, physics.MaxLocalLength)
	}
	if def.Kinds == nil {
		_, err := m.indexKinds()
		return m, err
	}
	for cell, kind := range def.Kinds {
		if err := kind.check(Cell(cell)); err != nil {
			return m, err
		}
	}
	m.def.Kinds = new(*def.Kinds)
	var err error
	m.index, err = m.indexKinds()
	return m, err
}

func (m Map) checkBody() error {
	if m.w == nil || !m.w.Body(m.body).Valid() || m.w.Body(m.body).Type() != physics.Static {
		return fault.New(physics.ErrInvalid, "the map's body is gone, or is not static")
	}
	return nil
}

// Body returns the body that carries the shapes. Keep it in the game block for [Attach].
func (m Map) Body() physics.BodyID { return m.body }

// At returns a cell. It is [Empty] outside the grid, or if the body is gone.
func (m Map) At(column, row int) Cell {
	if !m.has(column, row) {
		return Empty
	}
	var buffer [16]physics.ShapeID
	for _, id := range m.shapesNear(Edit{column, row, Solid}.box(), buffer[:0]) {
		if b := m.boxOf(id); b.has(column, row) {
			return b.cell
		}
	}
	return Empty
}

// CellOf returns the cell that a shape was made for, such as the shape of a contact or of a
// character's ground. It is [Empty] for a shape that is gone or is not the map's.
func (m Map) CellOf(id physics.ShapeID) Cell {
	if m.checkBody() != nil || m.w.Shape(id).Body() != m.body {
		return Empty
	}
	return m.boxOf(id).cell
}

func (m Map) has(column, row int) bool {
	return box{right: m.def.Columns, bottom: m.def.Rows}.has(column, row)
}
