package main

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// A point constraint holds an anchor of body B on one of body A. With the centers of mass c, the
// arms r, and m = 1/mA + 1/mB:
//
//	separation = (cB + rB) − (cA + rA)
//	velocity   = (vB + wB×rB) − (vA + wA×rA)
//	K          = m·1 + Σ [ r.y²  −r.x·r.y ; −r.x·r.y  r.x² ] / I
//	impulse'   = massScale · (impulse − K⁻¹·(velocity + biasRate·separation))
//
// Unlike a contact's, its arms turn with the bodies in every substep.

func preparePointConstraints(p *program) {
	joint := p.load("Joint")
	bodies := p.gather("Joints", joint, "BodyA", "BodyB")
	a := p.prepareSide("A", joint, bodies[0], nil)
	b := p.prepareSide("B", joint, bodies[1], nil)
	anchors := p.gather("Joints", joint, "AnchorA.X", "AnchorA.Y", "AnchorB.X", "AnchorB.Y")
	arm := func(body *value, rotation, anchor vec) vec {
		return rotation.rotate(anchor.minus(p.gatherVec("Bodies", body, "Center")))
	}
	armA := p.storeVec("StartArmA", arm(bodies[0], a.rotation, vec{anchors[0], anchors[1]}))
	armB := p.storeVec("StartArmB", arm(bodies[1], b.rotation, vec{anchors[2], anchors[3]}))
	offset := p.storeVec("StartOffset", p.offset(bodies[0], bodies[1]))
	p.storeVec("Impulse", p.gatherVec("Joints", joint, "Impulse").times(p.param("WarmStartScale")).clamp(limit.Impulse))
	updatePoint(p, offset, armA, armB)
}

// updatePoint stores the arms, the separation and K⁻¹ for the bodies' present poses. If K is too
// large to invert, the constraint applies nothing.
func updatePoint(p *program, offset, armA, armB vec) {
	p.storeVec("ArmB", armB)
	toAnchorB := offset.plus(armB)
	p.storeVec("ArmA", armA)
	p.storeVec("Separation", toAnchorB.minus(armA))

	// K is [ xx −xy ; −xy yy ], in float64.
	a := armA.widen()
	scaledA := a.times(p.load("InvInertiaA").widen())
	xx := scaledA.y.times(a.y)
	xy := scaledA.x.times(a.y)
	yy := scaledA.x.times(a.x)
	b := armB.widen()
	scaledB := b.times(p.load("InvInertiaB").widen())
	m := p.load("InvMassA").plus(p.load("InvMassB")).widen()
	xx = xx.plus(scaledB.y.times(b.y)).plus(m)
	xy = xy.plus(scaledB.x.times(b.y))
	yy = yy.plus(scaledB.x.times(b.x)).plus(m)

	det := xx.times(yy).minus(xy.times(xy))
	// The true determinant is never below this bound, but cancellation can put the computed one there.
	lowerBound := m.times(xx.plus(yy).minus(m))
	det = det.atLeast(lowerBound).atLeast(p.constant64(1e-30))
	invDet := p.constant64(1).over(det)

	isTooLarge := p.constant(tuning.MaxBlockTerm).below(xx.atLeast(yy).narrow())
	zero := p.constant(0)
	p.store("MassXX", isTooLarge.choose(zero, yy.times(invDet).narrow()))
	p.store("MassXY", isTooLarge.choose(zero, xy.times(invDet).narrow()))
	p.store("MassYY", isTooLarge.choose(zero, xx.times(invDet).narrow()))
	impulse := p.loadVec("Impulse")
	p.storeVec("Impulse", vec{isTooLarge.choose(zero, impulse.x), isTooLarge.choose(zero, impulse.y)})
}

// pointVelocity returns the velocity of anchor B, seen from anchor A.
func pointVelocity(p *program, bodies *pair) vec {
	// A quarter turn to the left makes this wB×rB − wA×rA.
	swing := p.loadVec("ArmB").times(bodies.b.angular).minus(p.loadVec("ArmA").times(bodies.a.angular))
	relative := bodies.b.linear.minus(bodies.a.linear)
	return vec{relative.x.minus(swing.y), relative.y.plus(swing.x)}
}

// rigidPointImpulse returns the accumulated impulse that would cancel a velocity.
func rigidPointImpulse(p *program, velocity vec) vec {
	xy := p.load("MassXY")
	impulse := p.loadVec("Impulse")
	x := vec{p.load("MassXX"), xy}.dot(velocity)
	y := vec{xy, p.load("MassYY")}.dot(velocity)
	return impulse.minus(vec{x, y})
}

// applyPointImpulse applies an impulse at the anchors, and writes both velocities back.
func applyPointImpulse(p *program, bodies *pair, impulse vec) {
	bodies.applyAngular(p.loadVec("ArmA").cross(impulse), p.loadVec("ArmB").cross(impulse))
	bodies.finish(impulse, sameOnBothAxes)
}

// setPointImpulse replaces the accumulated impulse, and applies the difference.
func setPointImpulse(p *program, bodies *pair, impulse vec) {
	impulse = impulse.clamp(limit.Impulse)
	change := impulse.minus(p.loadVec("Impulse"))
	p.storeVec("Impulse", impulse)
	applyPointImpulse(p, bodies, change)
}

func warmStartPointConstraints(p *program) { applyPointImpulse(p, p.pair(), p.loadVec("Impulse")) }

func solvePointConstraints(p *program) {
	bodies := p.pair()
	velocityError := pointVelocity(p, bodies).plus(p.loadVec("Separation").times(p.param("JointSoftness.BiasRate")))
	impulse := rigidPointImpulse(p, velocityError).times(p.param("JointSoftness.MassScale"))
	setPointImpulse(p, bodies, impulse)
}

// relaxPointConstraints follows the bodies' move, and then solves rigidly and without a bias.
func relaxPointConstraints(p *program) {
	moved := func(side string) (deltaPosition, arm vec) {
		rotation := p.gather("DeltaRotations", p.load(side), rotationFields...)
		deltaPosition = p.gatherVec("DeltaPositions", p.load(side), "Linear")
		arm = vec{rotation[0], rotation[1]}.rotate(p.loadVec("StartArm" + side))
		return deltaPosition, arm
	}
	deltaA, armA := moved("A")
	deltaB, armB := moved("B")
	updatePoint(p, p.loadVec("StartOffset").plus(deltaB.minus(deltaA)), armA, armB)

	bodies := p.pair()
	setPointImpulse(p, bodies, rigidPointImpulse(p, pointVelocity(p, bodies)))
}

func storePointConstraints(p *program) {
	impulse := p.loadVec("Impulse")
	p.scatter("Joints", p.load("Joint"), []string{"Impulse.X", "Impulse.Y"}, impulse.x, impulse.y)
}
