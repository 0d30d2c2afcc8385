package stage

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// ContactSet holds the graph of the contacts, and sorts their slots by what a step does with them.
// It reports nothing and wakes nothing: [Touches] does that.
type ContactSet struct {
	state    *state.State
	env      *lanes.Env // this stage keeps its ContactInfos
	shapes   *ShapeCache
	bodies   *BodyCache
	coloring *Coloring

	slots     pool.Packed[state.Contact]
	byShape   constraint.Edges
	sensor    bitset.Set // one shape is a sensor
	followers bitset.Set // those that are not the leaders of their pairs
	awake     bitset.Set // leaders on an awake body, or of a sensor: the narrow phase looks at these
	oneWay    bitset.Set // solid from some directions only
	passing   bitset.Set // on their way through a one-way shape

	begun    bitset.Set // the shapes touch, or one overlaps a sensor
	touching bitset.Set // begun, and solid
	solved   bitset.Set // touching and awake
	colors   []uint8    // by contact, for those that are begun

	bouncy    bitset.Set // solved, with restitution
	rolling   bitset.Set // solved, with rolling resistance
	conveying bitset.Set // solved, on a conveyor
	onBarrier bitset.Set // solved, on a barrier that a shape could be pressed through: see [Continuous]

	pending bitset.Set // some contacts while a call works through them in slot order

	narrowPhaseStale bool // awake has changed since the last narrow phase
	solverStale      bool // solved has changed since the last solve
}

// NewContactSet returns the set of a state that has no contacts.
func NewContactSet(st *state.State, env *lanes.Env, shapes *ShapeCache, bodies *BodyCache, coloring *Coloring) *ContactSet {
	contacts := int(st.Capacity.Contacts)
	return &ContactSet{
		state: st, env: env, shapes: shapes, bodies: bodies, coloring: coloring,

		slots:     pool.NewPacked(&st.Contacts),
		byShape:   constraint.NewEdges(int(st.Capacity.Shapes), contacts),
		sensor:    bitset.New(contacts),
		followers: bitset.New(contacts),
		awake:     bitset.New(contacts),
		oneWay:    bitset.New(contacts),
		passing:   bitset.New(contacts),
		begun:     bitset.New(contacts),
		touching:  bitset.New(contacts),
		solved:    bitset.New(contacts),
		colors:    make([]uint8, contacts),
		bouncy:    bitset.New(contacts),
		rolling:   bitset.New(contacts),
		conveying: bitset.New(contacts),
		onBarrier: bitset.New(contacts),
		pending:   bitset.New(contacts),
	}
}

// Count returns how many contacts there are.
func (cs *ContactSet) Count() int { return cs.slots.Count() }

// BegunCount returns how many manifolds touch, or are of a shape that overlaps a sensor.
func (cs *ContactSet) BegunCount() int { return cs.begun.Len() }

// BeginStep forgets the last step's overflow.
func (cs *ContactSet) BeginStep() { cs.slots.ForgetOverflow() }

// Overflow returns an ErrCapacity if the last step had too few slots.
func (cs *ContactSet) Overflow() error { return cs.slots.Overflow("Capacity.Contacts") }

// add puts a pair of shapes in the lowest free slot, and returns that. The new contact has no
// slack, so the next narrow phase makes its manifold.
func (cs *ContactSet) add(a, b int32) int32 {
	a, b = cs.shapes.inCollidingOrder(a, b)
	return cs.addRow(&state.Contact{ShapeA: a, ShapeB: b})
}

// addFollower adds a contact to the end of a chain, and returns it.
func (cs *ContactSet) addFollower(last int32) int32 {
	c := cs.state.Contacts.Edit(last)
	follower := cs.addRow(&state.Contact{ShapeA: c.ShapeA, ShapeB: c.ShapeB, Place: c.Place + 1})
	c.Next = follower + 1
	return follower
}

func (cs *ContactSet) addRow(row *state.Contact) int32 {
	contact := cs.slots.Add(row)
	cs.attach(contact)
	return contact
}

// chain is a leader and its followers, in order.
type chain struct {
	count    int
	contacts [state.MaxManifolds]int32
}

func (c *chain) all() []int32 { return c.contacts[:c.count] }

func (cs *ContactSet) chainOf(leader int32) (c chain) {
	for contact := leader; contact >= 0; contact = cs.state.Contacts.At(contact).Next - 1 {
		c.contacts[c.count] = contact
		c.count++
	}
	return c
}

// removeFollowers frees the slots of a leader's followers, whether or not they are begun.
func (cs *ContactSet) removeFollowers(leader int32) {
	links := cs.chainOf(leader)
	for _, follower := range links.all()[1:] {
		cs.freeSlot(follower)
		cs.state.Contacts.Edit(leader).Next = 0
	}
}

// remove frees the slots of a leader that is not begun, and of its followers.
func (cs *ContactSet) remove(leader int32) {
	cs.removeFollowers(leader)
	cs.freeSlot(leader)
}

func (cs *ContactSet) freeSlot(contact int32) {
	cs.detach(contact)
	cs.slots.Remove(contact)
}

// between returns the leading contact of two shapes, if they have one.
func (cs *ContactSet) between(a, b int32) (contact int32, found bool) {
	for contact := range cs.byShape.Between(a, b) {
		if !cs.followers.Has(contact) {
			return contact, true
		}
	}
	return 0, false
}

// attach derives a contact's scratch from its row.
func (cs *ContactSet) attach(contact int32) {
	c := cs.state.Contacts.At(contact)
	a, b := cs.state.Shapes.At(c.ShapeA), cs.state.Shapes.At(c.ShapeB)
	cs.updateInfo(contact)
	cs.byShape.Add(contact, c.ShapeA, c.ShapeB)
	if a.Sensor || b.Sensor {
		cs.sensor.Add(contact)
	} else if cs.dependsOnDirection(a) || cs.dependsOnDirection(b) {
		cs.oneWay.Add(contact)
		cs.updatePassing(contact)
	}
	if c.Place > 0 {
		cs.followers.Add(contact)
	}
	if c.Count > 0 {
		cs.coloring.take(a.Body, b.Body, c.Color)
		cs.setBegun(contact, true)
	}
	cs.classify(contact)
}

// detach undoes attach. It does not read the state.
func (cs *ContactSet) detach(contact int32) {
	if cs.begun.Has(contact) {
		info := &cs.env.ContactInfos[contact]
		cs.coloring.release(info.BodyA, info.BodyB, cs.colors[contact])
		cs.setBegun(contact, false)
		cs.classify(contact)
	}
	cs.sensor.Remove(contact)
	cs.followers.Remove(contact)
	if cs.oneWay.Has(contact) {
		cs.oneWay.Remove(contact)
		cs.passing.Remove(contact)
	}
	cs.awake.Remove(contact)
	cs.narrowPhaseStale = true
	cs.byShape.Remove(contact)
}

// begin notes that a contact's shapes have met, and gives a solid one its color.
func (cs *ContactSet) begin(contact int32) {
	if !cs.sensor.Has(contact) {
		info := &cs.env.ContactInfos[contact]
		cs.state.Contacts.Edit(contact).Color = cs.coloring.pick(info.BodyA, info.BodyB)
	}
	cs.setBegun(contact, true)
	cs.classify(contact)
}

// end undoes begin.
func (cs *ContactSet) end(contact int32) {
	c := cs.state.Contacts.Edit(contact)
	info := &cs.env.ContactInfos[contact]
	cs.coloring.release(info.BodyA, info.BodyB, c.Color)
	c.Color = 0
	cs.setBegun(contact, false)
	cs.classify(contact)
}

func (cs *ContactSet) setBegun(contact int32, begun bool) {
	cs.begun.Put(contact, begun)
	cs.touching.Put(contact, begun && !cs.sensor.Has(contact))
	if begun {
		cs.colors[contact] = cs.state.Contacts.At(contact).Color
	}
}

// classify follows a change of whether a contact touches, or of whether its bodies are awake.
func (cs *ContactSet) classify(contact int32) {
	info := &cs.env.ContactInfos[contact]
	awake := cs.bodies.isAwake(info.BodyA) || cs.bodies.isAwake(info.BodyB) || cs.sensor.Has(contact)
	if awake != cs.awake.Has(contact) && !cs.followers.Has(contact) {
		cs.awake.Put(contact, awake)
		cs.narrowPhaseStale = true
	}

	solved := awake && cs.touching.Has(contact)
	if solved != cs.solved.Has(contact) {
		cs.solved.Put(contact, solved)
		cs.onBarrier.Put(contact, solved && cs.isOnBarrier(contact))
		cs.classifyByMaterial(contact)
		cs.solverStale = true
	}
}

// isOnBarrier reports whether a contact is with a surface or a static shape that has a volume. A plane has no far side.
func (cs *ContactSet) isOnBarrier(contact int32) bool {
	info := &cs.env.ContactInfos[contact]
	a := cs.shapes.Collider(cs.state.Contacts.At(contact).ShapeA)
	if !a.Kind.HasVolume() {
		return a.IsSurface()
	}
	return cs.state.Bodies.At(info.BodyA).Type == state.Static || cs.state.Bodies.At(info.BodyB).Type == state.Static
}

// classifyByMaterial notes which optional passes a contact needs.
func (cs *ContactSet) classifyByMaterial(contact int32) {
	info := &cs.env.ContactInfos[contact]
	solved := cs.solved.Has(contact)
	cs.bouncy.Put(contact, solved && info.Restitution > 0)
	cs.rolling.Put(contact, solved && info.RollingLever > 0)
	cs.conveying.Put(contact, solved && (info.ConveyorA != geom3d.Vec{} || info.ConveyorB != geom3d.Vec{}))
}

// eachOfShape visits a shape's contacts in slot order, followers included. Visit may detach the one that it is given.
func (cs *ContactSet) eachOfShape(shape int32, visit func(contact int32)) {
	for contact := range cs.byShape.At(shape) {
		cs.pending.Add(contact)
	}
	cs.drainPending(visit)
}

// markLeaders collects the leading contacts of a shape with those shapes that pass a test. A call of
// drainPending must follow, whose visitor may remove the one that it is given.
func (cs *ContactSet) markLeaders(shape int32, wanted func(other int32) bool) {
	for contact, other := range cs.byShape.At(shape) {
		if !cs.followers.Has(contact) && wanted(other) {
			cs.pending.Add(contact)
		}
	}
}

func (cs *ContactSet) drainPending(visit func(contact int32)) {
	for contact := range cs.pending.All() {
		visit(contact)
	}
	cs.pending.Clear()
}

// ExpireManifolds has the next narrow phase make a shape's manifolds afresh. [Touches.Refresh] must follow.
func (cs *ContactSet) ExpireManifolds(shape int32) {
	for contact := range cs.byShape.At(shape) {
		cs.state.Contacts.Edit(contact).Slack = 0
	}
}
