package audit

import (
	"errors"

	"github.com/retrace/retrace/physics/internal/core/consistency"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

func (a *Auditor) checkPair(p *state.Pair) error {
	shapes, bodies := a.state.Shapes.Len(), a.state.Bodies.Len()
	if !p.ShapeA.WasIssued(shapes) || !p.ShapeB.WasIssued(shapes) || !p.BodyA.WasIssued(bodies) || !p.BodyB.WasIssued(bodies) {
		return consistency.ErrNeverIssued
	}
	return nil
}

func (a *Auditor) checkBreak(i int32) error {
	e := a.state.Breaks.At(i)
	bodies := a.state.Bodies.Len()
	if !e.Joint.WasIssued(a.state.Joints.Len()) || !e.BodyA.WasIssued(bodies) || !e.BodyB.WasIssued(bodies) {
		return consistency.ErrNeverIssued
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
