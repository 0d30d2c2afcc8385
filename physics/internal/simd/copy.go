package simd

import "unsafe"

// StreamCopy copies src to the start of dst, which does not overlap it and will not be read soon.
// A large copy goes past the cache. That is quicker, and leaves the next step's data in the cache.
func StreamCopy(dst, src []byte) {
	const (
		cacheLine = 64
		block     = 128 // what the assembly copies at a time
		minSize   = 1024 * block
	)
	dst = dst[:len(src)]
	if canStream && len(src) >= minSize {
		// The assembly needs an aligned destination and whole blocks, so copy does both ends.
		head := int(-uintptr(unsafe.Pointer(&dst[0])) % cacheLine)
		body := (len(src) - head) / block * block
		copy(dst, src[:head])
		copyAVX2(&dst[head], &src[head], body)
		dst, src = dst[head+body:], src[head+body:]
	}
	copy(dst, src)
}
