package joint

import (
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// This file turns the settings that several kinds share into the numbers of a lane.

// loadSpring sets a lane to a spring, or to a rigid row if there is no spring.
func loadSpring(e *lanes.Env, spring state.Spring, to *lanes.Spring, lane int) {
	solve, relax := e.JointSoftness, lanes.Softness{MassScale: 1}
	if spring.Hertz != 0 {
		solve = constraint.SpringSoftness(spring.Hertz, spring.DampingRatio, e.H)
		relax = solve
	}
	to.Solve.Set(lane, solve)
	to.Relax.Set(lane, relax)
}

// loadTravel sets a lane's motor, spring and limits. MaxForce is that of the motor.
func loadTravel(e *lanes.Env, j *state.Joint, maxForce float32, to *lanes.Travel, lane int) {
	to.MotorSpeed[lane] = j.MotorSpeed
	to.MaxMotorImpulse[lane] = 0
	if j.Motor {
		to.MaxMotorImpulse[lane] = maxImpulse(e, maxForce)
	}

	soft := constraint.SpringSoftness(j.Spring.Hertz, j.Spring.DampingRatio, e.H)
	to.Spring.Solve.Set(lane, soft)
	to.Spring.Relax.Set(lane, soft)

	to.Lower[lane] = j.Lower
	to.Upper[lane] = j.Upper
	to.MaxLimitImpulse[lane] = 0
	if j.Limit {
		to.MaxLimitImpulse[lane] = limit.Impulse
	}
}

// hasTravel reports whether a joint has a motor, a spring or limits.
func hasTravel(s *state.JointSettings) bool { return s.Motor || s.Limit || s.Spring.Hertz > 0 }

// maxImpulse returns the impulse that a force or torque gives in a substep.
func maxImpulse(e *lanes.Env, force float32) float32 {
	impulse := float32(force * e.H)
	if impulse > limit.Impulse {
		return limit.Impulse
	}
	return impulse
}

// angleAhead returns the position of an angular row at which a joint has some angle, given the one
// that it starts the step with. Positions count from that start, so float32 is enough however often
// the joint has turned. They are held to a range in which no impulse overflows.
func angleAhead(angle, start float64) float32 {
	return float32(scalar.Clamp(angle-start, -4*limit.Angle, 4*limit.Angle))
}
