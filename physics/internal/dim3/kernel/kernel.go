// Package kernel is the 3D engine's inner loops, each in vector assembly and in plain Go. They all
// give the same bits. A kernel touches only the memory that it is handed, which package lanes lays out.
//
// The kernels are generated from the equations in simd/gen/dim3.
package kernel

import "github.com/retrace/retrace/physics/internal/simd"

// Fastest returns the batch kernels for this machine. The lanes of a batch must
// not share a body that they write.
func Fastest() *Set {
	if simd.Vector {
		return &vector
	}
	return &Plain
}
