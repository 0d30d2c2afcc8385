package joint

import (
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A revolute joint holds two anchors together. Its motor, spring and limits act on its angle. One
// that has none of them is bare, and is solved faster.

func init() {
	define(state.Revolute, kind{
		features:       Anchors | ReferenceAngle | Limits | Motor | Spring | MaxTorque,
		hasPoint:       true,
		form:           bareRevoluteForm,
		otherForm:      revoluteForm,
		needsOtherForm: hasTravel,
		check:          checkRevolute,
	})
	defineForm(bareRevoluteForm, form[lanes.BareRevoluteBatch]{
		batches: func(e *lanes.Env) *[]lanes.BareRevoluteBatch { return &e.BareRevoluteBatches },
		kernels: func(k *kernel.Set) Kernels {
			return kernelsOf(k.PrepareBareRevolute, k.WarmStartBareRevolute, k.SolveBareRevolute, k.RelaxBareRevolute, k.StoreBareRevolute)
		},
	})
	defineForm(revoluteForm, form[lanes.RevoluteBatch]{
		batches: func(e *lanes.Env) *[]lanes.RevoluteBatch { return &e.RevoluteBatches },
		kernels: func(k *kernel.Set) Kernels {
			return kernelsOf(k.PrepareRevolute, k.WarmStartRevolute, k.SolveRevolute, k.RelaxRevolute, k.StoreRevolute)
		},
		load: loadRevolute,
	})
}

func checkRevolute(s *state.JointSettings) error {
	if max(-s.Lower, s.Upper) > limit.Angle {
		return fault.New(fault.ErrLimit, "lower %v or upper %v is past the limit of ±%v", s.Lower, s.Upper, limit.Angle)
	}
	return nil
}

func loadRevolute(e *lanes.Env, j *state.Joint, b *lanes.RevoluteBatch, lane int) {
	loadTravel(e, j, j.MaxTorque, &b.Travel, lane)
	start := startAngle(e, j)
	b.Angle.Rest[lane] = angleAhead(0, start)
	b.Lower[lane] = angleAhead(float64(j.Lower), start)
	b.Upper[lane] = angleAhead(float64(j.Upper), start)
}
