package kernel

import "unsafe"

// Copy copies src to the start of dst, which does not overlap it. For tables of
// this size, the built-in copy uses a string instruction that is slower on some
// processors.
func Copy(dst, src []byte) {
	const block = 128
	if dst = dst[:len(src)]; vector && len(src) >= 64*block {
		head := int(-uintptr(unsafe.Pointer(&dst[0])) % 64)
		body := (len(src) - head) / block * block
		copy(dst, src[:head])
		copyAVX2(&dst[head], &src[head], body)
		dst, src = dst[head+body:], src[head+body:]
	}
	copy(dst, src)
}
