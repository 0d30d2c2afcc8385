// Package softlanes lays out what the kernels of soft bodies work on. A batch holds each number of eight
// particles or constraints side by side. Particles are named by their numbers within one soft body.
//
// The package holds none of the kernels' code, so that their generator can import it. Run "make generate"
// after any change to these fields.
package softlanes

import (
	"github.com/retrace/retrace/physics/internal/dim3/point"
	"github.com/retrace/retrace/physics/internal/simd"
)

// Width is how many particles or constraints a batch holds.
const Width = simd.Width

// These bounds keep every product of the kernels within a float32.
const (
	// MaxOffset is the farthest that a particle is from its soft body's origin along an axis, in m.
	MaxOffset = 1e6
	// MaxGive and MaxSoftness bound the two factors of a constraint's compliance.
	MaxGive     = 1e9
	MaxSoftness = 1e18
)

// Indices is a particle for each lane. Those of the spare lanes are [simd.ReadOnly].
type Indices = simd.Indices

// Floats is one number of each lane.
type Floats [Width]float32

// Vecs is one vector of each lane.
type Vecs struct{ X, Y, Z Floats }

// At returns a lane's vector.
func (v *Vecs) At(lane uint) point.Vec { return point.Vec{X: v.X[lane], Y: v.Y[lane], Z: v.Z[lane]} }

// Set replaces a lane's vector.
func (v *Vecs) Set(lane uint, to point.Vec) {
	v.X[lane] = to.X
	v.Y[lane] = to.Y
	v.Z[lane] = to.Z
}

// Env is all that a kernel reads or writes of one soft body.
type Env struct {
	Params

	Points []Point // by particle, as the constraints move them
	Starts []Point // the same, as the running substep began

	Particles  []ParticleBatch // particle i is in lane i mod Width of batch i / Width
	Tethers    []TetherBatch
	Edges      []EdgeBatch
	Hinges     []HingeBatch
	Tetrahedra []TetrahedronBatch
}

// Params is the numbers of one pass.
type Params struct {
	H, InvH float32 // the soft substep in seconds, and its inverse
	Decay   float32 // what linear damping leaves of a velocity in a substep
	// Softness is mean mass / (stiffness·H²), for the kind of constraint that is being solved. A constraint's
	// compliance in XPBD is that times its Give.
	Softness float32
	// A particle has strayed if, Lookahead seconds on, it will be more than √SquaredMargin from where its
	// course has it at CourseTime.
	Lookahead, CourseTime, SquaredMargin float32
}

// Point is where a particle is, from its soft body's origin.
type Point struct {
	Position point.Vec
	InvMass  float32 // the soft body's mean mass over the particle's, or 0 if it is pinned
}

// ParticleBatch is the motion of eight particles.
type ParticleBatch struct {
	Particle  Indices
	Velocity  Vecs
	Predicted Vecs // where the velocity alone takes it in the running substep

	Gain Vecs // the velocity that gravity and buoyancy add in a substep
	// In a substep, drag takes the share Drag of the velocity relative to Flow, and the further share
	// AxisDrag of the part of it along Axis.
	Flow, Axis     Vecs
	Drag, AxisDrag Floats

	// The last search for contacts expected it at Course + t·CourseVelocity, t seconds after that search.
	Course, CourseVelocity Vecs
	Strayed                uint8 // a bit for each lane
	_                      [31]uint8
}

// TetherBatch keeps eight particles within a length of the particles that hold their soft body.
type TetherBatch struct {
	Particle, Root Indices
	Length         Floats
}

// EdgeBatch keeps eight pairs of particles at their distances.
type EdgeBatch struct {
	A, B       Indices
	Rest, Give Floats
}

// HingeBatch resists bending at eight places. Each keeps the length of a weighted sum of four positions, which is
// zero where they lie flat or straight.
type HingeBatch struct {
	Particles  [4]Indices
	Weights    [4]Floats
	Rest, Give Floats
}

// TetrahedronBatch keeps the volumes of eight tetrahedra.
type TetrahedronBatch struct {
	Particles [4]Indices
	Rest      Floats // six times the volume
	Give      Floats
	// Floor is added to the divisor, so that a tetrahedron that is crushed to a line cannot throw its corners far.
	Floor Floats
}
