package stage

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/joint"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
	"github.com/retrace/retrace/physics/internal/simd"
)

// The solver did not know that a body would be stopped, so the bodies that are joined to it would go on without it.
// They are held back here. Each joint is left to give a little, so a stop fades out along a chain, and the
// far end of that keeps its pace.

// jointGive is how far a joint is left to open, in meters.
const jointGive = 4 * tuning.LinearSlop

// maxMassRatio is how many times its own mass a stopped body can hold back in full. A car does not falter for its aerial.
const maxMassRatio = 4

// keepJointsTogether holds back the bodies that are joined to stopped ones, and then those that are joined to these.
func (cc *Continuous) keepJointsTogether(outcomes []outcome) {
	// maxRounds bounds the work in a loop of joints. In one round a stop spreads by at least one joint.
	const maxRounds = 64
	if cc.joints.awake.Len() == 0 {
		return
	}
	for batch, o := range outcomes {
		for mask := o.stopped; mask != 0; mask &= mask - 1 {
			cc.toHoldBack.Add(cc.env.BodyBatches[batch].Body[simd.LowestLane(mask)])
		}
	}
	for round := 0; round < maxRounds && cc.toHoldBack.Len() > 0; round++ {
		for body := range cc.toHoldBack.All() {
			cc.toHoldBack.Remove(body)
			cc.joints.EachOfBody(body, func(i int32) { cc.closeJoint(cc.state.Joints.At(i), body) })
		}
	}
	cc.toHoldBack.Clear()
}

// closeJoint takes from a joint of a stopped body what it has opened in this step, past its give. First the other
// body goes less far. What that leaves, as when a link has been stopped in its swing, the two share by their masses.
func (cc *Continuous) closeJoint(j *state.Joint, stopped int32) {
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
	excess := opening.Len() - max(jointGive, before.Len())
	if excess < tuning.LinearSlop {
		return
	}

	ahead := opening.Unit().Scale(sign)
	anchor = anchor.Sub(row.Center)
	moved := cc.endPose(other).ToWorld(anchor).Sub(cc.startPose(other).ToWorld(anchor)).Dot(ahead)
	mass, stoppedMass := row.Mass, cc.state.Bodies.At(stopped).Mass
	heldBack := float32(geom.Clamp(moved, 0, excess) * min(float32(maxMassRatio*stoppedMass)/mass, 1))
	ofStopped := float32((excess - heldBack) * (mass / (mass + stoppedMass)))
	cc.shift(other, ahead.Scale(ofStopped-excess))
	cc.shift(stopped, ahead.Scale(ofStopped))
}

// shift moves the end of a body's way, as far as its locks and the barriers allow. Its joints are then looked at again.
func (cc *Continuous) shift(body int32, by geom3d.Vec) {
	const least = tuning.LinearSlop / 4
	if by.Len() < least {
		return
	}
	by = cc.freeWay(body, cc.notInward(body, by).Mul(cc.env.Inertias[body].FreeLinear))
	if by.Len() < least {
		return
	}
	cc.addToWay(body, by)
	cc.takeBackFall(body, by.Unit(), 0, by.Neg())
	cc.toHoldBack.Add(body)
}

// notInward returns a translation less its part that leads into the nearest barrier that a body ends the step against.
func (cc *Continuous) notInward(body int32, by geom3d.Vec) geom3d.Vec {
	pose := cc.endPose(body)
	nearest, nearestTarget := collide.Hit{Separation: tuning.SpeculativeDistance}, int32(-1)
	for shape := range cc.shapes.Of(body) {
		cc.eachTarget(barriers, cc.boundsInTouch(shape, pose), func(target int32) {
			if !cc.areSolid(target, shape) {
				return
			}
			hit, isNear := cc.closestAtEnd(target, shape, pose, tuning.SpeculativeDistance)
			isNearer := hit.Separation < nearest.Separation || hit.Separation == nearest.Separation && target < nearestTarget
			if isNear && isNearer && hit.Normal.Dot(by) < 0 && cc.contacts.holdsUp(target, shape, hit.Normal.Y) {
				nearest, nearestTarget = hit, target
			}
		})
	}
	return by.AddScaled(nearest.Normal, -nearest.Normal.Dot(by))
}
