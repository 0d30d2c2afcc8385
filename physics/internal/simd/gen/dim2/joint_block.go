package dim2

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// Welds and prismatic joints solve their linear rows and their angular row together, as one block,
// in float64.
//
// The two parts each have a softness of their own. If they shared one through K, a torque would
// pull the linear rows open. So the entries c of K that couple the parts are scaled by the mass
// scale s, as an impulse is. With P the linear rows' part of K, k the angular row's, and linear₀
// and angular₀ the impulses that each part would add alone, the Schur complement gives:
//
//	angular = (angular₀ − s·(c/k)·linear₀) / (1 − s²·dependence)
//	linear  = linear₀ − s·(P⁻¹·c)·angular
//
// The dependence is c·P⁻¹·c / k. It is 0 if the parts do not affect each other, and near 1 for a
// body on a long lever. A block that is too ill-conditioned takes 0 for both it and c/k. The same
// equations then solve the angular row first, and the linear rows after it.

// maxDependence is the dependence from which a block is too ill-conditioned to solve as one.
const maxDependence = 1 - 1e-9

// blockRow is one linear row of a block, as the names of its fields.
type blockRow struct{ impulse, response, coupling string }

// prepareBlock stores what stays the same in a lanes.Block.
func (j *joint) prepareBlock() {
	invMassA, invMassB := j.Load("InvMassA"), j.Load("InvMassB")
	larger := invMassA.AtLeast(invMassB).AtLeast(j.Constant(0.5 / limit.Mass))
	j.Store("MassRatio", invMassA.AtMost(invMassB).Over(larger))
	j.Store("AngularMass", j.inverseOrZero(j.Load("InvInertiaA").Widen().Plus(j.Load("InvInertiaB").Widen())))
}

// inverseOrZero returns 1/x for a float64 that is above 0, and otherwise 0.
func (j *joint) inverseOrZero(x *lang.Value) *lang.Value {
	zero := j.Constant64(0)
	return zero.Below(x).Choose(j.Constant64(1), zero).Over(x.AtLeast(j.Constant64(1e-30)))
}

// storeBlock stores the terms of a block, given c and P⁻¹·c for each of its linear rows. IsTooLarge
// is nil, or a condition under which the parts are solved one after the other.
func (j *joint) storeBlock(rows []blockRow, c, response []*lang.Value, isTooLarge *lang.Value) {
	var couplings []*lang.Value
	for i, r := range rows {
		j.Store(r.response, response[i])
		couplings = append(couplings, c[i].Times(j.Load("AngularMass")))
	}
	dependence := dot(couplings, response)
	isOneBlock := dependence.Below(j.Constant64(maxDependence))
	if isTooLarge != nil {
		isOneBlock = isOneBlock.And(isTooLarge.Not())
	}
	zero := j.Constant64(0)
	j.Store("Dependence", isOneBlock.Choose(dependence, zero))
	for i, r := range rows {
		j.Store(r.coupling, isOneBlock.Choose(couplings[i], zero))
	}
}

func dot(a, b []*lang.Value) *lang.Value {
	sum := a[0].Times(b[0])
	for i := 1; i < len(a); i++ {
		sum = sum.Plus(a[i].Times(b[i]))
	}
	return sum
}

// blockSoftness returns the softness of the rows in a block, with its mass scale in float64. It is
// stiffer the more the parts depend on each other, so that a body on a long lever droops no more
// than one on a short lever. Between bodies of like mass it stays near the usual softness, because
// a chain of stiffer joints would not be stable.
func (j *joint) blockSoftness() softness {
	soft := j.rigid()
	if soft.massScale == nil {
		return soft
	}
	independence := j.Constant64(1).Minus(j.Load("Dependence")).Narrow()
	compliance := independence.AtLeast(j.Load("MassRatio")) // as a share of the usual one
	give := compliance.Times(j.Constant(1).Minus(soft.massScale))
	soft.massScale = soft.massScale.Over(soft.massScale.Plus(give)).Widen()
	return soft
}

// solveBlock returns the new accumulated impulses of the linear rows, and solves the angular row.
// Corrections is P⁻¹·(Ċ + biasRate·C) for the linear rows.
func (j *joint) solveBlock(rows []blockRow, corrections []*lang.Value, soft softness) (impulses []*lang.Value) {
	alone := func(field string, correction *lang.Value) *lang.Value {
		if soft.massScale == nil {
			return correction.Negate()
		}
		accumulated := j.Load(field).Widen()
		return soft.scaled(accumulated.Minus(correction)).Minus(accumulated)
	}
	added := func(field string, change *lang.Value) *lang.Value {
		return j.Load(field).Widen().Plus(change).Clamp(limit.Impulse).Narrow()
	}

	var linear, couplings []*lang.Value
	for i, r := range rows {
		linear = append(linear, alone(r.impulse, corrections[i]))
		couplings = append(couplings, j.Load(r.coupling))
	}
	angularError := soft.biased(j.speed(angle), angle.pastRest(j)).Widen()
	angular := alone("AngularImpulse", angularError.Times(j.Load("AngularMass")))
	schur := j.Constant64(1).Minus(soft.scaled(soft.scaled(j.Load("Dependence"))))
	angular = angular.Minus(soft.scaled(dot(couplings, linear))).Times(j.Constant64(1).Over(schur))

	scaledAngular := soft.scaled(angular)
	for i, r := range rows {
		impulses = append(impulses, added(r.impulse, linear[i].Minus(j.Load(r.response).Times(scaledAngular))))
	}
	j.apply(angle, j.replace("AngularImpulse", added("AngularImpulse", angular)))
	return impulses
}
