//go:build !amd64 || purego

package simd

// AVX2 says whether the kernels run in AVX2 assembly. As a constant, it lets the compiler
// remove every use of the assembly's names.
const AVX2 = false

var (
	copyAVX2          func(dst, src *byte, size int)
	passesInRangeAVX2 func(data *byte, mask *RangeMaskEntry, entries, passes int) int
)
