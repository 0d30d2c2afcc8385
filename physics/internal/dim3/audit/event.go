package audit

import (
	"errors"

	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

var errNeverIssued = errors.New("it names an object that never was")

// wasIssued reports whether an id, which may be stale, can once have been given out by a table of so many
// slots. Events outlive what they name, so they can be held to no more than that.
func wasIssued(id pool.ID, slots int) bool { return int(id.Index) < slots && id.Generation&1 == 1 }

func (a *Auditor) checkPair(p *state.Pair) error {
	shapes, bodies := a.state.Shapes.Len(), a.state.Bodies.Len()
	if !wasIssued(p.ShapeA, shapes) || !wasIssued(p.ShapeB, shapes) || !wasIssued(p.BodyA, bodies) || !wasIssued(p.BodyB, bodies) {
		return errNeverIssued
	}
	return nil
}

func (a *Auditor) checkBreak(i int32) error {
	e := a.state.Breaks.At(i)
	bodies := a.state.Bodies.Len()
	if !wasIssued(e.Joint, a.state.Joints.Len()) || !wasIssued(e.BodyA, bodies) || !wasIssued(e.BodyB, bodies) {
		return errNeverIssued
	}
	return nil
}

func (a *Auditor) countTouchingContacts() {
	a.touchingContacts = 0
	for i := range a.state.Contacts.Rows {
		if a.state.Contacts.Rows[i].Count > 0 {
			a.touchingContacts++
		}
	}
}

func (a *Auditor) checkQueuedEvent(i int32) error {
	e := a.state.Queued.At(i)
	if e.Kind != state.ContactEnd && e.Kind != state.SensorEnd {
		return errors.New("it is not an end")
	}
	// Each contact that touches may yet queue an end of its own, and the queue must have room for those.
	if int(i)+a.touchingContacts >= int(a.state.Capacity.Contacts) {
		return errors.New("more ends are queued than there were contacts")
	}
	return a.checkPair(&e.Pair)
}
