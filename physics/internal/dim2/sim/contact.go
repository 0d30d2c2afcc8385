package sim

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// contactSets sorts the contact slots by what the step does with them.
type contactSets struct {
	free      bitset.Set // dead, and below the table's length
	sensing   bitset.Set // one shape is a sensor
	watched   bitset.Set // sensing, or on an awake body
	touching  bitset.Set
	bonded    bitset.Set // touching and not sensing
	solved    bitset.Set // bonded and watched
	bouncy    bitset.Set // solved, with restitution
	rolling   bitset.Set // solved, with rolling resistance
	conveying bitset.Set // solved, on a conveyor
	choosy    bitset.Set // solid from some directions only
	passing   bitset.Set // of the color state.Passing, as of the last changes noted
	colors    []uint8    // of the solved ones

	rewatched bool // watched has changed since the probes were filled
}

func newContactSets(capacity int) contactSets {
	c := contactSets{colors: make([]uint8, capacity)}
	for _, set := range []*bitset.Set{&c.free, &c.sensing, &c.watched, &c.touching, &c.bonded, &c.solved, &c.bouncy, &c.rolling, &c.conveying, &c.choosy, &c.passing} {
		*set = bitset.New(capacity)
	}
	return c
}

// addContact puts a pair in the lowest free slot, and returns that. Its slack of 0 makes it stale.
func (s *Sim) addContact(a, b int32) int32 {
	contact := state.Contact{ShapeA: a, ShapeB: b}
	i, reused := s.contacts.free.First()
	if reused {
		s.contacts.free.Remove(i)
		s.Contacts[i] = contact
	} else {
		i = int32(len(s.Contacts))
		s.Contacts.Add(contact)
	}
	s.adoptContact(i)
	return i
}

// contactBetween returns the contact of two shapes, if they have one.
func (s *Sim) contactBetween(a, b int32) (contact int32, found bool) {
	for contact := range s.contactsOf.Between(a, b) {
		return contact, true
	}
	return 0, false
}

// mixFriction returns the friction between two shapes. A contact keeps it when the two change
// places, so not even the sign of a zero may depend on their order.
func mixFriction(a, b *state.Shape) float32 {
	if math.Float32bits(a.Friction) == math.Float32bits(b.Friction) {
		return a.Friction
	}
	return geom.Sqrt(float32(a.Friction * b.Friction))
}

// adoptContact derives a contact's scratch from its state.
func (s *Sim) adoptContact(i int32) {
	c, link := &s.Contacts[i], &s.env.ContactInfos[i]
	a, b := &s.Shapes[c.ShapeA], &s.Shapes[c.ShapeB]
	*link = lanes.ContactInfo{
		Friction: mixFriction(a, b), Restitution: max(a.Restitution, b.Restitution), Conveyor: a.ConveyorSpeed + b.ConveyorSpeed,
		RollingLever: float32(max(a.RollingResistance, b.RollingResistance) * max(a.Radius, b.Radius)),
	}
	s.link(i)
	s.contactsOf.Add(i, c.ShapeA, c.ShapeB)
	if a.Sensor || b.Sensor {
		s.contacts.sensing.Add(i)
	} else if s.choosy(a) || s.choosy(b) {
		s.contacts.choosy.Add(i)
		s.contacts.passing.Put(i, c.Color == state.Passing)
	}
	if c.Count > 0 {
		s.palette.Take(s.DynamicOrFixed(a.Body), s.DynamicOrFixed(b.Body), c.Color)
		s.setTouching(i, true)
	}
	s.classifyContact(i)
}

// dropContact undoes [Sim.adoptContact].
func (s *Sim) dropContact(i int32) {
	sets, link := &s.contacts, &s.env.ContactInfos[i]
	if sets.touching.Has(i) {
		s.palette.Release(s.DynamicOrFixed(link.BodyA), s.DynamicOrFixed(link.BodyB), s.Contacts[i].Color)
		s.setTouching(i, false)
		s.classifyContact(i)
	}
	sets.sensing.Remove(i)
	sets.choosy.Remove(i)
	sets.passing.Remove(i)
	sets.watched.Remove(i)
	sets.rewatched = true
	s.contactsOf.Remove(i)
}

// link copies what the kernels need from a contact's shapes, in their present order.
func (s *Sim) link(i int32) {
	c, link := &s.Contacts[i], &s.env.ContactInfos[i]
	link.BodyA, link.BodyB = s.Shapes[c.ShapeA].Body, s.Shapes[c.ShapeB].Body
	s.linkManifold(link, c)
	link.InvMassScaleA, link.InvMassScaleB = 1, 1
	switch a, b := &s.Bodies[link.BodyA], &s.Bodies[link.BodyB]; {
	case a.Dominance == b.Dominance || a.Type != state.Dynamic || b.Type != state.Dynamic:
	case a.Dominance > b.Dominance:
		link.InvMassScaleA = 0
	default:
		link.InvMassScaleB = 0
	}
}

// linkManifold is the part of [Sim.link] that changes with each new manifold.
func (s *Sim) linkManifold(link *lanes.ContactInfo, c *state.Contact) {
	hull := &s.hulls[c.ShapeB]
	link.Reach, link.Radius, link.Slack, link.HasSecondPoint = hull.MaxExtent, hull.Radius, c.Slack, float32(c.Count>>1)
}

func (s *Sim) setTouching(i int32, touching bool) {
	s.contacts.touching.Put(i, touching)
	s.contacts.bonded.Put(i, touching && !s.contacts.sensing.Has(i))
	s.contacts.colors[i] = s.Contacts[i].Color
}

// classifyContact is called when a contact's touch or its bodies' sleep changes.
func (s *Sim) classifyContact(i int32) {
	sets, link := &s.contacts, &s.env.ContactInfos[i]
	watched := s.awake.Has(link.BodyA) || s.awake.Has(link.BodyB) || sets.sensing.Has(i)
	if watched != sets.watched.Has(i) {
		sets.watched.Put(i, watched)
		s.contacts.rewatched = true
	}
	if solved := watched && sets.bonded.Has(i); solved != sets.solved.Has(i) {
		sets.solved.Put(i, solved)
		if link.Restitution > 0 {
			sets.bouncy.Put(i, solved)
		}
		if link.RollingLever > 0 {
			sets.rolling.Put(i, solved)
		}
		if link.Conveyor != 0 {
			sets.conveying.Put(i, solved)
		}
		s.changed.Contacts = true
	}
}

func (s *Sim) beginTouch(i int32) {
	s.report(&s.Events, i, state.ContactBegin)
	if link := &s.env.ContactInfos[i]; !s.contacts.sensing.Has(i) {
		s.Contacts[i].Color = s.palette.Pick(s.DynamicOrFixed(link.BodyA), s.DynamicOrFixed(link.BodyB))
		for _, body := range [...]int32{link.BodyA, link.BodyB} {
			if s.Bodies[body].Asleep {
				s.wake(body)
			}
		}
	}
	s.setTouching(i, true)
	s.classifyContact(i)
}

func (s *Sim) endTouch(i int32, events *schema.Table[state.Event]) {
	s.report(events, i, state.ContactEnd)
	c, link := &s.Contacts[i], &s.env.ContactInfos[i]
	s.palette.Release(s.DynamicOrFixed(link.BodyA), s.DynamicOrFixed(link.BodyB), c.Color)
	c.Color = 0
	s.islands.suspects.Add(link.BodyA)
	s.islands.suspects.Add(link.BodyB)
	s.setTouching(i, false)
	s.classifyContact(i)
}

// doomContacts notes the contacts of a body that pass a test, given each one's slot and
// other shape, so that they can be dealt with in slot order.
func (s *Sim) doomContacts(body int32, doomed func(contact, other int32) bool) {
	for shape := range s.shapesOf.Of(body) {
		for c, other := range s.contactsOf.At(shape) {
			if doomed(c, other) {
				s.doomed.Add(c)
			}
		}
	}
}

// breakContact removes a contact between steps, and wakes what it held up.
func (s *Sim) breakContact(i int32) {
	s.wakeBond(i)
	if s.contacts.touching.Has(i) {
		s.endTouch(i, &s.Queued)
	}
	s.removeContact(i)
}

// wakeBond wakes a contact's bodies if they touch, or may: the contacts of bodies that
// were made asleep have never been looked at.
func (s *Sim) wakeBond(i int32) {
	unknown := s.Contacts[i].RelativeRotation == geom.Rot{} && !s.contacts.sensing.Has(i)
	if link := &s.env.ContactInfos[i]; s.contacts.bonded.Has(i) || unknown {
		s.wake(link.BodyA)
		s.wake(link.BodyB)
	}
}

// removeContact frees the slot of a contact that does not touch.
func (s *Sim) removeContact(i int32) {
	s.dropContact(i)
	sets := &s.contacts
	s.Contacts[i] = state.Contact{}
	sets.free.Add(i)
	for last := int32(len(s.Contacts)) - 1; last >= 0 && sets.free.Has(last); last-- {
		sets.free.Remove(last)
		s.Contacts = s.Contacts[:last]
	}
}
