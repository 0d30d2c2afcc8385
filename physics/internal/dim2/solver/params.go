package solver

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// Params returns the numbers for a step with substeps of h seconds.
func Params(h float32, world *state.World) lanes.Params {
	p := lanes.Params{
		H:              h,
		InvH:           1 / h,
		WarmStartScale: 1,
		MaxSpin:        tuning.MaxRotation / h,
		Gravity:        world.Gravity,
		UpY:            world.Up().Y,
	}
	// The bound is half of the shortest substep, which leaves room for rounding.
	hasStepped := world.Substep >= limit.MinTimeStep/(2*limit.Substeps)
	if hasStepped {
		p.WarmStartScale = h / world.Substep
	}

	// A spring needs several substeps to each of its periods, so long substeps soften it.
	contactHertz := min(tuning.ContactHertz, float32(p.InvH*0.125))
	jointHertz := min(tuning.JointHertz, float32(p.InvH*0.25))
	p.ContactSoftness = lanes.SpringSoftness(contactHertz, tuning.ContactDampingRatio, h)
	p.StaticSoftness = lanes.SpringSoftness(2*contactHertz, tuning.ContactDampingRatio, h)
	p.JointSoftness = lanes.SpringSoftness(jointHertz, tuning.JointDampingRatio, h)
	p.MinBias = -tuning.MaxPushSpeed / p.ContactSoftness.MassScale
	return p
}
