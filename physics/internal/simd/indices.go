package simd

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
