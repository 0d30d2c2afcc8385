package joint

import (
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A motor joint drives body B to a pose in A's frame. It is an angular row and a point constraint,
// which share one spring. With d as the vector from A's anchor to B's:
//
//	C = angle, with a torque of at most the joint's maximum
//	C = d,     with a force of at most the joint's maximum

func init() {
	define(state.Motor, kind{
		features: Anchors | ReferenceAngle | Spring | MaxForce | MaxTorque,
		solve:    solveMotorJoint,
	})
}

func solveMotorJoint(e *lanes.Env, j *state.Joint, pass Pass) {
	var c constraint
	c.load(e, j, pass)
	armA, armB, separation := c.anchors()
	soft := c.springSoftness(j.Spring)

	bound := c.maxImpulse(j.MaxTorque)
	goal := rowGoal{positionError: currentAngle(e, j), soft: soft, minImpulse: -bound, maxImpulse: bound}
	c.solveRow(angularRow, &j.AngularImpulse, goal)

	point := c.pointConstraint(armA, armB)
	c.solvePoint(&point, separation, soft, c.maxImpulse(j.MaxForce))
	c.store()
}
