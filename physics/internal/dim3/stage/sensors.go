package stage

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Sensors finds the shapes that cross a sensor within one step.
//
// Contacts only see where shapes are between two steps, so a fast one could cross a sensor unseen.
// Once all bodies have moved, each such crossing is made a sensor contact that has begun. The next
// step finds the shapes apart, and ends it.
type Sensors struct {
	state      *state.State
	env        *lanes.Env
	shapes     *ShapeCache
	bodies     *BodyCache
	joints     *JointSet
	contacts   *ContactSet
	broadPhase *BroadPhase
	touches    *Touches

	fast    bitset.Set // the bodies that may have crossed a sensor in this step
	crossed bitset.Set // the shapes that one shape has crossed
}

// NewSensors returns the sensors of a world.
func NewSensors(st *state.State, env *lanes.Env, shapes *ShapeCache, bodies *BodyCache, joints *JointSet, contacts *ContactSet, broadPhase *BroadPhase, touches *Touches) *Sensors {
	return &Sensors{
		state: st, env: env, shapes: shapes, bodies: bodies, joints: joints, contacts: contacts, broadPhase: broadPhase, touches: touches,

		fast:    bitset.New(int(st.Capacity.Bodies)),
		crossed: bitset.New(int(st.Capacity.Shapes)),
	}
}

// FindCrossings begins a touch for each shape that has passed through a sensor within this step.
func (s *Sensors) FindCrossings() {
	sensors := &s.shapes.sensors
	if sensors.Len() == 0 {
		return
	}
	maxTravel := float32(0)
	s.fast.Clear()
	for body := range s.bodies.awake.All() {
		if s.state.Bodies.At(body).Moved {
			maxTravel = max(maxTravel, s.bodies.travel(body))
			s.fast.Put(body, s.bodies.isFast(body))
		}
	}
	// Each crossing has a sensor and a fast body, so the search may start from the rarer.
	if sensors.Len() < s.fast.Len() {
		for shape := range sensors.All() {
			s.findCrossingsOf(shape, maxTravel)
		}
		return
	}
	for body := range s.fast.All() {
		for shape := range s.shapes.Of(body) {
			s.findCrossingsOf(shape, maxTravel)
		}
	}
}

// sweptBounds returns a box around all the places that a shape has been in this step.
func (s *Sensors) sweptBounds(shape int32) geom3d.Bounds {
	row := s.state.Shapes.At(shape)
	back := s.bodies.Translation(row.Body).Neg()
	before := geom3d.Bounds{Min: row.FatAABB.Min.Add(back), Max: row.FatAABB.Max.Add(back)}
	return row.FatAABB.Union(before).Grow(float64(s.bodies.rotationalTravel(row.Body)))
}

// findCrossingsOf begins the crossings of one shape, given the most that any other has moved.
func (s *Sensors) findCrossingsOf(shape int32, maxTravel float32) {
	own := s.state.Shapes.At(shape)
	swept := s.sweptBounds(shape)
	reach := swept.Grow(float64(maxTravel))
	s.crossed.Clear()
	s.broadPhase.query(reach, func(near int32) {
		other := s.state.Shapes.At(near)
		eitherIsFast := s.fast.Has(own.Body) || s.fast.Has(other.Body)
		if own.Sensor == other.Sensor || !eitherIsFast || !other.FatAABB.Overlaps(reach) {
			return
		}
		if !s.state.ShouldCollide(own, other) || s.state.EitherOwnsTheOther(shape, near) || !s.sweptBounds(near).Overlaps(swept) {
			return
		}
		// Shapes that still overlap are left to the next narrow phase.
		if !s.joints.forbidsContact(own.Body, other.Body) && s.cameToOverlap(shape, near) && !s.overlap(shape, near) {
			s.crossed.Add(near)
		}
	})
	for other := range s.crossed.All() {
		s.beginCrossing(min(shape, other), max(shape, other))
	}
}

// cameToOverlap sweeps the faster of two shapes through this step as the slower one saw it, and
// reports whether it entered that.
func (s *Sensors) cameToOverlap(a, b int32) bool {
	slower, faster := min(a, b), max(a, b)
	slowerBody, fasterBody := s.state.Shapes.At(slower).Body, s.state.Shapes.At(faster).Body
	if s.bodies.travel(slowerBody) > s.bodies.travel(fasterBody) {
		slower, faster = faster, slower
		slowerBody, fasterBody = fasterBody, slowerBody
	}
	end := &s.env.SolverBodies[fasterBody]
	turn := s.bodies.turn(fasterBody)
	translation := s.bodies.Translation(fasterBody).Sub(s.bodies.Translation(slowerBody))
	start := geom3d.Pose{Position: end.Center.Add(translation.Neg()), Rotation: rotationBy(turn.Neg()).Mul(end.Rotation)}
	relative, rotation := s.shapes.PoseToLocal(slower, start)
	sweep := collide.Sweep{Start: relative, Translation: rotation.Undo(translation), Turn: rotation.Undo(turn)}
	return collide.Enters(s.shapes.Collider(slower), s.shapes.Collider(faster), sweep)
}

// overlap reports whether the narrow phase would find two shapes to overlap where they are.
func (s *Sensors) overlap(a, b int32) bool {
	a, b = s.shapes.inCollidingOrder(a, b)
	pose := s.bodies.relativePose(s.state.Shapes.At(a).Body, s.state.Shapes.At(b).Body)
	return collide.Separation(s.shapes.Collider(a), s.shapes.Collider(b), pose) < 0
}

// beginCrossing begins the contact of two shapes, unless it has begun or there is no slot for it.
func (s *Sensors) beginCrossing(a, b int32) {
	contacts := s.contacts
	contact, found := contacts.between(a, b)
	switch {
	case found && contacts.begun.Has(contact):
		return
	case !found && contacts.slots.IsFull():
		contacts.slots.NoteMissing(1)
		return
	case !found:
		contact = contacts.add(a, b)
	}
	c := s.state.Contacts.Edit(contact)
	*c = state.Contact{ShapeA: c.ShapeA, ShapeB: c.ShapeB, Count: 1}
	copyManifoldInfo(&s.env.ContactInfos[contact], c)
	s.touches.begin(contact)
}
