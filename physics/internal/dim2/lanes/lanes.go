// Package lanes lays out the scratch that the kernels work on. It holds no code
// of theirs, so that their generator can import it.
package lanes

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Width is how many objects a batch holds.
const Width = 8

// ReadOnly marks a row number as one that a kernel may read but not write.
const ReadOnly = math.MinInt32

// Floats is one number of each object in a batch.
type Floats [Width]float32

// Vecs is one vector of each object in a batch.
type Vecs struct{ X, Y Floats }

// Indices is a row number for each object in a batch. In a batch that is not full,
// the spare lanes come last and repeat the first as [ReadOnly], so they compute
// with safe numbers and write nothing.
type Indices [Width]int32

// Pad fills the lanes from used on as spare ones.
func (r *Indices) Pad(used int) {
	for lane := used; lane < Width; lane++ {
		r[lane] = r[0] | ReadOnly
	}
}

// Env is all that a kernel reads or writes.
type Env struct {
	Params

	Bodies   []state.Body
	Contacts []state.Contact
	Joints   []state.Joint

	// By body. A static body's motion and shift are zero, and it has no turn.
	SolverBodies   []SolverBody
	Velocities     []Velocity
	DeltaPositions []DeltaPosition
	DeltaRotations []DeltaRotation
	AxisMasks      []AxisMask

	ContactInfos []ContactInfo // by contact

	ManifoldBatches        []ManifoldBatch
	BodyBatches            []BodyBatch
	ContactBatches         []ContactBatch
	PointConstraintBatches []PointConstraintBatch
	Samples                []Sample // only tests have any
}

// Params is the numbers of one step.
type Params struct {
	H, InvH        float32 // the substep, in seconds
	WarmStartScale float32 // turns the last step's impulses into this step's
	MaxSpin        float32
	MinBias        float32 // of a contact: it pushes out at tuning.PushSpeed once it has been softened
	UpY            float32 // 1, or −1 if y is down
	Gravity        geom.Vec

	ContactSoftness, StaticSoftness, JointSoftness Softness
}

// Softness turns a rigid row into a damped spring:
//
//	impulse' = Scale · (impulse − mass · (speed + Rate · error))
type Softness struct{ BiasRate, MassScale float32 }

// SpringSoftness returns the softness of a spring that is solved in substeps of h. A
// spring of 0 Hz holds nothing.
func SpringSoftness(hertz, dampingRatio, h float32) Softness {
	omega := float32(2 * math.Pi * hertz)
	lag := float32(2*dampingRatio) + float32(h*omega)
	stiffness := float32(float32(h*omega) * lag)
	if stiffness == 0 {
		return Softness{}
	}
	return Softness{BiasRate: omega / lag, MassScale: stiffness / (1 + stiffness)}
}

// SolverBody is a body as its constraints see it at the start of a step.
type SolverBody struct {
	Center              geom.Pos
	Rotation            geom.Rot
	InvMass, InvInertia float32
}

// Velocity is a body's velocity during a step.
type Velocity struct {
	Linear  geom.Vec
	Angular float32
	_       float32
}

// DeltaPosition is how far a body has moved since the step began.
type DeltaPosition struct {
	Linear  geom.Vec
	Angular float32
	_       float32
}

// DeltaRotation is the rotation by a body's [DeltaPosition].
type DeltaRotation struct {
	Rotation geom.Rot
	_        [2]float32
}

// AxisMask is 1 along each axis that a body may move on, and 0 along a locked one.
type AxisMask struct {
	Linear geom.Vec
	_      [2]float32
}

// ContactInfo is what a contact needs to know of its shapes.
type ContactInfo struct {
	BodyA, BodyB int32
	Reach        float32 // from B's center of mass to the farthest point of its core
	Slack        float32 // as in the contact

	Friction, Restitution float32
	Radius                float32 // of shape B
	HasSecondPoint        float32 // 1 if the manifold has a second point, else 0

	InvMassScaleA, InvMassScaleB float32 // 0 for a body that dominates the other, else 1
	Conveyor                     float32 // the speed at which the surfaces run past each other
	RollingLever                 float32 // the lever, in m, by which the normal impulse resists rolling
}

// ManifoldBatch is a batch of contacts whose manifolds may be out of date.
type ManifoldBatch struct {
	Contact Indices
	Stale   uint8 // a bit for each lane
	Changed uint8 // the lanes that began or ceased to touch, or have parted
}

// BodyBatch is a batch of awake bodies.
type BodyBatch struct {
	Body Indices

	LinearGain                Vecs // what gravity and forces add in a substep
	AngularGain               Floats
	LinearDecay, AngularDecay Floats // what damping leaves after a substep

	DeltaPosition                  Vecs
	DeltaAngle, DeltaCos, DeltaSin Floats
}

// BodyPair is the two bodies of each constraint in a batch.
type BodyPair struct {
	A, B                     Indices
	InvMassA, InvMassB       Floats
	InvInertiaA, InvInertiaB Floats
}

// ContactBatch is a batch of touching contacts.
type ContactBatch struct {
	Contact Indices
	BodyPair
	Normal Vecs
	// The bodies' inverse masses along y, where those of Pair are along x, and their sums
	// along the normal and the tangent. They differ only where an axis is locked.
	InvMassAY, InvMassBY, InvMassNormal, InvMassTangent Floats

	Friction, Conveyor Floats
	CrossInvMass       Floats // the speed that a unit impulse along one point's normal gives the other
	Points             [2]ContactPoint

	ApproachSpeed                             [2]Floats // how fast each point was closing when the step began
	Restitution                               Floats
	RollingLever, RollingMass, RollingImpulse Floats

	Impacts uint8 // the lanes in which an impact took place
	_       [31]uint8
}

// ContactPoint is one point of each contact in a batch.
type ContactPoint struct {
	Normal, Tangent ContactRow
	Separation      Floats // the separation now
	StartSeparation Floats
	TotalImpulse    Floats // the normal impulse, summed over the substeps so far
}

// ContactRow is one direction at a contact point.
type ContactRow struct {
	ArmA, ArmB    Floats // lever × direction
	EffectiveMass Floats
	Impulse       Floats
}

// PointConstraintBatch is a batch of joints that hold two anchors together.
type PointConstraintBatch struct {
	Joint Indices
	BodyPair
	Impulse                Vecs
	ArmA, ArmB             Vecs // from the centers to the anchors, now
	MassXX, MassXY, MassYY Floats
	Separation             Vecs // from anchor A to anchor B, now

	StartArmA, StartArmB Vecs
	StartOffset          Vecs // from center A to center B
}

// Sample is a batch of pairs of numbers, and what the kernels' comparisons make of them.
type Sample struct {
	Index Indices
	A, B  Floats

	Lesser, Greater, WideLesser, WideGreater, Chosen Floats
}
