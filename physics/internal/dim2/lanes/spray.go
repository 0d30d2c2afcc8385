package lanes

import "github.com/retrace/retrace/physics/geom"

// SmoothingRadius is how many units of a [ParticleArrays]'s coordinates the pressure reaches over.
const SmoothingRadius = 1 << 16

// ParticleArrays is particles, by place. Each list has [Width] spare entries, as a kernel reads
// past the end of a [Window].
type ParticleArrays struct {
	// X and Y wrap around. Only differences between neighbours mean anything.
	X, Y         []int32
	VX, VY       []float32
	Weight       []float32 // how crowded it is, itself counted as 1
	Pressure     []float32 // as the speed that it adds in a substep
	InvWeight    []float32 // 1 over its neighbours' weight, or over that at rest if that is more
	VelocityLoss []geom.Vec
	Fabric       []Fabric
	// CorrectionXX and CorrectionXY are the first row of a symmetric matrix with no trace. The
	// matrices of both particles of a pair correct the direction in which they push each other.
	CorrectionXX, CorrectionXY []float32

	Damping float32
	// A pair's pressure adds at most Most, plus Brake times the speed at which it closes.
	MaxPush, MaxPushSlope float32
}

// Fabric is a particle's fabric tensor, which says in which directions its neighbours lie.
// It is symmetric, and in the units of the coordinates.
type Fabric struct {
	Trace float32 // xx + yy
	// Deviator is (xx − yy, xy + yx). It is zero if the neighbours lie evenly all around, and
	// as long as the trace if they lie on one line.
	Deviator geom.Vec
}

// NewParticleArrays returns room for so many particles.
func NewParticleArrays(particles int) ParticleArrays {
	n := particles + Width
	floats := func() []float32 { return make([]float32, n) }
	return ParticleArrays{
		X: make([]int32, n), Y: make([]int32, n), VX: floats(), VY: floats(),
		Weight: floats(), Pressure: floats(), InvWeight: floats(), VelocityLoss: make([]geom.Vec, n),
		Fabric: make([]Fabric, n), CorrectionXX: floats(), CorrectionXY: floats(),
	}
}

// Window is from one to [Width] places in a row, which may be near some particle. A list
// of them has those of one particle after those of another, and each has at least one.
type Window uint32

// The bits of a [Window]. Its count, less 1, is below them.
const (
	LastWindow  Window = Width // of its particle
	WindowShift        = 4     // of its first place
)

// WindowOf returns the window on so many places from a first one.
func WindowOf(first, count int32) Window { return Window(first)<<WindowShift | Window(count-1) }

// Bounds returns the window's first place, and the one after its last.
func (w Window) Bounds() (first, end int) {
	first = int(w >> WindowShift)
	return first, first + int(w%Width) + 1
}
