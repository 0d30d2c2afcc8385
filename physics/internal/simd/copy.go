package simd

import "unsafe"

// StreamCopy copies src to the start of dst, which does not overlap it and will not be
// read soon. A large copy goes past the cache, which is quicker, and leaves the
// next step's data there.
func StreamCopy(dst, src []byte) {
	const block = 128
	dst = dst[:len(src)]
	if AVX2 && len(src) >= 1024*block {
		head := int(-uintptr(unsafe.Pointer(&dst[0])) % 64)
		body := (len(src) - head) / block * block
		copy(dst, src[:head])
		copyAVX2(&dst[head], &src[head], body)
		dst, src = dst[head+body:], src[head+body:]
	}
	copy(dst, src)
}
