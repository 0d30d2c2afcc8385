package joint

import (
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A prismatic joint lets body B slide along an axis of body A, and not turn. Its motor, spring and
// limits act on the translation.

func init() {
	define(state.Prismatic, kind{
		features: Anchors | ReferenceAngle | Axis | Limits | Motor | Spring | MaxForce,
		form:     prismaticForm,
	})
	defineForm(prismaticForm, form[lanes.PrismaticBatch]{
		batches: func(e *lanes.Env) *[]lanes.PrismaticBatch { return &e.PrismaticBatches },
		kernels: func(k *kernel.Set) Kernels {
			return kernelsOf(k.PreparePrismatic, k.WarmStartPrismatic, k.SolvePrismatic, k.RelaxPrismatic, k.StorePrismatic)
		},
		load: loadPrismatic,
	})
}

func loadPrismatic(e *lanes.Env, j *state.Joint, b *lanes.PrismaticBatch, lane int) {
	loadTravel(e, j, j.MaxForce, &b.Travel, lane)
	b.Angle.Rest[lane] = angleAhead(0, startAngle(e, j))
}
