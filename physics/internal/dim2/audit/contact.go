package audit

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/consistency"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A contact is a header, which seldom changes, and a manifold, which changes in most steps. The header is
// checked only if it differs from the baseline's.

func (a *Auditor) checkContact(i int32) error {
	c := a.state.Contacts.At(i)
	old := a.baseline.State.Contacts.Rows
	if int(i) >= len(old) || !c.SameHeader(&old[i]) || a.changedShapes.Len() > 0 && a.hasChangedShape(c) {
		if err := a.checkContactHeader(i); err != nil {
			return err
		}
	}
	if c.Count > 0 {
		a.touchingContacts++
	}
	// This is the commonest case. A header that allows two points leaves only the normal to check.
	if c.Count == 2 && consistency.IsUnit(c.Normal.Dot(c.Normal)) {
		return nil
	}
	return a.checkManifold(i)
}

// hasChangedShape needs a contact whose shapes are known to be in range.
func (a *Auditor) hasChangedShape(c *state.Contact) bool {
	return c.Live() && (a.changedShapes.Has(c.ShapeA) || a.changedShapes.Has(c.ShapeB))
}

func (a *Auditor) hasSensor(c *state.Contact) bool {
	return a.state.Shapes.At(c.ShapeA).Sensor || a.state.Shapes.At(c.ShapeB).Sensor
}

// isSolved reports whether a live contact is a constraint.
func (a *Auditor) isSolved(c *state.Contact) bool { return c.Count > 0 && !a.hasSensor(c) }

func (a *Auditor) checkContactHeader(i int32) error {
	s := a.state
	c := s.Contacts.At(i)
	if !c.Live() {
		if c.Count != 0 {
			return errors.New("the slot is dead, and has points")
		}
		return nil
	}
	if !pool.LiveAt(s.Shapes.Rows, c.ShapeA) || !pool.LiveAt(s.Shapes.Rows, c.ShapeB) {
		return fmt.Errorf("its shapes, %d and %d, are not both live", c.ShapeA, c.ShapeB)
	}

	old := a.baseline.State.Contacts.Rows
	if int(i) >= len(old) || !c.SameEdge(&old[i]) || a.hasChangedShape(c) {
		shapeA, shapeB := s.Shapes.At(c.ShapeA), s.Shapes.At(c.ShapeB)
		if !s.ShouldCollide(shapeA, shapeB) {
			return fmt.Errorf("its shapes, %d and %d, cannot touch", c.ShapeA, c.ShapeB)
		}
		a.graph.Recheck.Add(shapeA.Body)
		a.graph.Recheck.Add(shapeB.Body)
	}

	if !a.isSolved(c) {
		// A sensor that overlaps has a count of 1. Only solid shapes can be passing through each other.
		colorAllowed := c.Color == 0 || c.Color == state.Passing && !a.hasSensor(c)
		if c.Count > 1 || !colorAllowed {
			return errors.New("it is not solved, and has points or a color")
		}
		return nil
	}
	if c.Color == state.Passing {
		return errors.New("it touches, and is passing")
	}
	if c.Slack > collide.MaxSlack {
		return fmt.Errorf("its slack, %v, is too much for shapes that touch", c.Slack)
	}
	return nil
}

func (a *Auditor) checkManifold(i int32) error {
	c := a.state.Contacts.At(i)
	switch {
	case !c.Live():
		if int(i) == a.state.Contacts.Len()-1 || !schema.SameBits(c, &state.Contact{}) {
			return errors.New("the slot is dead, and is the last or is not empty")
		}
	case !a.isSolved(c):
		if c.Impulses != [2]state.PointImpulse{} || c.Rolling != 0 {
			return errors.New("it is not solved, and has impulses")
		}
	case !consistency.IsUnit(c.Normal.Dot(c.Normal)):
		return fmt.Errorf("its normal, %v, is not of unit length", c.Normal)
	case c.Count == 1 && (c.Points[1] != geom.Vec{} || c.Impulses[1] != state.PointImpulse{}):
		return errors.New("it has one point, and holds a second")
	}
	return nil
}
