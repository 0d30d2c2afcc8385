package stage

import (
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// ContactSet holds the graph of the contacts, and sorts their slots by what a step does with them.
// It reports nothing and wakes nothing: [Touches] does that.
type ContactSet struct {
	state    *state.State
	env      *lanes.Env // this stage keeps its ContactInfos
	shapes   *ShapeCache
	bodies   *BodyCache
	coloring *Coloring

	slots   pool.Packed[state.Contact]
	byShape constraint.Edges
	sensor  bitset.Set // one shape is a sensor
	oneWay  bitset.Set // solid from some directions only
	passing bitset.Set // of the color [state.Passing], as of the end of the last narrow phase or call
	awake   bitset.Set // on an awake body, or of a sensor: the narrow phase looks at these

	begun    bitset.Set // the shapes touch, or one overlaps a sensor
	touching bitset.Set // begun, and solid
	solved   bitset.Set // touching and awake
	colors   []uint8    // by contact, for those that are begun

	bouncy    bitset.Set // solved, with restitution
	rolling   bitset.Set // solved, with rolling resistance
	conveying bitset.Set // solved, on a conveyor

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
		oneWay:    bitset.New(contacts),
		passing:   bitset.New(contacts),
		awake:     bitset.New(contacts),
		begun:     bitset.New(contacts),
		touching:  bitset.New(contacts),
		solved:    bitset.New(contacts),
		colors:    make([]uint8, contacts),
		bouncy:    bitset.New(contacts),
		rolling:   bitset.New(contacts),
		conveying: bitset.New(contacts),
		pending:   bitset.New(contacts),
	}
}

// Count returns how many contacts there are.
func (cs *ContactSet) Count() int { return cs.slots.Count() }

// BegunCount returns how many contacts have shapes that touch, or that overlap a sensor.
func (cs *ContactSet) BegunCount() int { return cs.begun.Len() }

// BeginStep forgets the last step's overflow.
func (cs *ContactSet) BeginStep() { cs.slots.ForgetOverflow() }

// Overflow returns an ErrCapacity if the last step had too few slots.
func (cs *ContactSet) Overflow() error { return cs.slots.Overflow("Capacity.Contacts") }

// add puts a pair of shapes in the lowest free slot, and returns that. The new contact has no
// slack, so the next narrow phase makes its manifold.
func (cs *ContactSet) add(a, b int32) int32 {
	contact := cs.slots.Add(&state.Contact{ShapeA: a, ShapeB: b})
	cs.attach(contact)
	return contact
}

// remove frees the slot of a contact that is not begun.
func (cs *ContactSet) remove(contact int32) {
	cs.detach(contact)
	cs.slots.Remove(contact)
}

// between returns the contact of two shapes, if they have one.
func (cs *ContactSet) between(a, b int32) (contact int32, found bool) {
	for contact := range cs.byShape.Between(a, b) {
		return contact, true
	}
	return 0, false
}

// attach derives a contact's scratch from its row.
func (cs *ContactSet) attach(contact int32) {
	c := cs.state.Contacts.At(contact)
	a, b := cs.state.Shapes.At(c.ShapeA), cs.state.Shapes.At(c.ShapeB)
	cs.env.ContactInfos[contact] = lanes.ContactInfo{
		Friction:     mixFriction(a, b),
		Restitution:  max(a.Restitution, b.Restitution),
		Conveyor:     a.ConveyorSpeed + b.ConveyorSpeed,
		RollingLever: float32(max(a.RollingResistance, b.RollingResistance) * max(a.Radius, b.Radius)),
	}
	cs.updateInfo(contact)
	cs.byShape.Add(contact, c.ShapeA, c.ShapeB)
	if a.Sensor || b.Sensor {
		cs.sensor.Add(contact)
	} else if cs.dependsOnDirection(a) || cs.dependsOnDirection(b) {
		cs.oneWay.Add(contact)
		cs.updatePassing(contact)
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
	cs.oneWay.Remove(contact)
	cs.passing.Remove(contact)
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
	if awake != cs.awake.Has(contact) {
		cs.awake.Put(contact, awake)
		cs.narrowPhaseStale = true
	}
	solved := awake && cs.touching.Has(contact)
	if solved == cs.solved.Has(contact) {
		return
	}
	cs.solved.Put(contact, solved)
	if info.Restitution > 0 {
		cs.bouncy.Put(contact, solved)
	}
	if info.RollingLever > 0 {
		cs.rolling.Put(contact, solved)
	}
	if info.Conveyor != 0 {
		cs.conveying.Put(contact, solved)
	}
	cs.solverStale = true
}

// eachOfShape visits a shape's contacts in slot order. Visit may remove the one that it is given.
func (cs *ContactSet) eachOfShape(shape int32, visit func(contact int32)) {
	for contact := range cs.byShape.At(shape) {
		cs.pending.Add(contact)
	}
	cs.drainPending(visit)
}

// eachOfBody is eachOfShape for those of a body's contacts that pass a test, which is given the
// shape at the other end.
func (cs *ContactSet) eachOfBody(body int32, wanted func(contact, other int32) bool, visit func(contact int32)) {
	for shape := range cs.shapes.Of(body) {
		for contact, other := range cs.byShape.At(shape) {
			if wanted(contact, other) {
				cs.pending.Add(contact)
			}
		}
	}
	cs.drainPending(visit)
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
