//go:build !(amd64 || arm64) || purego

package simd

// Vector says whether the kernels run in assembly. As a constant, it lets the compiler
// remove every use of the assembly's names.
const Vector = false

const instructionSet = ""
