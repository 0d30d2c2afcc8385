package lanes

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/simd"
)

// SmoothingRadius is how far the pressure reaches, in the units of the coordinates of [ParticleArrays].
const SmoothingRadius = 1 << 16

// ParticleArrays is particles as one array for each quantity, in an order that keeps neighbors near
// each other. Each array has [Width] spare entries, because a kernel reads past the end of a [Window].
type ParticleArrays struct {
	// X and Y wrap around. Only differences between neighbors mean anything.
	X, Y         []int32
	VX, VY       []float32
	Weight       []float32  // how crowded the particle is, itself counted as 1
	Pressure     []float32  // as the speed that it adds in a substep
	InvWeight    []float32  // 1 over its neighbors' weight, or over that at rest if that is more
	VelocityLoss []geom.Vec // what its neighbors take from its velocity in a substep
	Fabric       []Fabric
	// CorrectionXX and CorrectionXY are the first row of a symmetric matrix with no trace. The
	// matrices of both particles of a pair correct the direction in which they push each other.
	CorrectionXX, CorrectionXY []float32

	Damping float32
	// A pair's pressure adds a speed of at most MaxPush, plus MaxPushSlope times the speed at which
	// the pair closes.
	MaxPush, MaxPushSlope float32
}

// Fabric is a particle's fabric tensor, which says in which directions its neighbors lie.
// It is symmetric, and in the units of the coordinates.
type Fabric struct {
	Trace float32 // xx + yy
	// Deviator is (xx − yy, xy + yx). It is zero if the neighbors lie evenly all around, and
	// as long as the trace if they lie on one line.
	Deviator geom.Vec
}

// NewParticleArrays returns room for so many particles.
func NewParticleArrays(particles int) ParticleArrays {
	n := particles + Width
	return ParticleArrays{
		X:            make([]int32, n),
		Y:            make([]int32, n),
		VX:           make([]float32, n),
		VY:           make([]float32, n),
		Weight:       make([]float32, n),
		Pressure:     make([]float32, n),
		InvWeight:    make([]float32, n),
		VelocityLoss: make([]geom.Vec, n),
		Fabric:       make([]Fabric, n),
		CorrectionXX: make([]float32, n),
		CorrectionXY: make([]float32, n),
	}
}

// Window is some consecutive particles that may be neighbors of a particle.
type Window = simd.Window

// LastWindow is set in the last window of a particle.
const LastWindow = simd.LastWindow

// WindowOf returns the window on so many particles from a first one.
func WindowOf(first, count int32) Window { return simd.WindowOf(first, count) }
