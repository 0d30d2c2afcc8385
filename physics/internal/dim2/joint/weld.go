package joint

import (
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A weld holds two anchors together, and the angle at 0. If it has a spring for either, it is solved
// as a motor joint of unbounded strength.

func init() {
	define(state.Weld, kind{
		features:       Anchors | ReferenceAngle | Spring | AngularSpring,
		hasPoint:       true,
		form:           weldForm,
		otherForm:      motorForm,
		needsOtherForm: func(s *state.JointSettings) bool { return s.Spring.Hertz != 0 || s.AngularSpring.Hertz != 0 },
	})
	defineForm(weldForm, form[lanes.WeldBatch]{
		batches: func(e *lanes.Env) *[]lanes.WeldBatch { return &e.WeldBatches },
		kernels: func(k *kernel.Set) Kernels {
			return kernelsOf(k.PrepareWeld, k.WarmStartWeld, k.SolveWeld, k.RelaxWeld, k.StoreWeld)
		},
		load: loadWeld,
	})
}

func loadWeld(e *lanes.Env, j *state.Joint, b *lanes.WeldBatch, lane int) {
	b.Angle.Rest[lane] = angleAhead(0, startAngle(e, j))
}
