package main

import "github.com/retrace/retrace/physics/internal/core/limit"

// This file is what all constraints do with their two bodies. An impulse P at the arms rA and rB gives:
//
//	vA' = vA − P / mA    wA' = wA − rA×P / IA
//	vB' = vB + P / mB    wB' = wB + rB×P / IB

// prepareSide stores body "A" or "B" of a constraint. Its inverse masses are scaled by
// invMassScale, unless that is nil. A body that then has none, or is in a spare lane, is marked
// read-only.
func (p *program) prepareSide(side string, constraint, body, invMassScale *value) solverBody {
	b := p.solverBody(body)
	if invMassScale != nil {
		b.invMass = b.invMass.times(invMassScale)
		b.invInertia = b.invInertia.times(invMassScale)
	}
	isImmovable := b.invMass.below(p.constant(0.5 / limit.Mass))
	p.store(side, body.readOnlyIf(isImmovable.or(constraint.isReadOnly())))
	p.store("InvMass"+side, b.invMass)
	p.store("InvInertia"+side, b.invInertia)
	return b
}

// pair is the velocities of a constraint's two bodies.
type pair struct {
	p    *program
	a, b motion
}

func (p *program) pair() *pair { return &pair{p, p.velocity(p.load("A")), p.velocity(p.load("B"))} }

// applyAngular applies an angular impulse of −onA to body A, and of onB to body B.
func (b *pair) applyAngular(onA, onB *value) {
	b.a.angular = b.a.angular.minus(b.p.load("InvInertiaA").times(onA))
	b.b.angular = b.b.angular.plus(b.p.load("InvInertiaB").times(onB))
}

// massModel is the suffix of the batch's fields that hold the inverse masses along y.
type massModel string

const (
	sameOnBothAxes massModel = ""
	perAxis        massModel = "Y" // an axis may be locked
)

// finish applies a linear impulse to B and its opposite to A, and writes both velocities back.
func (b *pair) finish(impulse vec, masses massModel) {
	p := b.p
	change := func(side string) vec {
		return vec{impulse.x.times(p.load("InvMass" + side)), impulse.y.times(p.load("InvMass" + side + string(masses)))}
	}
	p.setVelocity(p.load("A"), motion{b.a.linear.minus(change("A")), b.a.angular})
	p.setVelocity(p.load("B"), motion{b.b.linear.plus(change("B")), b.b.angular})
}
