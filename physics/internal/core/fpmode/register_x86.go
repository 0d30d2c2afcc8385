//go:build (amd64 || 386.sse2) && !purego

package fpmode

// The bits of MXCSR that read subnormal numbers as zero, mask the traps, choose the rounding
// and flush to zero. By default, only the masks are set.
const (
	modeBits    = 0xffc0
	defaultMode = 0x1f80
)
