package simd

import "unsafe"

// Stream makes a run of copies to memory that will not be read soon. A long run goes past the cache.
// That is quicker, and leaves the next step's data in the cache.
type Stream struct{ passesCache bool }

// NewStream begins a run that copies about so many bytes.
func NewStream(size int) Stream {
	const minSize = 128 << 10
	return Stream{passesCache: canStream && size >= minSize}
}

// Copy copies src to the start of dst, which does not overlap it.
func (s Stream) Copy(dst, src []byte) {
	const (
		cacheLine = 64
		block     = 128 // what the assembly copies at a time
	)
	dst = dst[:len(src)]
	if canStream && s.passesCache && len(src) >= cacheLine+block {
		// The assembly needs an aligned destination and whole blocks, so copy does both ends.
		head := int(-uintptr(unsafe.Pointer(&dst[0])) % cacheLine)
		body := (len(src) - head) / block * block
		copy(dst, src[:head])
		copyAVX2(&dst[head], &src[head], body)
		dst, src = dst[head+body:], src[head+body:]
	}
	copy(dst, src)
}

// End must follow the last copy, before another goroutine reads any of them.
func (s Stream) End() {
	if canStream && s.passesCache {
		storeFence()
	}
}

// Prefetch asks for some memory that will soon be read, and does not wait for it. It does nothing where copies cannot stream.
func Prefetch(memory []byte) {
	if canStream && len(memory) > 0 {
		prefetch(&memory[0], len(memory))
	}
}
