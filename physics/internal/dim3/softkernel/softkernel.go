// Package softkernel is the inner loops of soft bodies, each in vector assembly and in plain Go. They all
// give the same bits. They are generated from the equations in simd/gen/soft3.
package softkernel

import "github.com/retrace/retrace/physics/internal/simd"

// Fastest returns the kernels for this machine. The lanes of a batch must not share a particle that they write.
func Fastest() *Set {
	if simd.Vector {
		return &vector
	}
	return &Plain
}
