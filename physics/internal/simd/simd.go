// Package simd chooses the instruction set that the kernels run in, and holds the kernels
// that work on plain bytes. The build tag purego leaves all assembly out.
//
// The folder gen, which is a module of its own, writes the kernels of this package and of
// the engines.
package simd

//go:generate env GOWORK=off go run -C gen -tags purego .

// Name says which kernels this machine runs: "avx2", "neon" or "plain".
func Name() string {
	if Vector {
		return instructionSet
	}
	return "plain"
}
