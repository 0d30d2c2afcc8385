package dim3

import (
	"fmt"

	"github.com/retrace/retrace/physics/internal/core/limit"
)

// If a block's angular and linear rows shared one softness through K, a torque would pull the linear
// rows open. So in a split block each part has a softness of its own. With O the entries of K that
// couple the parts, and s the mass scale, the solve pass does:
//
//	S  = K − (1 − s)·O
//	λ' = s · (λ − S⁻¹·(Ċ + biasRate·C − (1 − s)·O·λ))
//
// The parts' independence is the least share of a linear row's mobility that is left once the rows
// before it hold. It is near 0 for a body on a long lever, and the block is stiffer in proportion, so
// that such a body droops no more than one on a short lever. Between bodies of like mass it keeps
// about the usual softness, because a chain of stiffer joints would not be stable.

// angularRows is how many rows the first part of a split block has.
const angularRows = 3

func couplingField(linear, angular int) string {
	return fmt.Sprintf("Split.Couplings[%d][%d]", linear-angularRows, angular)
}

// storeSplit stores a lanes.Split, given K and its factors. It overwrites k.
func (j *joint) storeSplit(k [][]value, f factors, scales []value) {
	one := j.Constant64(1)
	leverage := one
	for i := angularRows; i < len(k); i++ {
		leverage = leverage.AtLeast(k[i][i].Times(f(i, i)))
	}
	compliance := one.Over(leverage).AtLeast(j.massRatio().Widen()) // as a share of the usual one
	usual := j.Param("JointSoftness.MassScale").Widen()
	massScale := usual.Over(usual.Plus(compliance.Times(one.Minus(usual))))
	j.Store("Split.MassScale", massScale.Narrow())
	give := one.Minus(massScale)
	for i := angularRows; i < len(k); i++ {
		for column := range angularRows {
			coupling := j.Store(couplingField(i, column), k[i][column].Times(give))
			k[i][column] = k[i][column].Minus(coupling)
		}
	}
	j.storeFactorsOf("Split.Factors", k, scales)
}

// massRatio returns the lighter body's mass over the heavier's.
func (j *joint) massRatio() value {
	invMass := func(side string) value {
		v := j.LoadVec3("InvMass" + side)
		return v.X.AtLeast(v.Y).AtLeast(v.Z)
	}
	a, b := invMass("A"), invMass("B")
	return a.AtMost(b).Over(a.AtLeast(b).AtLeast(j.Constant(0.5 / limit.Mass)))
}

// uncouple subtracts (1 − s)·O·λ from the rows' velocity errors. Fields names their impulses.
func (j *joint) uncouple(velocityErrors []value, fields []string) {
	var impulses []value
	for _, field := range fields {
		impulses = append(impulses, j.Load(field).Widen())
	}
	for i := angularRows; i < len(fields); i++ {
		for column := range angularRows {
			coupling := j.Load(couplingField(i, column))
			velocityErrors[i] = velocityErrors[i].Minus(coupling.Times(impulses[column]))
			velocityErrors[column] = velocityErrors[column].Minus(coupling.Times(impulses[i]))
		}
	}
}
