package audit

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

func (a *Auditor) contact(i int32) error {
	c, old := &a.st.Contacts[i], a.known.State.Contacts
	if int(i) >= len(old) || !c.SameHeader(&old[i]) || a.ChangedShapes.Len() > 0 && a.reshaped(c) {
		a.ChangedContacts.Add(i)
		if err := a.pair(i); err != nil {
			return err
		}
	}
	if c.Count > 0 {
		a.touching++
	}
	if c.Count == 2 && isUnit(c.Normal.X, c.Normal.Y) {
		return nil // the commonest, and the head has been checked
	}
	return a.manifold(i)
}

// reshaped reports whether one of a known contact's shapes has changed.
func (a *Auditor) reshaped(c *state.Contact) bool {
	return c.Live() && (a.ChangedShapes.Has(c.ShapeA) || a.ChangedShapes.Has(c.ShapeB))
}

func (a *Auditor) sensing(c *state.Contact) bool {
	return a.st.Shapes[c.ShapeA].Sensor || a.st.Shapes[c.ShapeB].Sensor
}

// pair checks a contact's head.
func (a *Auditor) pair(i int32) error {
	st, c, old := a.st, &a.st.Contacts[i], a.known.State.Contacts
	if !c.Live() {
		if c.Count != 0 {
			return errors.New("the slot is dead, and has points")
		}
		return nil
	}
	if !pool.LiveAt(st.Shapes, c.ShapeA) || !pool.LiveAt(st.Shapes, c.ShapeB) {
		return fmt.Errorf("its shapes, %d and %d, are not both live", c.ShapeA, c.ShapeB)
	}
	if int(i) >= len(old) || !c.SameEdge(&old[i]) || a.reshaped(c) {
		p, q := &st.Shapes[c.ShapeA], &st.Shapes[c.ShapeB]
		if !st.ShouldCollide(p, q) {
			return fmt.Errorf("its shapes, %d and %d, cannot touch", c.ShapeA, c.ShapeB)
		}
		a.suspects.Add(p.Body)
		a.suspects.Add(q.Body)
	}
	switch solved := c.Count > 0 && !a.sensing(c); {
	case !solved && (c.Count > 1 || c.Color != 0 && (c.Color != state.Passing || a.sensing(c))):
		return errors.New("it is not solved, and has points or a colour")
	case solved && c.Color == state.Passing:
		return errors.New("it touches, and is passing")
	case solved && c.Slack > collide.MaxSlack:
		return fmt.Errorf("its slack, %v, is too much for shapes that touch", c.Slack)
	}
	return nil
}

// manifold checks the rest of a contact.
func (a *Auditor) manifold(i int32) error {
	switch c := &a.st.Contacts[i]; {
	case !c.Live():
		if int(i) == len(a.st.Contacts)-1 || !schema.SameBits(c, &state.Contact{}) {
			return errors.New("the slot is dead, and is the last or is not empty")
		}
	case c.Count == 0 || a.sensing(c):
		if c.Impulses != [2]state.PointImpulse{} || c.Rolling != 0 {
			return errors.New("it is not solved, and has impulses")
		}
	case !isUnit(c.Normal.X, c.Normal.Y):
		return fmt.Errorf("its normal, %v, is not of unit length", c.Normal)
	case c.Count == 1 && (c.Points[1] != geom.Vec{} || c.Impulses[1] != state.PointImpulse{}):
		return errors.New("it has one point, and holds a second")
	}
	return nil
}

// issued reports whether an id, which may be stale, can once have been given out.
func issued(id pool.ID, slots int) bool { return int(id.Index) < slots && id.Generation&1 == 1 }

var errNeverWas = errors.New("it names an object that never was")

func (a *Auditor) broken(i int32) error {
	if e, bodies := &a.st.Breaks[i], len(a.st.Bodies); !issued(e.Joint, len(a.st.Joints)) || !issued(e.BodyA, bodies) || !issued(e.BodyB, bodies) {
		return errNeverWas
	}
	return nil
}

func (a *Auditor) event(e *state.Pair) error {
	shapes, bodies := len(a.st.Shapes), len(a.st.Bodies)
	if !issued(e.ShapeA, shapes) || !issued(e.ShapeB, shapes) || !issued(e.BodyA, bodies) || !issued(e.BodyB, bodies) {
		return errNeverWas
	}
	return nil
}

func (a *Auditor) queued(i int32) error {
	e := &a.st.Queued[i]
	if e.Kind != state.ContactEnd && e.Kind != state.SensorEnd {
		return errors.New("it is not an end")
	}
	// Each contact that touches may yet queue an end of its own.
	if int(i)+a.touching >= int(a.st.Capacity.Contacts) {
		return errors.New("more ends are queued than there were contacts")
	}
	return a.event(&e.Pair)
}
