//go:build !purego

package fpmode

// The bits of FPCR that flush inputs to zero, change the handling of edge cases, enable the
// traps, choose the rounding and flush results to zero. By default, none is set.
const (
	modeBits    = 0x01c09f03
	defaultMode = 0
)
