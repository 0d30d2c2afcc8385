package dim2

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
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

func preparePointConstraints(p *lang.Program) {
	joint := p.Load("Joint")
	bodies := p.Gather("Joints", joint, "BodyA", "BodyB")
	a := prepareSide(p, "A", joint, bodies[0], nil)
	b := prepareSide(p, "B", joint, bodies[1], nil)
	anchors := p.Gather("Joints", joint, "AnchorA.X", "AnchorA.Y", "AnchorB.X", "AnchorB.Y")
	arm := func(body *lang.Value, rotation, anchor lang.Vec) lang.Vec {
		return rotation.Rotate(anchor.Minus(p.GatherVec("Bodies", body, "Center")))
	}
	armA := p.StoreVec("StartArmA", arm(bodies[0], a.rotation, lang.Vec{X: anchors[0], Y: anchors[1]}))
	armB := p.StoreVec("StartArmB", arm(bodies[1], b.rotation, lang.Vec{X: anchors[2], Y: anchors[3]}))
	offset := p.StoreVec("StartOffset", centerOffset(p, bodies[0], bodies[1]))
	p.StoreVec("Impulse", p.GatherVec("Joints", joint, "Impulse").Times(p.Param("WarmStartScale")).Clamp(limit.Impulse))
	updatePoint(p, offset, armA, armB)
}

// updatePoint stores the arms, the separation and K⁻¹ for the bodies' present poses. If K is too
// large to invert, the constraint applies nothing.
func updatePoint(p *lang.Program, offset, armA, armB lang.Vec) {
	p.StoreVec("ArmB", armB)
	toAnchorB := offset.Plus(armB)
	p.StoreVec("ArmA", armA)
	p.StoreVec("Separation", toAnchorB.Minus(armA))

	// K is [ xx −xy ; −xy yy ], in float64.
	a := armA.Widen()
	scaledA := a.Times(p.Load("InvInertiaA").Widen())
	xx := scaledA.Y.Times(a.Y)
	xy := scaledA.X.Times(a.Y)
	yy := scaledA.X.Times(a.X)
	b := armB.Widen()
	scaledB := b.Times(p.Load("InvInertiaB").Widen())
	m := p.Load("InvMassA").Plus(p.Load("InvMassB")).Widen()
	xx = xx.Plus(scaledB.Y.Times(b.Y)).Plus(m)
	xy = xy.Plus(scaledB.X.Times(b.Y))
	yy = yy.Plus(scaledB.X.Times(b.X)).Plus(m)

	det := xx.Times(yy).Minus(xy.Times(xy))
	// The true determinant is never below this bound, but cancellation can put the computed one there.
	lowerBound := m.Times(xx.Plus(yy).Minus(m))
	det = det.AtLeast(lowerBound).AtLeast(p.Constant64(1e-30))
	invDet := p.Constant64(1).Over(det)

	isTooLarge := p.Constant(tuning.MaxBlockTerm).Below(xx.AtLeast(yy).Narrow())
	zero := p.Constant(0)
	p.Store("MassXX", isTooLarge.Choose(zero, yy.Times(invDet).Narrow()))
	p.Store("MassXY", isTooLarge.Choose(zero, xy.Times(invDet).Narrow()))
	p.Store("MassYY", isTooLarge.Choose(zero, xx.Times(invDet).Narrow()))
	impulse := p.LoadVec("Impulse")
	p.StoreVec("Impulse", lang.Vec{X: isTooLarge.Choose(zero, impulse.X), Y: isTooLarge.Choose(zero, impulse.Y)})
}

// pointVelocity returns the velocity of anchor B, seen from anchor A.
func pointVelocity(p *lang.Program, bodies *pair) lang.Vec {
	// A quarter turn to the left makes this wB×rB − wA×rA.
	swing := p.LoadVec("ArmB").Times(bodies.b.angular).Minus(p.LoadVec("ArmA").Times(bodies.a.angular))
	relative := bodies.b.linear.Minus(bodies.a.linear)
	return lang.Vec{X: relative.X.Minus(swing.Y), Y: relative.Y.Plus(swing.X)}
}

// rigidPointImpulse returns the accumulated impulse that would cancel a velocity.
func rigidPointImpulse(p *lang.Program, velocity lang.Vec) lang.Vec {
	xy := p.Load("MassXY")
	impulse := p.LoadVec("Impulse")
	x := lang.Vec{X: p.Load("MassXX"), Y: xy}.Dot(velocity)
	y := lang.Vec{X: xy, Y: p.Load("MassYY")}.Dot(velocity)
	return impulse.Minus(lang.Vec{X: x, Y: y})
}

// applyPointImpulse applies an impulse at the anchors, and writes both velocities back.
func applyPointImpulse(p *lang.Program, bodies *pair, impulse lang.Vec) {
	bodies.applyAngular(p.LoadVec("ArmA").Cross(impulse), p.LoadVec("ArmB").Cross(impulse))
	bodies.finish(impulse, sameOnBothAxes)
}

// setPointImpulse replaces the accumulated impulse, and applies the difference.
func setPointImpulse(p *lang.Program, bodies *pair, impulse lang.Vec) {
	impulse = impulse.Clamp(limit.Impulse)
	change := impulse.Minus(p.LoadVec("Impulse"))
	p.StoreVec("Impulse", impulse)
	applyPointImpulse(p, bodies, change)
}

func warmStartPointConstraints(p *lang.Program) {
	applyPointImpulse(p, gatherPair(p), p.LoadVec("Impulse"))
}

func solvePointConstraints(p *lang.Program) {
	bodies := gatherPair(p)
	velocityError := pointVelocity(p, bodies).Plus(p.LoadVec("Separation").Times(p.Param("JointSoftness.BiasRate")))
	impulse := rigidPointImpulse(p, velocityError).Times(p.Param("JointSoftness.MassScale"))
	setPointImpulse(p, bodies, impulse)
}

// relaxPointConstraints follows the bodies' move, and then solves rigidly and without a bias.
func relaxPointConstraints(p *lang.Program) {
	moved := func(side string) (deltaPosition, arm lang.Vec) {
		rotation := p.Gather("DeltaRotations", p.Load(side), rotationFields...)
		deltaPosition = p.GatherVec("DeltaPositions", p.Load(side), "Linear")
		arm = lang.Vec{X: rotation[0], Y: rotation[1]}.Rotate(p.LoadVec("StartArm" + side))
		return deltaPosition, arm
	}
	deltaA, armA := moved("A")
	deltaB, armB := moved("B")
	updatePoint(p, p.LoadVec("StartOffset").Plus(deltaB.Minus(deltaA)), armA, armB)

	bodies := gatherPair(p)
	setPointImpulse(p, bodies, rigidPointImpulse(p, pointVelocity(p, bodies)))
}

func storePointConstraints(p *lang.Program) {
	impulse := p.LoadVec("Impulse")
	p.Scatter("Joints", p.Load("Joint"), []string{"Impulse.X", "Impulse.Y"}, impulse.X, impulse.Y)
}
