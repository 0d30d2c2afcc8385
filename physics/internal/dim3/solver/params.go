package solver

import (
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// Params returns the numbers for a step with substeps of h seconds.
func Params(h float32, world *state.World) lanes.Params {
	p := lanes.Params{
		H:              h,
		InvH:           1 / h,
		WarmStartScale: constraint.WarmStartScale(h, world.Substep),
		MaxSpin:        tuning.MaxRotation / h,
		Gravity:        world.Gravity,
	}
	// A spring needs several substeps to each of its periods, so long substeps soften it.
	contactHertz := min(tuning.ContactHertz, float32(p.InvH*0.125))
	jointHertz := min(tuning.JointHertz, float32(p.InvH*0.25))
	p.ContactSoftness = constraint.SpringSoftness(contactHertz, tuning.ContactDampingRatio, h)
	p.StaticSoftness = constraint.SpringSoftness(2*contactHertz, tuning.ContactDampingRatio, h)
	p.JointSoftness = constraint.SpringSoftness(jointHertz, tuning.JointDampingRatio, h)
	p.MinBias = -tuning.MaxPushSpeed / p.ContactSoftness.MassScale
	return p
}
