//go:build !purego

package simd

import "golang.org/x/sys/cpu"

// AVX2 says whether the kernels run in AVX2 assembly.
var AVX2 = cpu.X86.HasAVX2

//go:noescape
func copyAVX2(dst, src *byte, size int)

//go:noescape
func passesInRangeAVX2(data *byte, mask *RangeMaskEntry, entries, passes int) int
