//go:build !purego

package simd

import "golang.org/x/sys/cpu"

// Vector says whether the kernels run in assembly. Every arm64 processor has NEON, which Arm also
// calls Advanced SIMD, but GODEBUG=cpu.asimd=off hides it.
var Vector = cpu.ARM64.HasASIMD

const instructionSet = "neon"
