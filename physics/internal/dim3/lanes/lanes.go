// Package lanes lays out the scratch that the 3D kernels work on. A batch holds each number of eight
// objects side by side, so that one vector instruction works on all eight. An object's position in
// its batch is its lane.
//
// The package holds none of the kernels' code, so that their generator can import it. The generator
// names these fields in strings and puts their offsets in the assembly, so run "make generate" after
// any change to them.
package lanes

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/simd"
)

// Width is how many objects a batch holds.
const Width = simd.Width

// Indices is an index into a table for each object in a batch.
type Indices = simd.Indices

// Floats is one number of each object in a batch.
type Floats [Width]float32

// Doubles is one float64 of each object in a batch.
type Doubles [Width]float64

// Vecs is one vector of each object in a batch.
type Vecs struct{ X, Y, Z Floats }

// Set sets one lane.
func (v *Vecs) Set(lane int, to geom3d.Vec) {
	v.X[lane] = to.X
	v.Y[lane] = to.Y
	v.Z[lane] = to.Z
}

// Quats is one rotation of each object in a batch.
type Quats struct{ X, Y, Z, W Floats }

// Symmetrics is one symmetric matrix of each object in a batch.
type Symmetrics struct{ XX, XY, XZ, YY, YZ, ZZ Floats }

// Env is all that a batch kernel reads or writes.
type Env struct {
	Params

	// These are tables of the state.
	Bodies   []state.Body
	Contacts []state.Contact
	Joints   []state.Joint

	// These are by body, and follow from the state.
	SolverBodies []SolverBody
	Inertias     []Inertia

	// These are by body, and are set by each step. A static body has no mass, no velocity and no delta
	// position, and its delta rotation is the identity.
	Masses         []Mass
	Velocities     []Motion
	DeltaPositions []Motion
	DeltaRotations []DeltaRotation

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
	Gravity geom3d.Vec

	// StaticSoftness is for a contact in which one body cannot be moved.
	ContactSoftness, StaticSoftness, JointSoftness constraint.Softness
}
