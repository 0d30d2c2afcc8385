package sim

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/joint"
)

// A body that is slower than the speed of sleep would be stopped for good. That is wrong for one
// that a motor, a conveyor or a current drives slowly on purpose. So such a body stays awake for as
// long as it gets anywhere, and may sleep once it has stalled.

// isCreeping reports whether something that is driven at a speed has moved in this step by more
// than the solver's noise.
func (s *Sim) isCreeping(moved, drivenAt float32) bool {
	const noise = 1e-3 // m/s or rad/s
	return drivenAt != 0 && geom.Abs(moved) > min(float32(0.25*geom.Abs(drivenAt)), noise)*s.dt
}

// keepDrivenAwake runs once the bodies have moved, and before anything else has been woken.
func (s *Sim) keepDrivenAwake() {
	for i := range s.motors.All() {
		j := &s.Joints[i]
		if s.awakeJoints.Has(i) && s.isCreeping(joint.MotorTravel(&s.env, j), j.MotorSpeed) {
			s.wakeEnds(j)
		}
	}
	for i := range s.contacts.conveying.All() {
		link := &s.env.ContactInfos[i]
		for _, body := range [...]int32{link.BodyA, link.BodyB} {
			if s.isCreeping(s.shiftOf(body).Len(), link.Conveyor) {
				s.wake(body)
			}
		}
	}
}

// keepDriftingAwake runs before the solver, for an awake body in a current.
func (s *Sim) keepDriftingAwake(body int32, flow geom.Vec) {
	if s.isCreeping(float32(s.Bodies[body].Velocity.Dot(flow.Unit())*s.dt), flow.Len()) {
		s.wake(body)
	}
}
