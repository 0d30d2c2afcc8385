package stage

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Touches begins and ends the touches of contacts, with all that follows: the event, and the
// waking or the chance to sleep of the bodies.
type Touches struct {
	state    *state.State
	env      *lanes.Env
	contacts *ContactSet
	events   *Events
	islands  *Islands
}

// NewTouches returns the touches of a world.
func NewTouches(st *state.State, env *lanes.Env, contacts *ContactSet, events *Events, islands *Islands) *Touches {
	return &Touches{state: st, env: env, contacts: contacts, events: events, islands: islands}
}

// begin begins a touch within a step.
func (t *Touches) begin(contact int32) {
	if t.contacts.sensor.Has(contact) {
		t.events.report(contact, state.SensorBegin)
	} else {
		t.events.report(contact, state.ContactBegin)
		// The waking comes first, so that it does not cross this contact and restart the timer of
		// a body that is already awake.
		info := &t.env.ContactInfos[contact]
		for _, body := range [...]int32{info.BodyA, info.BodyB} {
			if t.state.Bodies.At(body).Asleep {
				t.islands.Wake(body)
			}
		}
	}
	t.contacts.begin(contact)
}

// endInStep ends a touch within a step.
func (t *Touches) endInStep(contact int32) {
	t.events.report(contact, t.endKind(contact))
	t.end(contact)
}

// endInCall ends a touch between steps. The game hears of it with the next one.
func (t *Touches) endInCall(contact int32) {
	t.events.queue(contact, t.endKind(contact))
	t.end(contact)
}

func (t *Touches) endKind(contact int32) state.EventKind {
	if t.contacts.sensor.Has(contact) {
		return state.SensorEnd
	}
	return state.ContactEnd
}

// end may split an island, and either part may then be ready to sleep.
func (t *Touches) end(contact int32) {
	info := &t.env.ContactInfos[contact]
	t.islands.addCandidate(info.BodyA)
	t.islands.addCandidate(info.BodyB)
	t.contacts.end(contact)
}

// wakeIfTouching wakes a contact's bodies if they touch, or may: the contacts of bodies that
// were made asleep have never had a manifold.
func (t *Touches) wakeIfTouching(contact int32) {
	neverCollided := t.state.Contacts.At(contact).RelativeRotation == geom.Rot{}
	if t.contacts.touching.Has(contact) || neverCollided && !t.contacts.sensor.Has(contact) {
		info := &t.env.ContactInfos[contact]
		t.islands.Wake(info.BodyA)
		t.islands.Wake(info.BodyB)
	}
}

// destroy removes a contact between steps, and wakes what it held up.
func (t *Touches) destroy(contact int32) {
	t.wakeIfTouching(contact)
	if t.contacts.begun.Has(contact) {
		t.endInCall(contact)
	}
	t.contacts.remove(contact)
}

// DestroyContactsOf removes a shape's contacts, and wakes what they held up.
func (t *Touches) DestroyContactsOf(shape int32) { t.contacts.eachOfShape(shape, t.destroy) }

// DestroyContactsBetween removes the contacts between two bodies, and wakes what they held up.
// It goes through the shapes of the first.
func (t *Touches) DestroyContactsBetween(a, b int32) {
	isOfB := func(_, other int32) bool { return t.state.Shapes.At(other).Body == b }
	t.contacts.eachOfBody(a, isOfB, t.destroy)
}

// Refresh tells a shape's contacts that it or its body has changed, and wakes what it touches.
func (t *Touches) Refresh(shape int32) {
	t.contacts.eachOfShape(shape, func(contact int32) {
		t.wakeIfTouching(contact)
		t.contacts.detach(contact)
		t.contacts.attach(contact)
	})
}
