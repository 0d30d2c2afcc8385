// Package lang is the language in which kernels are written. It knows no engine and no
// instruction set.
//
// A kernel's body is a Go function that runs once, at generation time, and states the arithmetic
// of one lane. Each method that it calls on a [Program] or a [Value] appends one operation to the
// program, and every back end does those operations in that order. Fields are named by paths such
// as "Points[1].Separation", which are looked up in the types that the kernel's [Set] gives.
//
// A mistake in a body, such as a missing field or a sum of two widths, panics at its line.
package lang

import "reflect"

// Set is the kernels of one generated package.
type Set struct {
	Dir string // the package's folder, under physics/internal
	// Env is the struct that the batch kernels are handed. It holds their parameters, and slices
	// of their batches and of their tables' rows.
	Env     reflect.Type
	Kernels []Kernel
}

// Shape is how a kernel is called, and what it loops over.
type Shape int

// Each shape is described at the function that makes such a kernel.
const (
	BatchShape Shape = iota
	BlockShape
	NeighborShape
	ScanShape
)

// Kernel is one inner loop.
type Kernel struct {
	Name      string
	Shape     Shape
	Arguments []Argument // the pointers that it is handed
	// These four are of batch kernels alone.
	Batches, Indices string
	Interleave       int
	PrefetchRows     bool

	Entry reflect.Type // of a scan's pattern

	body func(*Program)
}

// Argument is a pointer to a struct.
type Argument struct {
	Name   string
	Struct reflect.Type
}

// Pointer returns an argument of the type *T.
func Pointer[T any](name string) Argument { return Argument{name, reflect.TypeFor[T]()} }

// Batch returns a kernel of the form func(e *Env, lo, hi int), which runs its body for each lane of
// the batches from lo up to hi. Batches names their slice in the Env. Indices names the field of a
// batch whose read-only lanes are the spare ones.
func Batch(name, batches, indices string, body func(*Program)) Kernel {
	return Kernel{Name: name, Shape: BatchShape, Batches: batches, Indices: indices, Interleave: 1, body: body}
}

// Interleaved returns a batch kernel that works on two batches at once in AVX2. That hides the
// latency of a long chain of operations, but the two share the sixteen registers.
func (k Kernel) Interleaved() Kernel {
	k.Interleave = 2
	return k
}

// PrefetchingRows returns a batch kernel that, in AVX2, asks early for the rows that a later batch's indices name.
// That pays in the first kernel of a step to reach rows that are scattered over a large table.
func (k Kernel) PrefetchingRows() Kernel {
	k.PrefetchRows = true
	return k
}

// Block returns a kernel without a loop, which runs its body for the eight lanes of its arguments.
// Its paths begin with an argument's name. It must not read what it has already written.
func Block(name string, body func(*Program), arguments ...Argument) Kernel {
	return Kernel{Name: name, Shape: BlockShape, Arguments: arguments, body: body}
}

// Neighbors returns a kernel of the form func(s *Arrays, windows []simd.Window, first, end int),
// which sums over the neighbors of the particles from first up to end. It runs its body for each
// particle and each lane of that particle's windows. Arrays holds parameters, and slices that have
// an entry for each particle and simd.Width spare ones.
func Neighbors[Arrays any](name string, body func(*Program)) Kernel {
	return Kernel{Name: name, Shape: NeighborShape, Arguments: []Argument{Pointer[Arrays]("s")}, body: body}
}

// Scan returns a kernel of the form func(data []byte, pattern []Entry, passes int) int, which tests
// some data. It runs its body for each 32-bit word, with an entry of the pattern for each eight words.
// A pass goes once through the pattern, which must not be empty, and the data must be long enough
// for all passes. The kernel returns how many succeed before one fails a requirement.
func Scan[Entry any](name string, body func(*Program)) Kernel {
	return Kernel{Name: name, Shape: ScanShape, Entry: reflect.TypeFor[Entry](), body: body}
}

// Compile runs the body of each kernel, and drops the operations that have no effect.
func (s Set) Compile() []*Program {
	programs := make([]*Program, len(s.Kernels))
	for i, k := range s.Kernels {
		p := &Program{Kernel: k}
		if k.Shape == BatchShape {
			p.Arguments = []Argument{{"e", s.Env}}
		}
		k.body(p)
		p.Values = p.Needed(p.Effects()...)
		for _, v := range p.Values {
			for _, arg := range v.Args {
				arg.Uses++
			}
		}
		programs[i] = p
	}
	return programs
}
