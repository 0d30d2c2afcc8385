package joint

import (
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A mouse joint pulls an anchor toward a place in the world.

func init() {
	define(state.Mouse, kind{features: Anchors | Spring | MaxForce | Target, hasPoint: true, form: mouseForm})
	defineForm(mouseForm, form[lanes.MouseBatch]{
		batches: func(e *lanes.Env) *[]lanes.MouseBatch { return &e.MouseBatches },
		kernels: func(k *kernel.Set) Kernels {
			return kernelsOf(k.PrepareMouse, k.WarmStartMouse, k.SolveMouse, k.RelaxMouse, k.StoreMouse)
		},
		load: loadMouse,
	})
}

func loadMouse(e *lanes.Env, j *state.Joint, b *lanes.MouseBatch, lane int) {
	b.StartOffset.Set(lane, e.SolverBodies[j.BodyB].Center.Sub(j.Target))
	loadSpring(e, j.Spring, &b.Spring, lane)
	b.MaxImpulse[lane] = maxImpulse(e, j.MaxForce)
}
