//go:build !amd64 || purego

package simd

// canStream says whether a copy can go past the cache. As a constant, it lets the compiler remove
// the uses of the assembly.
const canStream = false

var (
	copyAVX2   func(dst, src *byte, size int)
	storeFence func()
	prefetch   func(start *byte, size int)
)
