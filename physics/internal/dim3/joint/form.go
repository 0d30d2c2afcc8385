package joint

import (
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/dim3/kernel"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Form says which rows a joint has, and so which kernels solve it. It follows from the joint's kind
// and settings. A batch holds joints of one form.
type Form uint8

// The forms. Within a color they are solved in this order, so a new one goes last.
const (
	bareSphericalForm Form = iota
	sphericalForm
	revoluteForm
	distanceForm
	mouseForm
	prismaticForm
	wheelForm
	weldForm
	motorForm
	gearForm
	pulleyForm
	parallelForm
	sixAxisForm

	// NoRows is the form of a joint that needs no solving. It also counts the others.
	NoRows
)

// FormOf returns a joint's form.
func FormOf(j *state.Joint) Form {
	switch {
	case j.Kind == state.Spherical && !j.Limit && !j.ConeLimit && j.Spring.Hertz == 0 && j.FrictionTorque == 0:
		return bareSphericalForm
	case j.Kind == state.Weld && (j.Spring.Hertz != 0 || j.AngularSpring.Hertz != 0):
		return motorForm
	default:
		return usualForms[j.Kind]
	}
}

var usualForms = [...]Form{
	state.Filter:    NoRows,
	state.Spherical: sphericalForm,
	state.Revolute:  revoluteForm,
	state.Distance:  distanceForm,
	state.Mouse:     mouseForm,
	state.Prismatic: prismaticForm,
	state.Wheel:     wheelForm,
	state.Weld:      weldForm,
	state.Motor:     motorForm,
	state.Gear:      gearForm,
	state.Pulley:    pulleyForm,
	state.Parallel:  parallelForm,
	state.SixAxis:   sixAxisForm,
}

// Kernels is the kernels of one form.
type Kernels struct{ Prepare, WarmStart, Solve, Relax, Store kernel.Func }

func kernelsOf(prepare, warmStart, solve, relax, store kernel.Func) Kernels {
	return Kernels{Prepare: prepare, WarmStart: warmStart, Solve: solve, Relax: relax, Store: store}
}

// Kernels picks a form's kernels from a set.
func (f Form) Kernels(set *kernel.Set) Kernels { return forms[f].kernels(set) }

// Place makes the form's batches in an Env from the start of some memory, and returns what is left of it.
// So all forms share one block, whose size need not allow for each being the only one.
func (f Form) Place(e *lanes.Env, memory []byte, batches int) (rest []byte) {
	return forms[f].Place(e, memory, batches)
}

// Load fills the batches from lo up to hi with the joints that are planned for them, and with
// their settings. The Prepare kernel does the rest.
func (f Form) Load(e *lanes.Env, planned []lanes.Indices, lo, hi int) {
	forms[f].Load(e, planned, lo, hi)
}

// MaxBatchSize returns the bytes of the largest form's batch.
func MaxBatchSize() (size int) {
	for _, f := range forms {
		size = max(size, f.Size)
	}
	return size
}

// formEntry is a form without the type of its batch.
type formEntry struct {
	constraint.JointBatches[lanes.Env]
	kernels func(*kernel.Set) Kernels
}

// newForm describes a form whose batches have the type B. Load fills in the settings of one lane, and is nil if there are none.
func newForm[B any, P constraint.JointBatch[B]](
	load func(*lanes.Env, *state.Joint, *B, int), batches func(*lanes.Env) *[]B, kernels func(*kernel.Set) Kernels,
) formEntry {
	joints := func(e *lanes.Env) []state.Joint { return e.Joints }
	return formEntry{constraint.NewJointBatches[lanes.Env, state.Joint, B, P](joints, batches, load), kernels}
}

var forms = [NoRows]formEntry{
	bareSphericalForm: newForm(nil,
		func(e *lanes.Env) *[]lanes.BareSphericalBatch { return &e.BareSphericalBatches },
		func(k *kernel.Set) Kernels {
			return kernelsOf(k.PrepareBareSpherical, k.WarmStartBareSpherical, k.SolveBareSpherical, k.RelaxBareSpherical, k.StoreBareSpherical)
		}),
	sphericalForm: newForm(loadSpherical,
		func(e *lanes.Env) *[]lanes.SphericalBatch { return &e.SphericalBatches },
		func(k *kernel.Set) Kernels {
			return kernelsOf(k.PrepareSpherical, k.WarmStartSpherical, k.SolveSpherical, k.RelaxSpherical, k.StoreSpherical)
		}),
	revoluteForm: newForm(loadRevolute,
		func(e *lanes.Env) *[]lanes.RevoluteBatch { return &e.RevoluteBatches },
		func(k *kernel.Set) Kernels {
			return kernelsOf(k.PrepareRevolute, k.WarmStartRevolute, k.SolveRevolute, k.RelaxRevolute, k.StoreRevolute)
		}),
	distanceForm: newForm(loadDistance,
		func(e *lanes.Env) *[]lanes.DistanceBatch { return &e.DistanceBatches },
		func(k *kernel.Set) Kernels {
			return kernelsOf(k.PrepareDistance, k.WarmStartDistance, k.SolveDistance, k.RelaxDistance, k.StoreDistance)
		}),
	mouseForm: newForm(loadMouse,
		func(e *lanes.Env) *[]lanes.MouseBatch { return &e.MouseBatches },
		func(k *kernel.Set) Kernels {
			return kernelsOf(k.PrepareMouse, k.WarmStartMouse, k.SolveMouse, k.RelaxMouse, k.StoreMouse)
		}),
	prismaticForm: newForm(loadPrismatic,
		func(e *lanes.Env) *[]lanes.PrismaticBatch { return &e.PrismaticBatches },
		func(k *kernel.Set) Kernels {
			return kernelsOf(k.PreparePrismatic, k.WarmStartPrismatic, k.SolvePrismatic, k.RelaxPrismatic, k.StorePrismatic)
		}),
	wheelForm: newForm(loadWheel,
		func(e *lanes.Env) *[]lanes.WheelBatch { return &e.WheelBatches },
		func(k *kernel.Set) Kernels {
			return kernelsOf(k.PrepareWheel, k.WarmStartWheel, k.SolveWheel, k.RelaxWheel, k.StoreWheel)
		}),
	weldForm: newForm(nil,
		func(e *lanes.Env) *[]lanes.WeldBatch { return &e.WeldBatches },
		func(k *kernel.Set) Kernels {
			return kernelsOf(k.PrepareWeld, k.WarmStartWeld, k.SolveWeld, k.RelaxWeld, k.StoreWeld)
		}),
	motorForm: newForm(loadMotor,
		func(e *lanes.Env) *[]lanes.MotorBatch { return &e.MotorBatches },
		func(k *kernel.Set) Kernels {
			return kernelsOf(k.PrepareMotor, k.WarmStartMotor, k.SolveMotor, k.RelaxMotor, k.StoreMotor)
		}),
	gearForm: newForm(loadGear,
		func(e *lanes.Env) *[]lanes.GearBatch { return &e.GearBatches },
		func(k *kernel.Set) Kernels {
			return kernelsOf(k.PrepareGear, k.WarmStartGear, k.SolveGear, k.RelaxGear, k.StoreGear)
		}),
	pulleyForm: newForm(loadPulley,
		func(e *lanes.Env) *[]lanes.PulleyBatch { return &e.PulleyBatches },
		func(k *kernel.Set) Kernels {
			return kernelsOf(k.PreparePulley, k.WarmStartPulley, k.SolvePulley, k.RelaxPulley, k.StorePulley)
		}),
	parallelForm: newForm(loadParallel,
		func(e *lanes.Env) *[]lanes.ParallelBatch { return &e.ParallelBatches },
		func(k *kernel.Set) Kernels {
			return kernelsOf(k.PrepareParallel, k.WarmStartParallel, k.SolveParallel, k.RelaxParallel, k.StoreParallel)
		}),
	sixAxisForm: newForm(loadSixAxis,
		func(e *lanes.Env) *[]lanes.SixAxisBatch { return &e.SixAxisBatches },
		func(k *kernel.Set) Kernels {
			return kernelsOf(k.PrepareSixAxis, k.WarmStartSixAxis, k.SolveSixAxis, k.RelaxSixAxis, k.StoreSixAxis)
		}),
}
