package joint

import (
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Several kinds of joint leave one row free to travel, and offer a motor, a spring and limits
// on it. With x the position along that row:
//
//	motor:   Ċ = motor speed, with a force of at most the joint's maximum
//	spring:  C = x − rest
//	limits:  x − lower ≥ 0  and  upper − x ≥ 0

// solveMotor drives a row at the joint's motor speed, if the motor is on.
func (c *constraint) solveMotor(row jacobian, maxForce float32) {
	j := c.joint
	if !j.Motor {
		return
	}
	bound := c.maxImpulse(maxForce)
	goal := rowGoal{targetSpeed: j.MotorSpeed, soft: lanes.Softness{MassScale: 1}, minImpulse: -bound, maxImpulse: bound}
	c.solveRow(row, &j.MotorImpulse, goal)
}

// solveSpringAndLimits solves whichever of the two the joint has.
func (c *constraint) solveSpringAndLimits(row jacobian, position, rest float64) {
	j := c.joint
	if j.Spring.Hertz > 0 {
		c.solveEquality(row, &j.SpringImpulse, position-rest, c.springSoftness(j.Spring))
	}
	if j.Limit {
		c.solveLimit(row, &j.LowerImpulse, position-float64(j.Lower))
		c.solveLimit(row.negated(), &j.UpperImpulse, float64(j.Upper)-position)
	}
}

// HasRunningMotor reports whether a joint has a motor that is on and is meant to move.
func HasRunningMotor(j *state.Joint) bool { return j.Motor && j.MotorSpeed != 0 && Has(j.Kind, Motor) }

// MotorTravel returns about how far a joint has moved along its motor in this step, in meters or
// radians. That is the speed of the motor's row, with the bodies' delta positions in place of
// their velocities.
func MotorTravel(e *lanes.Env, j *state.Joint) float32 {
	var c constraint
	c.load(e, j, Relax)
	c.a.Velocity = asVelocity(e.DeltaPositions[j.BodyA])
	c.b.Velocity = asVelocity(e.DeltaPositions[j.BodyB])
	if motorRow := kinds[j.Kind].motorRow; motorRow != nil {
		return c.speed(motorRow(c))
	}
	return c.speed(angularRow)
}

func asVelocity(delta lanes.DeltaPosition) lanes.Velocity {
	return lanes.Velocity{Linear: delta.Linear, Angular: delta.Angular}
}
