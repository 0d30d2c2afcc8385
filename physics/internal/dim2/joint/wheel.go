package joint

import (
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A wheel joint lets body B slide along an axis of body A, and turn. Its spring and limits act on the
// translation, and its motor on the turning.

func init() {
	define(state.Wheel, kind{features: Anchors | Axis | Limits | Motor | Spring | MaxTorque, form: wheelForm})
	defineForm(wheelForm, form[lanes.WheelBatch]{
		batches: func(e *lanes.Env) *[]lanes.WheelBatch { return &e.WheelBatches },
		kernels: func(k *kernel.Set) Kernels {
			return kernelsOf(k.PrepareWheel, k.WarmStartWheel, k.SolveWheel, k.RelaxWheel, k.StoreWheel)
		},
		load: loadWheel,
	})
}

func loadWheel(e *lanes.Env, j *state.Joint, b *lanes.WheelBatch, lane int) {
	loadTravel(e, j, j.MaxTorque, &b.Travel, lane)
}
