package joint

import (
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A distance joint keeps its anchors at a length. It is a rigid rod, unless it has a spring, limits or a motor.

func init() {
	define(state.Distance, kind{
		features: Anchors | Limits | Motor | Spring | MaxForce | Length,
		form:     distanceForm,
		check:    checkDistance,
	})
	defineForm(distanceForm, form[lanes.DistanceBatch]{
		batches: func(e *lanes.Env) *[]lanes.DistanceBatch { return &e.DistanceBatches },
		kernels: func(k *kernel.Set) Kernels {
			return kernelsOf(k.PrepareDistance, k.WarmStartDistance, k.SolveDistance, k.RelaxDistance, k.StoreDistance)
		},
		load: loadDistance,
	})
}

func checkDistance(s *state.JointSettings) error {
	if s.Lower < 0 {
		return fault.New(fault.ErrInvalid, "lower %v is not a length", s.Lower)
	}
	return nil
}

func loadDistance(e *lanes.Env, j *state.Joint, b *lanes.DistanceBatch, lane int) {
	loadTravel(e, j, j.MaxForce, &b.Travel, lane)
	b.Length[lane] = j.Length
	if !hasTravel(&j.JointSettings) {
		loadSpring(e, state.Spring{}, &b.Spring, lane)
	}
}
