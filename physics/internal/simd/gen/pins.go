package main

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// A pin holds an anchor of body B on one of body A. With the levers rA and rB,
// and m = 1/mA + 1/mB:
//
//	gap   = (cB + rB) − (cA + rA)
//	speed = (vB + wB×rB) − (vA + wA×rA)
//	K     = m·1 + Σ [ r.y²  −r.x·r.y ; −r.x·r.y  r.x² ] / I
//
// and its mass is the inverse of K.

func preparePins(p *program) {
	joint := p.load("Joint")
	bodies := p.gather("Joints", joint, "BodyA", "BodyB")
	a, b := p.prepareSide("A", joint, bodies[0], nil), p.prepareSide("B", joint, bodies[1], nil)
	anchors := p.gather("Joints", joint, "AnchorA.X", "AnchorA.Y", "AnchorB.X", "AnchorB.Y")
	armA := p.storeVec("StartArmA", a.rotation.rotate(vec{anchors[0], anchors[1]}.minus(p.gatherVec("Bodies", bodies[0], "Center"))))
	armB := p.storeVec("StartArmB", b.rotation.rotate(vec{anchors[2], anchors[3]}.minus(p.gatherVec("Bodies", bodies[1], "Center"))))
	offset := p.storeVec("StartOffset", p.offset(bodies[0], bodies[1]))
	p.storeVec("Impulse", p.gatherVec("Joints", joint, "Impulse").times(p.param("WarmStartScale")).clamp(limit.Impulse))
	aimPin(p, offset, armA, armB)
}

// aimPin stores the levers, gap and mass for the bodies' present poses. Past the
// bound on K, the pin applies nothing.
func aimPin(p *program, offset, armA, armB vec) {
	p.storeVec("Separation", offset.plus(p.storeVec("ArmB", armB)).minus(p.storeVec("ArmA", armA)))

	a := armA.widen()
	spinA := a.times(p.load("InvInertiaA").widen())
	xx, xy, yy := spinA.y.times(a.y), spinA.x.times(a.y), spinA.x.times(a.x)
	b := armB.widen()
	spinB := b.times(p.load("InvInertiaB").widen())
	m := p.load("InvMassA").plus(p.load("InvMassB")).widen()
	xx, xy, yy = xx.plus(spinB.y.times(b.y)).plus(m), xy.plus(spinB.x.times(b.y)), yy.plus(spinB.x.times(b.x)).plus(m)

	// The determinant is never below m·(xx + yy − m), but cancellation can put
	// it there.
	det := xx.times(yy).minus(xy.times(xy)).atLeast(m.times(xx.plus(yy).minus(m))).atLeast(p.constant64(1e-30))
	inverse := p.constant64(1).over(det)
	tooStiff, zero := p.constant(tuning.MaxBlockTerm).below(xx.atLeast(yy).narrow()), p.constant(0)
	p.store("MassXX", tooStiff.choose(zero, yy.times(inverse).narrow()))
	p.store("MassXY", tooStiff.choose(zero, xy.times(inverse).narrow()))
	p.store("MassYY", tooStiff.choose(zero, xx.times(inverse).narrow()))
	impulse := p.loadVec("Impulse")
	p.storeVec("Impulse", vec{tooStiff.choose(zero, impulse.x), tooStiff.choose(zero, impulse.y)})
}

// pinSpeed returns the velocity of anchor B, seen from anchor A.
func pinSpeed(p *program, bodies *pair) vec {
	swing := p.loadVec("ArmB").times(bodies.b.angular).minus(p.loadVec("ArmA").times(bodies.a.angular))
	relative := bodies.b.linear.minus(bodies.a.linear)
	return vec{relative.x.minus(swing.y), relative.y.plus(swing.x)}
}

// pinStopping returns the summed impulse that would cancel a speed.
func pinStopping(p *program, speed vec) vec {
	xy := p.load("MassXY")
	return p.loadVec("Impulse").minus(vec{vec{p.load("MassXX"), xy}.dot(speed), vec{xy, p.load("MassYY")}.dot(speed)})
}

func pushPin(p *program, bodies *pair, impulse vec) {
	bodies.twist(p.loadVec("ArmA").cross(impulse), p.loadVec("ArmB").cross(impulse))
	bodies.finish(impulse, "")
}

// settlePin makes the pin's summed impulse the given one.
func settlePin(p *program, bodies *pair, impulse vec) {
	impulse = impulse.clamp(limit.Impulse)
	change := impulse.minus(p.loadVec("Impulse"))
	p.storeVec("Impulse", impulse)
	pushPin(p, bodies, change)
}

func warmPins(p *program) { pushPin(p, p.pair(), p.loadVec("Impulse")) }

func solvePins(p *program) {
	bodies := p.pair()
	speed := pinSpeed(p, bodies).plus(p.loadVec("Separation").times(p.param("JointSoftness.BiasRate")))
	settlePin(p, bodies, pinStopping(p, speed).times(p.param("JointSoftness.MassScale")))
}

func relaxPins(p *program) {
	moved := func(side string) (shift, arm vec) {
		turn := p.gather("DeltaRotations", p.load(side), turnFields...)
		return p.gatherVec("DeltaPositions", p.load(side), "Linear"), vec{turn[0], turn[1]}.rotate(p.loadVec("StartArm" + side))
	}
	shiftA, armA := moved("A")
	shiftB, armB := moved("B")
	aimPin(p, p.loadVec("StartOffset").plus(shiftB.minus(shiftA)), armA, armB)

	bodies := p.pair()
	settlePin(p, bodies, pinStopping(p, pinSpeed(p, bodies)))
}

func storePins(p *program) {
	impulse := p.loadVec("Impulse")
	p.scatter("Joints", p.load("Joint"), []string{"Impulse.X", "Impulse.Y"}, impulse.x, impulse.y)
}
