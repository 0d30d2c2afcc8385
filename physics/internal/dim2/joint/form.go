package joint

import (
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Form says which rows a joint has, and so which kernels solve it. It follows from the joint's kind
// and settings. A batch holds joints of one form.
type Form uint8

// The forms. Within a color they are solved in this order, so a new one goes last.
const (
	bareRevoluteForm Form = iota
	revoluteForm
	distanceForm
	mouseForm
	prismaticForm
	wheelForm
	weldForm
	motorForm
	gearForm
	pulleyForm
	ratchetForm

	// NoRows is the form of a joint that needs no solving. It also counts the others.
	NoRows
)

// FormOf returns a joint's form.
func FormOf(j *state.Joint) Form {
	k := &kinds[j.Kind]
	if k.needsOtherForm != nil && k.needsOtherForm(&j.JointSettings) {
		return k.otherForm
	}
	return k.form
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

var forms [NoRows]formEntry

// form describes a form whose batches have the type B.
type form[B any] struct {
	batches func(*lanes.Env) *[]B
	kernels func(*kernel.Set) Kernels
	// load fills in the settings of one lane. It is nil if the batch has none.
	load func(e *lanes.Env, j *state.Joint, batch *B, lane int)
}

// defineForm adds a form to the table. The file of a kind that has the form calls it once, from init.
func defineForm[B any, P constraint.JointBatch[B]](id Form, f form[B]) {
	joints := func(e *lanes.Env) []state.Joint { return e.Joints }
	forms[id] = formEntry{constraint.NewJointBatches[lanes.Env, state.Joint, B, P](joints, f.batches, f.load), f.kernels}
}
