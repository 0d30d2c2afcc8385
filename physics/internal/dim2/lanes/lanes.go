// Package lanes lays out the scratch that the kernels work on. A batch holds each number of eight
// objects side by side, so that one vector instruction works on all eight. An object's position in
// its batch is its lane.
//
// The package holds none of the kernels' code, so that their generator can import it. The generator
// names these fields in strings and puts their offsets in the assembly, so run "make generate" after
// any change to them.
package lanes

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/simd"
)

// Width is how many objects a batch holds.
const Width = simd.Width

// Floats is one number of each object in a batch.
type Floats [Width]float32

// Doubles is one float64 of each object in a batch.
type Doubles [Width]float64

// Vecs is one vector of each object in a batch.
type Vecs struct{ X, Y Floats }

// Set sets one lane.
func (v *Vecs) Set(lane int, to geom.Vec) {
	v.X[lane] = to.X
	v.Y[lane] = to.Y
}

// Indices is an index into a table for each object in a batch.
type Indices = simd.Indices

// Env is all that a batch kernel reads or writes.
type Env struct {
	Params

	// These are tables of the state.
	Bodies   []state.Body
	Contacts []state.Contact
	Joints   []state.Joint

	// These are by body. A static body has no velocity and no delta position, and its delta rotation
	// is the identity.
	SolverBodies   []SolverBody
	Velocities     []Velocity
	DeltaPositions []DeltaPosition
	DeltaRotations []DeltaRotation
	AxisMasks      []AxisMask

	ContactInfos []ContactInfo // by contact

	ManifoldBatches []ManifoldBatch
	BodyBatches     []BodyBatch
	ContactBatches  []ContactBatch
	JointBatches
}

// Params is the numbers of one step.
type Params struct {
	H, InvH float32 // the substep in seconds, and its inverse
	// WarmStartScale is this step's substep over the last step's. It turns the stored impulses into
	// those of the same forces.
	WarmStartScale float32
	MaxSpin        float32 // in rad/s
	// MinBias is the bias at which a soft contact pushes an overlap apart at tuning.MaxPushSpeed.
	MinBias float32
	UpY     float32 // 1, or −1 if y is down
	Gravity geom.Vec

	// StaticSoftness is for a contact in which one body cannot be moved.
	ContactSoftness, StaticSoftness, JointSoftness Softness
}

// Softness turns a rigid constraint into a damped spring.
type Softness = constraint.Softness
