//go:build !purego

package simd

// canStream says whether a copy can go past the cache.
var canStream = Vector

//go:noescape
func copyAVX2(dst, src *byte, size int)

func storeFence()

//go:noescape
func prefetch(start *byte, size int)
