// Package kernel is the 2D engine's inner loops, each in AVX2 assembly and in plain
// Go. The two give the same bits. The build tag purego leaves the assembly out.
// A kernel touches only the memory that it is handed, which package lanes lays out.
//
// The batch kernels are generated: their equations are in simd/gen, which
// is a module of its own.
package kernel

import (
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/simd"
)

// Func runs a kernel over the batches from lo up to hi.
type Func func(e *lanes.Env, lo, hi int)

// Fastest returns the batch kernels for this machine. The lanes of a batch must
// not share a body that they write.
func Fastest() *Set {
	if simd.AVX2 {
		return &avx2
	}
	return &Plain
}

// lesser and greater compare as the vector instructions do: of two equal numbers, they
// return the second. Go's min and max would choose between two zeros by their signs.

func lesser[F float32 | float64](a, b F) F  { return choose(a < b, a, b) }
func greater[F float32 | float64](a, b F) F { return choose(a > b, a, b) }

func choose[T uint8 | int32 | float32 | float64](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
