package simd

// Window is from one to [Width] consecutive particles that may be neighbors of some particle. A list
// of windows has those of one particle after those of another, and each particle has at least one.
type Window uint32

// The lowest three bits of a [Window] are its count, less 1. These are the others.
const (
	LastWindow  Window = Width // is set in the last window of a particle
	WindowShift        = 4     // is where the index of the window's first particle starts
)

// WindowOf returns the window on so many particles from a first one.
func WindowOf(first, count int32) Window { return Window(first)<<WindowShift | Window(count-1) }

// Bounds returns the index of the window's first particle, and the one after its last.
func (w Window) Bounds() (first, end int) {
	first = int(w >> WindowShift)
	return first, first + int(w%Width) + 1
}
