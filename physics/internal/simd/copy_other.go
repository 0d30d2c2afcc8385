//go:build !amd64 || purego

package simd

// canStream says whether a copy can go past the cache. As a constant, it lets the compiler remove
// the use of copyAVX2.
const canStream = false

var copyAVX2 func(dst, src *byte, size int)
