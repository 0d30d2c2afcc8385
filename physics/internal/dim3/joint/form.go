package joint

import (
	"github.com/retrace/retrace/physics/internal/dim3/kernel"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Form says which rows a joint has, and so which kernels solve it.
type Form uint8

// NoRows is the form of a joint that needs no solving. It also counts the others.
const NoRows Form = 0

func FormOf(*state.Joint) Form { return NoRows }

// Kernels is the kernels of one form.
type Kernels struct{ Prepare, WarmStart, Solve, Relax, Store kernel.Func }

func (f Form) Kernels(*kernel.Set) Kernels                     { return Kernels{} }
func (f Form) Place(_ *lanes.Env, memory []byte, _ int) []byte { return memory }
func (f Form) Load(_ *lanes.Env, _ []lanes.Indices, _, _ int)  {}
func MaxBatchSize() int                                        { return 0 }
