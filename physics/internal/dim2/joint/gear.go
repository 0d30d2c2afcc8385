package joint

import (
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A gear keeps B from slipping. With the angles counted from when the joint was made:
//
//	C = angleB − ratio·angleA
//	Ċ = wB − ratio·wA
//
// The joint's Angle holds C.

func init() {
	define(state.Gear, kind{
		features: Ratio,
		start:    startGear,
		solve:    solveGear,
		angle:    gearSlip,
	})
}

func startGear(j state.Joint) state.Joint {
	j.Angle = 0
	return j
}

func solveGear(e *lanes.Env, j *state.Joint, pass Pass) {
	var c constraint
	c.load(e, j, pass)
	row := jacobian{angularA: j.Ratio, angularB: 1}
	c.solveEquality(row, &j.AngularImpulse, gearSlip(e, j), c.rigidSoftness())
	c.store()
}

// gearSlip returns C after the substeps so far.
func gearSlip(e *lanes.Env, j *state.Joint) float64 {
	geared := float32(e.DeltaPositions[j.BodyA].Angular * j.Ratio)
	return j.Angle + float64(e.DeltaPositions[j.BodyB].Angular-geared)
}
