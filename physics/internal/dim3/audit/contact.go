package audit

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/consistency"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// A contact is a header, which seldom changes, and a manifold, which changes in most steps. The header is
// checked only if it differs from the baseline's.

func (a *Auditor) checkContact(i int32) error {
	c := a.state.Contacts.At(i)
	if a.hasNewHeader(i) {
		if err := a.checkContactHeader(i); err != nil {
			return err
		}
	}
	if c.Place > 0 {
		a.unledFollowers++
	}
	if c.Next != 0 {
		if err := a.checkFollower(c); err != nil {
			return err
		}
	}
	return a.checkManifold(i)
}

func (a *Auditor) isRoutineContact(i int) bool {
	c := &a.state.Contacts.Rows[i]
	return !a.hasNewHeader(int32(i)) && c.Place == 0 && c.Next == 0 && a.checkManifold(int32(i)) == nil
}

// hasNewHeader reports whether a contact's header, or one of its shapes, differs from the baseline's.
func (a *Auditor) hasNewHeader(i int32) bool {
	c := a.state.Contacts.At(i)
	old := a.baseline.State.Contacts.Rows
	return int(i) >= len(old) || !c.SameHeader(&old[i]) || a.changedShapes.Len() > 0 && a.hasChangedShape(c)
}

// checkFollower checks the contact that another leads to. Since places rise along a chain, and no pair has two
// leaders, no two contacts can lead to the same one.
func (a *Auditor) checkFollower(c *state.Contact) error {
	if int(c.Next) > a.state.Contacts.Len() || !c.Live() || a.state.Shapes.At(c.ShapeA).Kind.IsConvex() || a.hasSensor(c) {
		return errors.New("it has a follower, and cannot have that")
	}
	follower := a.state.Contacts.At(c.Next - 1)
	if follower.ShapeA != c.ShapeA || follower.ShapeB != c.ShapeB || follower.Place != c.Place+1 {
		return fmt.Errorf("its follower, %d, is not the next of its pair", c.Next-1)
	}
	if follower.Count > 0 && c.Count == 0 {
		return fmt.Errorf("its follower, %d, touches and it does not", c.Next-1)
	}
	return a.countChain(c)
}

// countChain takes a leader's followers from those that are unled.
func (a *Auditor) countChain(c *state.Contact) error {
	if c.Place > 0 {
		return nil
	}
	for range state.MaxManifolds {
		if c.Next == 0 || int(c.Next) > a.state.Contacts.Len() {
			return nil // a link that is out of range is refused with the contact that has it
		}
		a.unledFollowers--
		c = a.state.Contacts.At(c.Next - 1)
	}
	return errors.New("its chain is too long")
}

func (a *Auditor) checkEveryFollowerIsLed() error {
	if a.unledFollowers != 0 {
		return errors.New("a follower has no leader")
	}
	return nil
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
		if !s.ShouldCollide(shapeA, shapeB) || s.EitherOwnsTheOther(c.ShapeA, c.ShapeB) {
			return fmt.Errorf("its shapes, %d and %d, cannot touch", c.ShapeA, c.ShapeB)
		}
		if !shapeB.Kind.IsConvex() && (shapeB.Kind != state.Voxels || shapeA.Kind.IsConvex()) {
			return fmt.Errorf("its shape B, %d, is not convex", c.ShapeB)
		}
		a.graph.Recheck.Add(shapeA.Body)
		a.graph.Recheck.Add(shapeB.Body)
	}

	if !a.isSolved(c) {
		// A sensor that overlaps has a count of 1. Only a leader of solid shapes, one of them one-way, can be passing.
		mayPass := c.Place == 0 && !a.hasSensor(c) && (s.Shapes.At(c.ShapeA).OneWay || s.Shapes.At(c.ShapeB).OneWay)
		if c.Count > 1 || c.Color != 0 && (c.Color != state.Passing || !mayPass) {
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
	case c.Count == state.MaxPoints && consistency.IsUnit(c.Normal.Dot(c.Normal)):
		// This is the commonest case. A header that allows all points leaves only the normal to check.
	case !c.Live():
		if int(i) == a.state.Contacts.Len()-1 || !schema.SameBits(c, &state.Contact{}) {
			return errors.New("the slot is dead, and is the last or is not empty")
		}
	case !a.isSolved(c):
		if c.Impulses != [state.MaxPoints]float32{} || c.Friction != (geom3d.Vec{}) || c.Twist != 0 || c.Rolling != (geom3d.Vec{}) {
			return errors.New("it is not solved, and has impulses")
		}
	case !consistency.IsUnit(c.Normal.Dot(c.Normal)):
		return fmt.Errorf("its normal, %v, is not of unit length", c.Normal)
	}
	for spare := int(c.Count); spare < state.MaxPoints && c.Count > 0; spare++ {
		if c.Points[spare] != (state.ContactPoint{}) || c.Impulses[spare] != 0 {
			return fmt.Errorf("it has %d points, and holds another", c.Count)
		}
	}
	return nil
}
