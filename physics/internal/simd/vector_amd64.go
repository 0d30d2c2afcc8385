//go:build !purego

package simd

import "golang.org/x/sys/cpu"

// Vector says whether the kernels run in assembly.
var Vector = cpu.X86.HasAVX2

const instructionSet = "avx2"
