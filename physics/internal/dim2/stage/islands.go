package stage

import (
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Islands wakes bodies and puts them to sleep.
//
// An island is the bodies that touching contacts and joints connect, static ones aside. It sleeps
// when all of them have been still for long enough, and wakes whole. Islands follow from the
// constraints, so none is stored: one is searched when it wakes, or may have become ready to sleep.
type Islands struct {
	state    *state.State
	env      *lanes.Env
	shapes   *ShapeCache
	bodies   *BodyCache
	joints   *JointSet
	contacts *ContactSet
	queries  *Queries

	// candidates holds a body of each island that may have become ready to sleep in this step: one
	// whose timer has just run out, or that has lost a contact.
	candidates bitset.Set
	blocked    bitset.Set // the bodies found in this step to share an island with one that is not ready
	visited    bitset.Set // the bodies of the running search
	queue      []int32    // the same in the order of finding them, or the bodies that are being woken
}

// NewIslands returns the islands of a world.
func NewIslands(st *state.State, env *lanes.Env, shapes *ShapeCache, bodies *BodyCache, joints *JointSet, contacts *ContactSet, queries *Queries) *Islands {
	slots := int(st.Capacity.Bodies)
	return &Islands{
		state: st, env: env, shapes: shapes, bodies: bodies, joints: joints, contacts: contacts, queries: queries,

		candidates: bitset.New(slots),
		blocked:    bitset.New(slots),
		visited:    bitset.New(slots),
		queue:      make([]int32, 0, slots),
	}
}

// eachNeighbor visits the bodies that a body touches or has a joint to, in no fixed order.
func (is *Islands) eachNeighbor(body int32, visit func(other int32)) {
	for shape := range is.shapes.Of(body) {
		for contact := range is.contacts.byShape.At(shape) {
			if is.contacts.touching.Has(contact) {
				info := &is.env.ContactInfos[contact]
				other := info.BodyA ^ info.BodyB ^ body // whichever of the two is not body
				visit(other)
			}
		}
	}
	for _, other := range is.joints.byBody.At(body) {
		visit(other)
	}
}

// HasNeighbors reports whether a body touches anything or has a joint.
func (is *Islands) HasNeighbors(body int32) bool {
	found := false
	is.eachNeighbor(body, func(int32) { found = true })
	return found
}

// Wake restarts a body's sleep timer, and wakes its island.
func (is *Islands) Wake(body int32) {
	is.wakeOne(body)
	is.spreadWaking()
}

// WakeAll wakes every body.
func (is *Islands) WakeAll() {
	for body := range int32(is.state.Bodies.Len()) {
		is.Wake(body)
	}
}

// WakeWithNeighbors wakes a body and its neighbors. Unlike Wake, it reaches what a static body holds up.
func (is *Islands) WakeWithNeighbors(body int32) {
	is.wakeOne(body)
	is.eachNeighbor(body, is.wakeOne)
	is.spreadWaking()
}

// WakeOverlapping wakes what a body's shapes may have come to overlap by a call.
func (is *Islands) WakeOverlapping(body int32) {
	for shape := range is.shapes.Of(body) {
		own := is.state.Shapes.At(shape)
		is.queries.EachNear(is.shapes.AABB(shape), &own.Surface, func(near int32) {
			other := is.state.Shapes.At(near)
			if !own.Sensor && !other.Sensor && is.state.ShouldCollide(own, other) {
				is.wakeOne(other.Body)
			}
		})
	}
	is.spreadWaking()
}

// WakeJoint wakes a joint's bodies.
func (is *Islands) WakeJoint(j *state.Joint) {
	is.Wake(j.BodyA)
	is.Wake(j.BodyB)
}

// wakeOne restarts a body's sleep timer and wakes it alone. A call of spreadWaking must follow.
func (is *Islands) wakeOne(body int32) {
	row := is.state.Bodies.Edit(body)
	row.SleepTime = 0
	if row.Asleep {
		row.Asleep = false
		is.bodies.setAwake(body, true)
		is.enqueue(body)
	}
}

// spreadWaking wakes the rest of the islands of the queued bodies, breadth first.
func (is *Islands) spreadWaking() {
	for next := 0; next < len(is.queue); next++ {
		is.eachNeighbor(is.queue[next], is.wakeOne)
	}
	is.reclassifyQueued()
}

// enqueue notes a body that has woken or fallen asleep. [Islands.reclassifyQueued] must follow.
func (is *Islands) enqueue(body int32) { is.queue = append(is.queue, body) }

// reclassifyQueued tells the contacts and joints of the queued bodies, and empties the queue.
func (is *Islands) reclassifyQueued() {
	for _, body := range is.queue {
		for shape := range is.shapes.Of(body) {
			for contact := range is.contacts.byShape.At(shape) {
				is.contacts.classify(contact)
			}
		}
		for i := range is.joints.byBody.At(body) {
			is.joints.classifyBySleep(i)
		}
	}
	is.queue = is.queue[:0]
}
