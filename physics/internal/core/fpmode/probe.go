//go:build !(amd64 || 386.sse2 || arm64) || purego

package fpmode

import "math"

// Settable reports whether this build can set the mode. That takes assembly.
const Settable = false

// Without assembly the mode cannot be read either, so some arithmetic has to show it. The operands
// are variables, so that the compiler leaves that arithmetic to the processor.
var (
	subnormal = math.Float32frombits(4)
	half, one = float32(0.5), float32(1)
	// This is three quarters of the gap from 1 to the next float32. Only rounding to nearest
	// takes both 1 and −1 away from zero by it.
	mostOfAnULP = float32(3.0 / (1 << 25))
)

// setDefault cannot set anything in this build, so it reports whether the mode is the default already.
func setDefault() (found Mode, ok bool) {
	keepsSubnormals := math.Float32bits(subnormal*half) == 2
	roundsToNearest := one+mostOfAnULP != one && -one-mostOfAnULP != -one
	return Mode{}, keepsSubnormals && roundsToNearest
}

// writeControl is never reached, since the mode is never changed.
func writeControl(uint32) {}
