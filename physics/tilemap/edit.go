package tilemap

import (
	"fmt"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fault"
)

// Edit is a new value for one cell.
type Edit struct {
	Column, Row int
	Cell        Cell
}

func (e Edit) box() box { return box{e.Column, e.Row, e.Column + 1, e.Row + 1, e.Cell} }

// Set changes one cell. It fails as [Map.Apply] does.
func (m Map) Set(column, row int, cell Cell) error { return m.Apply(Edit{column, row, cell}) }

// Apply makes some edits, in order. It merges their chunks anew, and replaces only the
// shapes that come out different, which ends their contacts and wakes what they touched.
//
// It fails with [physics.ErrInvalid] for a cell outside the grid or of no kind, or if
// the body is gone, and with [physics.ErrCapacity] if the shapes would not fit
// Capacity.Shapes. Then it changes nothing.
func (m Map) Apply(edits ...Edit) error {
	if err := m.apply(edits); err != nil {
		return fmt.Errorf("tilemap.Apply: %w", err)
	}
	return nil
}

func (m Map) apply(edits []Edit) error {
	if err := m.checkBody(); err != nil {
		return err
	}
	var p plan
	var planned []box // the extents of the chunks that are in the plan
	for _, e := range edits {
		if err := m.check(e); err != nil {
			return err
		}
		if c := chunkAround(e.Column, e.Row); !slices.Contains(planned, c.extent()) {
			planned = append(planned, c.extent())
			m.planChunk(&c, edits, &p)
		}
	}
	if err := p.fits(m.w); err != nil {
		return err
	}
	return m.execute(p)
}

func (m Map) check(e Edit) error {
	switch {
	case !m.has(e.Column, e.Row):
		return fault.New(physics.ErrInvalid, "column %d, row %d is outside the grid of %d by %d", e.Column, e.Row,
			m.def.Columns, m.def.Rows)
	case e.Cell != Empty && m.Kind(e.Cell).Form == Empty:
		return fault.New(physics.ErrInvalid, "column %d, row %d: %d is no kind of cell", e.Column, e.Row, e.Cell)
	}
	return nil
}

// plan is the calls of a change, gathered so that they can be counted before any is made.
type plan struct {
	destroy []physics.ShapeID
	create  []box
}

// planChunk adds to a plan what the edits do to one chunk.
func (m Map) planChunk(c *chunk, edits []Edit, p *plan) {
	extent := c.extent()
	old := slices.DeleteFunc(m.shapesNear(extent, nil), func(id physics.ShapeID) bool {
		b := m.boxOf(id)
		return !extent.has(b.left, b.top)
	})
	for _, id := range old {
		c.fill(m.boxOf(id))
	}
	for _, e := range edits {
		if extent.has(e.Column, e.Row) {
			c.fill(e.box())
		}
	}
	// A box that is wanted and is already there stays as it is.
	wanted := c.merge(m, nil)
	for _, id := range old {
		if i := slices.Index(wanted, m.boxOf(id)); i >= 0 {
			wanted = slices.Delete(wanted, i, i+1)
		} else {
			p.destroy = append(p.destroy, id)
		}
	}
	p.create = append(p.create, wanted...)
}

// fits returns an error if the world has no room for the shapes of the plan.
func (p plan) fits(w *physics.World) error {
	if have, need := w.Capacity().Shapes, w.Counters().Shapes-len(p.destroy)+len(p.create); need > have {
		return &fault.Capacity{Name: "Capacity.Shapes", Have: have, Need: need}
	}
	return nil
}

func (m Map) execute(p plan) error {
	for _, id := range p.destroy {
		m.w.Shape(id).Destroy()
	}
	for _, b := range p.create {
		if _, err := m.w.CreateShape(m.body, m.polygonOf(b), m.Kind(b.cell).Shape); err != nil {
			return err
		}
	}
	return nil
}
