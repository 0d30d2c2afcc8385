package joint

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

var frameAxes = [3]geom3d.Vec{{X: 1}, {Y: 1}, {Z: 1}}

// HasRunningMotor reports whether a joint has a motor that is on and is meant to move.
func HasRunningMotor(j *state.Joint) bool {
	if j.Kind != state.SixAxis {
		return j.Motor && j.MotorSpeed != 0 && Has(j.Kind, Motor)
	}
	for i := range frameAxes {
		if isRunning(&j.Linear[i]) || isRunning(&j.Angular[i]) {
			return true
		}
	}
	return false
}

func isRunning(f *state.Freedom) bool { return f.Motor && f.MotorSpeed != 0 }

// MotorTravel returns about how far a joint has moved along its motor in this step, in meters or radians,
// and the speed that the motor aims for. Of several motors, it reports the one that has moved farthest.
func MotorTravel(e *lanes.Env, j *state.Joint) (moved, drivenAt float32) {
	a, b := &e.DeltaPositions[j.BodyA], &e.DeltaPositions[j.BodyB]
	rotationA, rotationB := rotationOf(e, j.BodyA), rotationOf(e, j.BodyB)
	frame := rotationA.Mul(j.FrameA)
	turned := b.Angular.Sub(a.Angular)
	if Has(j.Kind, MaxTorque) {
		return rotationB.Mul(j.FrameB).Undo(turned).X, j.MotorSpeed
	}

	armA := rotationA.Apply(j.AnchorA.Sub(e.Bodies[j.BodyA].Center))
	armB := rotationB.Apply(j.AnchorB.Sub(e.Bodies[j.BodyB].Center))
	shift := b.Linear.Sub(a.Linear)
	// The motor's direction may turn with body A, so A's arm reaches to anchor B.
	armToB := e.SolverBodies[j.BodyB].Center.Sub(e.SolverBodies[j.BodyA].Center).Add(shift).Add(armB)
	slid := shift.Add(b.Angular.Cross(armB)).Sub(a.Angular.Cross(armToB))
	switch j.Kind {
	case state.Distance:
		return slid.Dot(armToB.Sub(armA).Unit()), j.MotorSpeed
	case state.Prismatic:
		return frame.Undo(slid).X, j.MotorSpeed
	}

	consider := func(f *state.Freedom, distance float32) {
		if isRunning(f) && geom.Abs(distance) >= geom.Abs(moved) {
			moved = distance
			drivenAt = f.MotorSpeed
		}
	}
	for i, axis := range frameAxes {
		consider(&j.Linear[i], frame.Undo(slid).Dot(axis))
		consider(&j.Angular[i], frame.Undo(turned).Dot(axis))
	}
	return moved, drivenAt
}

// rotationOf returns a body's rotation after the substeps so far.
func rotationOf(e *lanes.Env, body int32) geom3d.Quat {
	return e.DeltaRotations[body].Rotation.Mul(e.SolverBodies[body].Rotation)
}
