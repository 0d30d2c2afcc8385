package dim3

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// This file is what all constraints do with their two bodies. An impulse P at the arms rA and rB, with
// an angular impulse T, gives:
//
//	vA' = vA − P / mA    wA' = wA − IA⁻¹·(rA×P + T)
//	vB' = vB + P / mB    wB' = wB + IB⁻¹·(rB×P + T)

// prepareSide stores body "A" or "B" of a constraint, and returns its inverse mass, locks aside. The
// inverse masses are scaled by invMassScale, unless that is nil. A body that then has none, or is in a
// spare lane, is marked read-only.
func prepareSide(p *lang.Program, side string, constraint, body, invMassScale value) (invMass value) {
	scale := func(x value) value {
		if invMassScale == nil {
			return x
		}
		return x.Times(invMassScale)
	}
	linear := p.Gather("Masses", body, "Linear.X", "Linear.Y", "Linear.Z", "InvMass")
	p.StoreVec3("InvMass"+side, vec{X: scale(linear[0]), Y: scale(linear[1]), Z: scale(linear[2])})
	invMass = scale(linear[3])
	isImmovable := invMass.Below(p.Constant(0.5 / limit.Mass))
	p.Store(side, body.ReadOnlyIf(isImmovable.Or(constraint.IsReadOnly())))
	for i, entry := range p.Gather("Masses", body, symmetricFields...) {
		p.Store("InvInertia"+side+"."+symmetricFields[i], scale(entry))
	}
	return invMass
}

func invInertiaOf(p *lang.Program, side string) symmetric { return loadSymmetric(p, "InvInertia"+side) }

// pair is the velocities of a constraint's two bodies, or their delta positions.
type pair struct {
	p    *lang.Program
	a, b motion
}

func gatherPair(p *lang.Program, table string) *pair {
	return &pair{p, gatherMotion(p, table, p.Load("A")), gatherMotion(p, table, p.Load("B"))}
}

// applyAngular applies an angular impulse of −onA to body A, and of onB to body B.
func (b *pair) applyAngular(onA, onB vec) {
	b.a.angular = b.a.angular.Minus(invInertiaOf(b.p, "A").apply(onA))
	b.b.angular = b.b.angular.Plus(invInertiaOf(b.p, "B").apply(onB))
}

// applyLinear applies a linear impulse of −onA to body A, and of onB to body B.
func (b *pair) applyLinear(onA, onB vec) {
	b.a.linear = b.a.linear.Minus(scaled(onA, b.p.LoadVec3("InvMassA")))
	b.b.linear = b.b.linear.Plus(scaled(onB, b.p.LoadVec3("InvMassB")))
}

// scatter writes both velocities back.
func (b *pair) scatter() {
	setVelocity(b.p, b.p.Load("A"), b.a)
	setVelocity(b.p, b.p.Load("B"), b.b)
}
