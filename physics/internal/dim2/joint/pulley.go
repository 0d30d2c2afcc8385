package joint

import (
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A pulley is a rope from anchor A over two places in the world to anchor B. It only pulls. With
// a and b the vectors from those places to the anchors:
//
//	C = length − |a| − ratio·|b| ≥ 0
//	Ċ = −(a/|a|)·(vA + wA×rA) − ratio·(b/|b|)·(vB + wB×rB)

func init() {
	define(state.Pulley, kind{
		features: Anchors | Length | Ratio,
		check:    checkPulley,
		solve:    solvePulley,
	})
}

func checkPulley(s *state.JointSettings) error {
	if s.Ratio < 0 {
		return fault.New(fault.ErrInvalid, "a pulley's ratio, %v, is below 0", s.Ratio)
	}
	return nil
}

func solvePulley(e *lanes.Env, j *state.Joint, pass Pass) {
	var c constraint
	c.load(e, j, pass)
	armA := c.a.arm(e, j.AnchorA)
	armB := c.b.arm(e, j.AnchorB)
	ropeA := c.a.offsetFrom(e, j.GroundA, armA)
	ropeB := c.b.offsetFrom(e, j.GroundB, armB)

	linearA := direction(ropeA)
	linearB := direction(ropeB).Scale(-j.Ratio)
	row := jacobian{linearA, linearB, armA.Cross(linearA), armB.Cross(linearB)}
	slack := float64(j.Length) - float64(ropeA.Len()) - float64(j.Ratio*ropeB.Len())
	c.solveLimit(row, &j.UpperImpulse, slack)
	c.store()
}
