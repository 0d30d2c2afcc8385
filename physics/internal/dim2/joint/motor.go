package joint

import (
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// HasRunningMotor reports whether a joint has a motor that is on, and is meant to move.
func HasRunningMotor(j *state.Joint) bool { return j.Motor && j.MotorSpeed != 0 && Has(j.Kind, Motor) }

// MotorTravel returns about how far a joint has moved along its motor in this step, in metres or
// radians. That is the speed of the motor's row, with the bodies' shifts in place of their velocities.
func MotorTravel(e *lanes.Env, j *state.Joint) float32 {
	shifted := func(body int32) side {
		return side{body, &e.SolverBodies[body], lanes.Velocity{Linear: e.DeltaPositions[body].Linear, Angular: e.DeltaPositions[body].Angular}}
	}
	s := solving{Env: e, Joint: j, a: shifted(j.BodyA), b: shifted(j.BodyB)}
	switch j.Kind {
	case state.Prismatic:
		lengthwise, _, _, _ := s.line()
		return s.speed(lengthwise)
	case state.Distance:
		armA, armB, span := s.anchors()
		return s.speed(along(direction(span), armA, armB))
	default:
		return s.speed(turning)
	}
}
