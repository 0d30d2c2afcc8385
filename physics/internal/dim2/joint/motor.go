package joint

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A motor joint drives body B to a pose in A's frame, with one spring for the place and the angle.

func init() {
	define(state.Motor, kind{
		features: Anchors | ReferenceAngle | Spring | MaxForce | MaxTorque,
		hasPoint: true,
		form:     motorForm,
	})
	defineForm(motorForm, form[lanes.MotorBatch]{
		batches: func(e *lanes.Env) *[]lanes.MotorBatch { return &e.MotorBatches },
		kernels: func(k *kernel.Set) Kernels {
			return kernelsOf(k.PrepareMotor, k.WarmStartMotor, k.SolveMotor, k.RelaxMotor, k.StoreMotor)
		},
		load: loadMotor,
	})
}

func loadMotor(e *lanes.Env, j *state.Joint, b *lanes.MotorBatch, lane int) {
	b.Angle.Rest[lane] = angleAhead(0, startAngle(e, j))
	loadSpring(e, j.Spring, &b.Spring, lane)
	if j.Kind == state.Weld {
		loadSpring(e, j.AngularSpring, &b.AngularSpring, lane)
		b.MaxImpulse[lane] = 2 * limit.Impulse // longer than any impulse whose components are in range
		b.MaxAngularImpulse[lane] = limit.Impulse
		return
	}
	loadSpring(e, j.Spring, &b.AngularSpring, lane)
	b.MaxImpulse[lane] = maxImpulse(e, j.MaxForce)
	b.MaxAngularImpulse[lane] = maxImpulse(e, j.MaxTorque)
}
