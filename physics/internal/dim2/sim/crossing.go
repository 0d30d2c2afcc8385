package sim

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Contacts only see where shapes are between two steps, so a fast one could cross a sensor unseen.
// Once all bodies have moved, each such crossing is made a sensor contact that touches. It begins in
// this step, and the next finds the shapes apart and ends it.

// findCrossings begins a touch for each shape that has passed through a sensor within this step.
func (s *Sim) findCrossings() {
	if s.sensors.Len() == 0 {
		return
	}
	farthest := float32(0)
	s.fast.Clear()
	for body := range s.awake.All() {
		if s.Bodies[body].Moved {
			farthest = max(farthest, s.travelOf(body))
			s.fast.Put(body, s.isFast(body))
		}
	}
	// Each crossing has a sensor and a fast body, so the search may start from the rarer.
	if s.sensors.Len() < s.fast.Len() {
		for shape := range s.sensors.All() {
			s.findCrossingsOf(shape, farthest)
		}
		return
	}
	for body := range s.fast.All() {
		for shape := range s.shapesOf.Of(body) {
			s.findCrossingsOf(shape, farthest)
		}
	}
}

// turnOf returns the angle by which a body has turned in this step.
func (s *Sim) turnOf(body int32) float32 {
	if !s.Bodies[body].Moved {
		return 0
	}
	return s.env.DeltaPositions[body].Angular
}

// swingOf returns the most that a body's turn in this step has moved any of its points.
func (s *Sim) swingOf(body int32) float32 {
	return float32(min(geom.Abs(s.turnOf(body)), 2) * s.extents[body].core)
}

// travelOf returns the most that any point of a body has moved in this step.
func (s *Sim) travelOf(body int32) float32 { return s.shiftOf(body).Len() + s.swingOf(body) }

// sweptBounds returns a box around all the places that a shape has been in this step.
func (s *Sim) sweptBounds(shape int32) geom.Bounds {
	now, body := s.Shapes[shape].FatAABB, s.Shapes[shape].Body
	back := s.shiftOf(body).Neg()
	return now.Union(geom.Bounds{Min: now.Min.Add(back), Max: now.Max.Add(back)}).Grow(float64(s.swingOf(body)))
}

// findCrossingsOf begins the crossings of one shape, given the most that any other has moved.
func (s *Sim) findCrossingsOf(shape int32, farthest float32) {
	own, swept, crossed := &s.Shapes[shape], s.sweptBounds(shape), &s.broad.partners
	reach := swept.Grow(float64(farthest))
	crossed.Clear()
	s.broad.query(reach, func(i int32) {
		other := &s.Shapes[i]
		if own.Sensor == other.Sensor || !s.fast.Has(own.Body) && !s.fast.Has(other.Body) || !other.FatAABB.Overlaps(reach) {
			return
		}
		if s.ShouldCollide(own, other) && s.sweptBounds(i).Overlaps(swept) && !s.jointForbids(own.Body, other.Body) && s.passedThrough(shape, i) {
			crossed.Add(i)
		}
	})
	for other := range crossed.All() {
		s.beginCrossing(min(shape, other), max(shape, other))
	}
}

// passedThrough reports whether two shapes came to overlap in this step, and are apart again.
func (s *Sim) passedThrough(a, b int32) bool {
	still, moving := min(a, b), max(a, b)
	if s.travelOf(s.Shapes[still].Body) > s.travelOf(s.Shapes[moving].Body) {
		still, moving = moving, still
	}
	body := s.Shapes[moving].Body
	frame, angle := &s.env.SolverBodies[body], s.turnOf(body)
	by := s.shiftOf(body).Sub(s.shiftOf(s.Shapes[still].Body))
	from, rotation := s.poseIn(still, geom.Pose{Position: frame.Center.Add(by.Neg()), Rotation: frame.Rotation.Sub(geom.RotOf(angle))})
	if !collide.Enters(&s.hulls[still], &s.hulls[moving], collide.Sweep{Start: from, Translation: rotation.Undo(by), Angle: angle}) {
		return false
	}
	// Shapes that still overlap are left to the next step.
	var m collide.Manifold
	a, b = s.inCollidingOrder(a, b)
	m.Collide(&s.hulls[a], &s.hulls[b], s.relative(s.Shapes[a].Body, s.Shapes[b].Body))
	return sensed(&m).Count == 0
}

// beginCrossing makes the contact of two shapes touch, unless it does.
func (s *Sim) beginCrossing(a, b int32) {
	contact, found := s.contactBetween(a, b)
	switch {
	case found && s.contacts.touching.Has(contact):
		return
	case !found && s.Counts().Contacts == cap(s.Contacts):
		s.broad.needed = max(s.broad.needed, cap(s.Contacts)) + 1
		return
	case !found:
		contact = s.addContact(a, b)
	}
	c := &s.Contacts[contact]
	*c = state.Contact{ShapeA: c.ShapeA, ShapeB: c.ShapeB, Count: 1}
	s.link(contact)
	s.beginTouch(contact)
}
