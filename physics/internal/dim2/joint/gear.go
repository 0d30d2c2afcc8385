package joint

import (
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A gear turns body B at a ratio of body A's spin. The joint's Angle holds how far B has slipped since
// the joint was made.

func init() {
	define(state.Gear, kind{features: Ratio, form: gearForm, start: startGear})
	defineForm(gearForm, form[lanes.GearBatch]{
		batches: func(e *lanes.Env) *[]lanes.GearBatch { return &e.GearBatches },
		kernels: func(k *kernel.Set) Kernels {
			return kernelsOf(k.PrepareGear, k.WarmStartGear, k.SolveGear, k.RelaxGear, k.StoreGear)
		},
		load: loadGear,
	})
}

func startGear(j state.Joint) state.Joint {
	j.Angle = 0
	return j
}

func loadGear(_ *lanes.Env, j *state.Joint, b *lanes.GearBatch, lane int) {
	b.Angle.LeverA[lane] = j.Ratio
	b.Angle.LeverB[lane] = 1
	b.Angle.Rest[lane] = angleAhead(0, j.Angle)
}

// gearSlip returns a gear's Angle after the substeps so far.
func gearSlip(e *lanes.Env, j *state.Joint) float64 {
	geared := float32(e.DeltaPositions[j.BodyA].Angular * j.Ratio)
	return j.Angle + float64(e.DeltaPositions[j.BodyB].Angular-geared)
}
