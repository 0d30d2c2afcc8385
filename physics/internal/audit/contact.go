package audit

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/collide"
	"github.com/retrace/retrace/physics/internal/pool"
	"github.com/retrace/retrace/physics/internal/state"
)

func (a *Auditor) contact(i int32) error {
	st, c := a.st, &a.st.Contacts[i]
	if !c.Live() {
		if int(i) == len(st.Contacts)-1 || !sameBits(c, &state.Contact{}) {
			return errors.New("the slot is dead, and is the last or is not empty")
		}
		return nil
	}
	lower, higher := min(c.ShapeA, c.ShapeB), max(c.ShapeA, c.ShapeB)
	if int(higher) >= len(st.Shapes) || !a.ends[lower].live || !a.ends[higher].live {
		return fmt.Errorf("its shapes, %d and %d, are not both live", lower, higher)
	}
	p, q := a.ends[lower], a.ends[higher]
	known := p.known && q.known && int(i) < len(a.known.State.Contacts) && c.SameBond(&a.known.State.Contacts[i])
	if !known && !st.MayTouch(&st.Shapes[lower], &st.Shapes[higher]) {
		return fmt.Errorf("its shapes, %d and %d, cannot touch", lower, higher)
	}
	a.next[i], a.first[lower] = link{a.first[lower], higher}, i+1
	if c.Count > 0 {
		a.touching++
	}

	switch {
	case c.Count == 0 || p.sensor || q.sensor:
		if c.Count > 1 || c.Colour != 0 || c.Impulses != [2]state.PointImpulse{} {
			return errors.New("it is not solved, and has points, a colour or impulses")
		}
		return nil
	case !isUnit(c.Normal.X, c.Normal.Y):
		return fmt.Errorf("its normal, %v, is not of unit length", c.Normal)
	case c.Slack > collide.MostSlack:
		return fmt.Errorf("its slack, %v, is too much for shapes that touch", c.Slack)
	case c.Count == 1 && (c.Points[1] != geom.Vec{} || c.Impulses[1] != state.PointImpulse{}):
		return errors.New("it has one point, and holds a second")
	}
	return a.bond(p, q, c.Colour)
}

// pairs checks that a shape has at most one contact with each higher shape.
func (a *Auditor) pairs(shape int32) error {
	for slot := a.first[shape]; slot != 0; slot = a.next[slot-1].next {
		other := a.next[slot-1].higher
		if a.seen[other] == shape+1 {
			return fmt.Errorf("it has two contacts with shape %d", other)
		}
		a.seen[other] = shape + 1
	}
	return nil
}

// event checks ids that may be stale, but must once have been issued.
func (a *Auditor) event(e *state.Event) error {
	issued := func(id pool.ID, slots int) bool { return int(id.Index) < slots && id.Generation&1 == 1 }
	shapes, bodies := len(a.st.Shapes), len(a.st.Bodies)
	if !issued(e.ShapeA, shapes) || !issued(e.ShapeB, shapes) || !issued(e.BodyA, bodies) || !issued(e.BodyB, bodies) {
		return errors.New("it names an object that never was")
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
	return a.event(e)
}
