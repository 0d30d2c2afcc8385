package joint

import (
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A revolute joint is a point constraint, which the kernels solve. Its motor, spring and limits act on:
//
//	angle = angleB − angleA − reference
//	Ċ     = wB − wA

func init() {
	define(state.Revolute, kind{
		features:        Anchors | ReferenceAngle | Limits | Motor | Spring | MaxTorque,
		usesPointKernel: true,
		check:           checkRevolute,
		solve:           solveRevolute,
	})
}

func checkRevolute(s *state.JointSettings) error {
	if max(-s.Lower, s.Upper) > limit.Angle {
		return fault.New(fault.ErrLimit, "lower %v or upper %v is past the limit of ±%v", s.Lower, s.Upper, limit.Angle)
	}
	return nil
}

func solveRevolute(e *lanes.Env, j *state.Joint, pass Pass) {
	var c constraint
	c.load(e, j, pass)
	c.solveMotor(angularRow, j.MaxTorque)
	c.solveSpringAndLimits(angularRow, currentAngle(e, j), 0)
	c.store()
}
