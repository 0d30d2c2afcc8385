package joint

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// HasRunningMotor reports whether a joint has a motor that is on and is meant to move.
func HasRunningMotor(j *state.Joint) bool { return j.Motor && j.MotorSpeed != 0 && Has(j.Kind, Motor) }

// MotorTravel returns about how far a joint has moved along its motor in this step, in meters or
// radians. That is the speed of the motor's row, with the bodies' delta positions in place of
// their velocities.
func MotorTravel(e *lanes.Env, j *state.Joint) float32 {
	a, b := e.DeltaPositions[j.BodyA], e.DeltaPositions[j.BodyB]
	if Has(j.Kind, MaxTorque) {
		return b.Angular - a.Angular
	}
	armA := toWorld(e, j.BodyA, j.AnchorA.Sub(e.Bodies[j.BodyA].Center))
	armB := toWorld(e, j.BodyB, j.AnchorB.Sub(e.Bodies[j.BodyB].Center))
	moved := b.Linear.Sub(a.Linear)
	separation := e.SolverBodies[j.BodyB].Center.Sub(e.SolverBodies[j.BodyA].Center).Add(moved).Add(armB).Sub(armA)
	direction := separation.Unit()
	if Has(j.Kind, Axis) {
		direction = toWorld(e, j.BodyA, j.Axis)
	}
	// The direction may turn with body A, so A's arm reaches to anchor B.
	leverA := armA.Add(separation).Cross(direction)
	return direction.Dot(moved) + float32(armB.Cross(direction)*b.Angular) - float32(leverA*a.Angular)
}

// toWorld rotates a vector from a body's frame into the world, as the body stands after the substeps so far.
func toWorld(e *lanes.Env, body int32, v geom.Vec) geom.Vec {
	return e.DeltaRotations[body].Rotation.Apply(e.SolverBodies[body].Rotation.Apply(v))
}
