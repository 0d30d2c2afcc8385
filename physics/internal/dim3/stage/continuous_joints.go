package stage

import (
	"github.com/retrace/retrace/physics/internal/dim3/joint"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// The solver did not know that a body would be stopped, so the bodies that are joined to it would go on without it.
// They are held back here. Each joint is left to give a little, so a stop fades out along a chain, and the
// far end of that keeps its pace.

// jointGive is how far a joint is left to open, in meters.
const jointGive = 4 * tuning.LinearSlop

// keepJointsTogether holds back the bodies that are joined to stopped ones, and then those that are joined to these.
func (cc *Continuous) keepJointsTogether(outcomes []outcome) {
	// maxRounds bounds the work in a loop of joints. In one round a stop spreads by at least one joint.
	const maxRounds = 64
	if cc.joints.awake.Len() == 0 {
		return
	}
	for batch, o := range outcomes {
		for mask := o.stopped; mask != 0; mask &= mask - 1 {
			cc.toHoldBack.Add(cc.env.BodyBatches[batch].Body[lowestLane(mask)])
		}
	}
	for round := 0; round < maxRounds && cc.toHoldBack.Len() > 0; round++ {
		for body := range cc.toHoldBack.All() {
			cc.toHoldBack.Remove(body)
			cc.joints.EachOfBody(body, func(i int32) { cc.holdBack(cc.state.Joints.At(i), body) })
		}
	}
	cc.toHoldBack.Clear()
}

// holdBack shortens the way of the body that a joint ties to a stopped one, if the joint has opened. It takes away
// no more than that body has moved, so it never drives one.
func (cc *Continuous) holdBack(j *state.Joint, stopped int32) {
	other, anchor, sign := j.BodyB, j.AnchorB, float32(1)
	if other == stopped {
		other, anchor, sign = j.BodyA, j.AnchorA, -1
	}
	row := cc.state.Bodies.At(other)
	if other == stopped || row.Type != state.Dynamic || !cc.bodies.isAwake(other) {
		return
	}
	opening := joint.Opening(cc.env, j, cc.endPose(j.BodyA), cc.endPose(j.BodyB))
	if opening.Len() < jointGive+tuning.LinearSlop {
		return
	}
	before := joint.Opening(cc.env, j, cc.startPose(j.BodyA), cc.startPose(j.BodyB))
	ahead := opening.Unit().Scale(sign)
	anchor = anchor.Sub(row.Center)
	moved := cc.endPose(other).ToWorld(anchor).Sub(cc.startPose(other).ToWorld(anchor)).Dot(ahead)
	distance := min(opening.Len()-max(jointGive, before.Len()), moved)
	if distance < tuning.LinearSlop {
		return
	}
	back := cc.freeWay(other, ahead.Scale(-distance).Mul(cc.env.Inertias[other].FreeLinear))
	if back.Len() < tuning.LinearSlop/2 {
		return
	}
	cc.addToWay(other, back)
	cc.takeBackFall(other, ahead.Neg(), 0, back.Neg())
	cc.toHoldBack.Add(other)
}
