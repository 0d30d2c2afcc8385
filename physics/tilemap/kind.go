package tilemap

import (
	"cmp"
	"fmt"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fault"
)

// Kind is the form and the material of a cell.
type Kind struct {
	// Form is the built-in cell whose outline it has. A built-in cell keeps its own, and may leave this out.
	Form Cell
	// Shape is its material, filter and user data, in place of the whole of [Def.Shape]. It may make
	// any form one-way, or a sensor. The form [OneWay] is always one-way.
	Shape physics.ShapeDef
}

// Kinds defines a game's own cells, from [Custom] on, and gives built-in cells a material of their own.
// It is indexed by the cell:
//
//	const Ice = tilemap.Custom
//	kinds := &tilemap.Kinds{Ice: {Form: tilemap.Solid, Shape: physics.ShapeDef{Friction: physics.Some(0)}}}
//
// A map reads its cells back from their shapes, so no two cells may have the same form and the same
// Shape. UserData is enough to tell them apart.
type Kinds [math.MaxUint8 + 1]Kind

// Kind returns the form of a cell, and the def that its shapes are made with. It is zero for
// [Empty], and for a cell that is not defined.
func (m Map) Kind(cell Cell) Kind {
	var k Kind
	if m.def.Kinds != nil {
		k = m.def.Kinds[cell]
	}
	if cell != Empty && cell.builtIn() {
		if k == (Kind{}) {
			k.Shape = m.def.Shape
			k.Shape.OneWay = false
		}
		k.Form = cell
	}
	k.Shape.OneWay = k.Shape.OneWay || k.Form == OneWay
	return k
}

// kindOf returns the kind that makes a shape, with every default filled in.
func kindOf(form Cell, s physics.Shape) Kind {
	return Kind{Form: form, Shape: physics.ShapeDef{
		Density:           physics.Some(s.Density()),
		Friction:          physics.Some(s.Friction()),
		Restitution:       s.Restitution(),
		RollingResistance: s.RollingResistance(),
		ConveyorSpeed:     s.ConveyorSpeed(),
		OneWay:            s.OneWay(),
		NoEvents:          s.NoEvents(),
		Sensor:            s.Sensor(),
		Filter:            s.Filter(),
		UserData:          s.UserData(),
	}}
}

// cellIndex finds a cell by what [kindOf] says of its shapes.
type cellIndex struct{ cells map[Kind]Cell }

// cellOf returns the cell that a shape of a form was made for.
func (m Map) cellOf(form Cell, s physics.Shape) Cell {
	if m.index == nil {
		return form
	}
	return cmp.Or(m.index.cells[kindOf(form, s)], form)
}

// check refuses an entry that defines no cell, unless it is zero.
func (k Kind) check(cell Cell) error {
	switch {
	case k == Kind{}:
	case cell == Empty:
		return fault.New(physics.ErrInvalid, "Kinds[0] is Empty, which has no shape")
	case cell.builtIn() && k.Form != Empty && k.Form != cell:
		return fault.New(physics.ErrInvalid, "Kinds[%d] is built in, and cannot take the Form %d: number your own cells from Custom", cell, k.Form)
	case cell.builtIn():
	case cell < Custom:
		return fault.New(physics.ErrInvalid, "Kinds[%d] is reserved: number your own cells from Custom", cell)
	case k.Form == Empty || !k.Form.builtIn():
		return fault.New(physics.ErrInvalid, "Kinds[%d] has the Form %d, and needs a built-in cell such as Solid", cell, k.Form)
	}
	return nil
}

// indexKinds makes a shape of each kind in a spare world. What the engine takes there it
// will take later, so no change is refused halfway.
func (m Map) indexKinds() (*cellIndex, error) {
	w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 1, Shapes: 2}})
	if err != nil {
		return nil, err
	}
	defer w.Close()
	body, err := w.CreateBody(physics.BodyDef{})
	if err != nil {
		return nil, err
	}
	m.w = w
	index := &cellIndex{cells: map[Kind]Cell{}}
	for n := range len(Kinds{}) {
		cell := Cell(n)
		kind := m.Kind(cell)
		if kind.Form == Empty {
			continue
		}
		farthest := Edit{m.def.Columns - 1, m.def.Rows - 1, cell}.box()
		id, err := w.CreateShape(body, m.polygonOf(farthest), kind.Shape)
		if err != nil {
			return nil, fmt.Errorf("cell %d: %w", cell, err)
		}
		made := kindOf(kind.Form, w.Shape(id))
		if twin, found := index.cells[made]; found {
			return nil, fault.New(physics.ErrInvalid, "cells %d and %d have the same form and Shape: give one a UserData of its own", twin, cell)
		}
		index.cells[made] = cell
		w.Shape(id).Destroy()
	}
	return index, nil
}
