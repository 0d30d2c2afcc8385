package sim

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// removeJoint wakes a joint's bodies, and lets them collide again.
func (s *Sim) removeJoint(i int32) {
	j := s.Joints.At(i)
	s.islands.WakeJoint(j)
	s.allowContacts(j)
	s.jointSet.Remove(i)
}

// breakJoint removes a joint that a step has overloaded.
func (s *Sim) breakJoint(i int32, force, torque geom3d.Vec) {
	s.events.ReportBreak(i, force, torque)
	s.removeJoint(i)
}

// forbidContacts destroys the contacts between two bodies that a joint is about to keep from colliding.
func (s *Sim) forbidContacts(a, b int32) {
	// The search goes through the shapes of the first, and the ground has many.
	if s.Bodies.At(a).Type == state.Static {
		a, b = b, a
	}
	s.touches.DestroyContactsBetween(a, b)
}

// allowContacts lets a joint's bodies find their contacts, if it has kept them from colliding.
func (s *Sim) allowContacts(j *state.Joint) {
	if j.CollideConnected || j.BodyA == j.BodyB {
		return
	}
	// The shapes of one body are enough to search from, and the ground has many.
	body := j.BodyB
	if s.Bodies.At(body).Type == state.Static {
		body = j.BodyA
	}
	for shape := range s.shapeCache.Of(body) {
		s.broadPhase.MarkUnpaired(shape)
	}
}
