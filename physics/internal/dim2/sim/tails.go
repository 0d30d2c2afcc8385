package sim

// A recording describes the records in a call's tail, so that it can be read after
// they have changed.
func init() {
	CreateChain.Tail = pointLayout
	Shatter.Tail = pieceLayout
}
