package joint

import (
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A pulley is a rope from anchor A over two places in the world to anchor B. It only pulls.

func init() {
	define(state.Pulley, kind{features: Anchors | Length | Ratio, form: pulleyForm, check: checkPulley})
	defineForm(pulleyForm, form[lanes.PulleyBatch]{
		batches: func(e *lanes.Env) *[]lanes.PulleyBatch { return &e.PulleyBatches },
		kernels: func(k *kernel.Set) Kernels {
			return kernelsOf(k.PreparePulley, k.WarmStartPulley, k.SolvePulley, k.RelaxPulley, k.StorePulley)
		},
		load: loadPulley,
	})
}

func checkPulley(s *state.JointSettings) error {
	if s.Ratio < 0 {
		return fault.New(fault.ErrInvalid, "a pulley's ratio, %v, is below 0", s.Ratio)
	}
	return nil
}

func loadPulley(e *lanes.Env, j *state.Joint, b *lanes.PulleyBatch, lane int) {
	b.FromGroundA.Set(lane, e.SolverBodies[j.BodyA].Center.Sub(j.GroundA))
	b.FromGroundB.Set(lane, e.SolverBodies[j.BodyB].Center.Sub(j.GroundB))
	b.Length[lane] = j.Length
	b.Ratio[lane] = j.Ratio
}
