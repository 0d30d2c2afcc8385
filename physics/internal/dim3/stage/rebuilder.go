package stage

import (
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Rebuilder has the caches follow a restore. A rollback goes to a state that is much like the present
// one, so it redoes only the rows that differ, and what depends on them.
//
// It works in two phases. The Drop methods are given rows that are about to be replaced, and take from
// the caches what will be wrong. They do not read the state, which is half replaced meanwhile. Then
// [Rebuilder.Rebuild] derives what is missing from the new state.
type Rebuilder struct {
	state      *state.State
	shapes     *ShapeCache
	bodies     *BodyCache
	joints     *JointSet
	contacts   *ContactSet
	broadPhase *BroadPhase
	islands    *Islands

	// These are the slots whose scratch has to be derived afresh. All the sets are empty between restores.
	changedBodies, droppedShapes, droppedContacts, droppedJoints bitset.Set

	reshapedBodies bitset.Set // one of their shapes has been dropped or added
	movedShapes    bitset.Set // they have only another fat AABB
	remadeContacts bitset.Set // they have only another manifold
}

// NewRebuilder returns the rebuilder of a world.
func NewRebuilder(st *state.State, shapes *ShapeCache, bodies *BodyCache, joints *JointSet, contacts *ContactSet, broadPhase *BroadPhase, islands *Islands) *Rebuilder {
	c := st.Capacity
	return &Rebuilder{
		state: st, shapes: shapes, bodies: bodies, joints: joints, contacts: contacts, broadPhase: broadPhase, islands: islands,

		changedBodies:   bitset.New(int(c.Bodies)),
		droppedShapes:   bitset.New(int(c.Shapes)),
		droppedContacts: bitset.New(int(c.Contacts)),
		droppedJoints:   bitset.New(int(c.Joints)),
		reshapedBodies:  bitset.New(int(c.Bodies)),
		movedShapes:     bitset.New(int(c.Shapes)),
		remadeContacts:  bitset.New(int(c.Contacts)),
	}
}

// FollowBodies follows the poses of rows from a first slot on, and reports whether [Rebuilder.DropBodies] would do no
// more. Several workers may call it at once.
func (r *Rebuilder) FollowBodies(first int32, old, next []state.Body) (followed bool) {
	for i := range next {
		body, row := first+int32(i), &next[i]
		if !state.BodyBasis.Same(&old[i], row) || !r.bodies.keepsItsSets(body, row) {
			return false
		}
		r.bodies.followPose(body, row)
	}
	return true
}

// DropBodies is given the old and the next rows from a first slot on. It follows their poses and their
// sleep at once.
func (r *Rebuilder) DropBodies(first int32, old, next []state.Body) {
	for i := range next {
		body, row := first+int32(i), &next[i]
		if i >= len(old) || !state.BodyBasis.Same(&old[i], row) {
			r.changedBodies.Add(body)
		}
		sleepChanged := r.bodies.followMotion(body, row)
		if sleepChanged {
			r.islands.enqueue(body)
		}
	}
	for i := len(next); i < len(old); i++ {
		r.bodies.detach(first + int32(i))
	}
}

// DropShapes is [Rebuilder.DropBodies] for shapes.
func (r *Rebuilder) DropShapes(first int32, old, next []state.Shape) {
	for i := range int32(max(len(old), len(next))) {
		shape := first + i
		inBoth := int(i) < min(len(old), len(next))
		switch {
		case inBoth && schema.SameBits(&old[i], &next[i]):
		case inBoth && state.ShapeBasis.Same(&old[i], &next[i]):
			r.movedShapes.Add(shape)
		case pool.LiveAt(old, i):
			r.dropShape(shape, old[i].Body)
		default:
			r.droppedShapes.Add(shape)
		}
	}
}

func (r *Rebuilder) dropShape(shape, body int32) {
	r.contacts.eachOfShape(shape, r.dropContact)
	r.broadPhase.Remove(shape)
	r.shapes.detach(shape, body)
	r.droppedShapes.Add(shape)
	r.reshapedBodies.Add(body)
}

// DropContacts is [Rebuilder.DropBodies] for contacts.
func (r *Rebuilder) DropContacts(first int32, old, next []state.Contact) {
	for i := range max(len(old), len(next)) {
		contact := first + int32(i)
		inBoth := i < len(old) && i < len(next)
		switch {
		case inBoth && old[i].SameHeader(&next[i]):
		case inBoth && old[i].SameEdge(&next[i]):
			r.remadeContacts.Add(contact)
		case i < len(old) && old[i].Live():
			r.dropContact(contact)
		default:
			r.contacts.slots.SetFree(contact, false)
			r.droppedContacts.Add(contact)
		}
	}
}

func (r *Rebuilder) dropContact(contact int32) {
	if !r.droppedContacts.Has(contact) {
		r.contacts.detach(contact)
		r.droppedContacts.Add(contact)
	}
}

// DropJoints is [Rebuilder.DropBodies] for joints.
func (r *Rebuilder) DropJoints(first int32, old, next []state.Joint) {
	for i := range int32(max(len(old), len(next))) {
		inBoth := int(i) < min(len(old), len(next))
		if inBoth && state.JointBasis.Same(&old[i], &next[i]) {
			continue
		}
		if pool.LiveAt(old, i) {
			r.joints.detach(first+i, &old[i])
		}
		r.droppedJoints.Add(first + i)
	}
}

// Rebuild ends a restore, once the new state is in place. Each cache is rebuilt after those that it reads.
func (r *Rebuilder) Rebuild() {
	r.dropDependents()
	r.rebuildGrids()
	r.rebuildShapes()
	r.rebuildBodies()
	r.rebuildContacts()
	r.rebuildJoints()
	r.islands.reclassifyQueued()
}

// dropDependents drops the shapes and joints that are the same in both states, but whose bodies are not.
func (r *Rebuilder) dropDependents() {
	for body := range r.changedBodies.All() {
		for shape := range r.shapes.Of(body) {
			r.dropShape(shape, body)
		}
		r.joints.EachOfBody(body, func(joint int32) {
			r.joints.detach(joint, r.state.Joints.At(joint))
			r.droppedJoints.Add(joint)
		})
		r.reshapedBodies.Add(body)
	}
	r.changedBodies.Clear()
}

// rebuildGrids also drops the shapes that are the same in both states, but whose cells are not.
func (r *Rebuilder) rebuildGrids() {
	r.shapes.voxels.Rebuild(func(shape int32) {
		if !r.droppedShapes.Has(shape) {
			r.dropShape(shape, r.state.Shapes.At(shape).Body)
		}
	})
}

func (r *Rebuilder) rebuildShapes() {
	for shape := range r.droppedShapes.All() {
		if pool.LiveAt(r.state.Shapes.Rows, shape) {
			r.shapes.attach(shape)
			r.movedShapes.Add(shape)
			r.reshapedBodies.Add(r.state.Shapes.At(shape).Body)
		}
	}
	r.droppedShapes.Clear()
	for shape := range r.movedShapes.All() {
		r.broadPhase.follow(shape)
		r.bodies.forgetClearance(r.state.Shapes.At(shape).Body)
	}
	r.movedShapes.Clear()
	r.broadPhase.Commit()
}

func (r *Rebuilder) rebuildBodies() {
	for body := range r.reshapedBodies.All() {
		if int(body) < r.state.Bodies.Len() {
			r.bodies.Update(body)
		}
	}
	r.reshapedBodies.Clear()
}

func (r *Rebuilder) rebuildContacts() {
	for contact := range r.droppedContacts.All() {
		switch {
		case int(contact) >= r.state.Contacts.Len():
			// Only the old state had this slot.
		case r.state.Contacts.At(contact).Live():
			r.contacts.attach(contact)
		default:
			r.contacts.slots.SetFree(contact, true)
		}
	}
	r.droppedContacts.Clear()
	for contact := range r.remadeContacts.All() {
		r.contacts.updateInfo(contact)
		r.contacts.classifyByMaterial(contact)
	}
	r.remadeContacts.Clear()
}

func (r *Rebuilder) rebuildJoints() {
	for joint := range r.droppedJoints.All() {
		if pool.LiveAt(r.state.Joints.Rows, joint) {
			r.joints.attach(joint)
		}
	}
	r.droppedJoints.Clear()
}
