package simd

import "math/bits"

// Indices is an index into a table for each object in a batch. In a batch that is not full, the
// spare lanes come last and repeat the first as [ReadOnly], so they compute with safe numbers and
// write nothing.
type Indices [Width]int32

// Pad fills the lanes from used on as spare ones.
func (x *Indices) Pad(used int) {
	for lane := used; lane < Width; lane++ {
		x[lane] = x[0] | ReadOnly
	}
}

// LowestLane returns the lowest lane of a mask that has a bit for each lane of a batch. The
// final AND spares its callers a bounds check.
func LowestLane(mask uint8) int { return bits.TrailingZeros8(mask) & (Width - 1) }
