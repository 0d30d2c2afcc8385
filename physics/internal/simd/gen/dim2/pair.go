package dim2

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// This file is what all constraints do with their two bodies. An impulse P at the arms rA and rB gives:
//
//	vA' = vA − P / mA    wA' = wA − rA×P / IA
//	vB' = vB + P / mB    wB' = wB + rB×P / IB

// prepareSide stores body "A" or "B" of a constraint. Its inverse masses are scaled by
// invMassScale, unless that is nil. A body that then has none, or is in a spare lane, is marked
// read-only.
func prepareSide(p *lang.Program, side string, constraint, body, invMassScale *lang.Value) solverBody {
	b := gatherSolverBody(p, body)
	if invMassScale != nil {
		b.invMass = b.invMass.Times(invMassScale)
		b.invInertia = b.invInertia.Times(invMassScale)
	}
	isImmovable := b.invMass.Below(p.Constant(0.5 / limit.Mass))
	p.Store(side, body.ReadOnlyIf(isImmovable.Or(constraint.IsReadOnly())))
	p.Store("InvMass"+side, b.invMass)
	p.Store("InvInertia"+side, b.invInertia)
	return b
}

// pair is the velocities of a constraint's two bodies.
type pair struct {
	p    *lang.Program
	a, b motion
}

func gatherPair(p *lang.Program) *pair {
	return &pair{p, gatherVelocity(p, p.Load("A")), gatherVelocity(p, p.Load("B"))}
}

// applyAngular applies an angular impulse of −onA to body A, and of onB to body B.
func (b *pair) applyAngular(onA, onB *lang.Value) {
	b.a.angular = b.a.angular.Minus(b.p.Load("InvInertiaA").Times(onA))
	b.b.angular = b.b.angular.Plus(b.p.Load("InvInertiaB").Times(onB))
}

// applyLinear applies a linear impulse of −onA to body A, and of onB to body B.
func (b *pair) applyLinear(onA, onB lang.Vec) {
	b.a.linear = b.a.linear.Minus(onA.Times(b.p.Load("InvMassA")))
	b.b.linear = b.b.linear.Plus(onB.Times(b.p.Load("InvMassB")))
}

// scatter writes both velocities back.
func (b *pair) scatter() {
	setVelocity(b.p, b.p.Load("A"), b.a)
	setVelocity(b.p, b.p.Load("B"), b.b)
}

// finish applies a contact's linear impulse to B and its opposite to A, and writes both velocities
// back. A contact has an inverse mass for each axis, since one may be locked.
func (b *pair) finish(impulse lang.Vec) {
	p := b.p
	change := func(side string) lang.Vec {
		return lang.Vec{X: impulse.X.Times(p.Load("InvMass" + side)), Y: impulse.Y.Times(p.Load("InvMass" + side + "Y"))}
	}
	setVelocity(p, p.Load("A"), motion{b.a.linear.Minus(change("A")), b.a.angular})
	setVelocity(p, p.Load("B"), motion{b.b.linear.Plus(change("B")), b.b.angular})
}
