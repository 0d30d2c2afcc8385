package lanes

import "github.com/retrace/retrace/physics/internal/dim3/state"

// ManifoldBatch is a batch of contacts whose manifolds may be out of date. Each mask has a bit for each lane.
type ManifoldBatch struct {
	Contact Indices
	Stale   uint8 // the manifold has to be made again
	Changed uint8 // something has happened to it that has to be followed up in order
	Short   uint8 // it needs more followers than it has
}

// BodyBatch is a batch of awake bodies.
type BodyBatch struct {
	Body Indices

	// The gains are the velocity that gravity and forces add in a substep.
	LinearGain, AngularGain Vecs
	// The decays are the share of the velocity that damping leaves after a substep.
	LinearDecay, AngularDecay Floats

	// These are copies of the bodies' deltas, which save gathers.
	DeltaPosition, DeltaAngle Vecs
	DeltaRotation             Quats

	// These are set only in a step in which some body tumbles. The last two are as in an [Inertia].
	StartAxes          Quats // from the principal axes to the world's
	Gyroscopic, Shares Vecs
}

// BodyPair is the two bodies of each constraint in a batch. A body that the constraint cannot move
// is read-only.
type BodyPair struct {
	A, B                     Indices
	InvMassA, InvMassB       Vecs // along each axis of the world
	InvInertiaA, InvInertiaB Symmetrics
}

// ContactBatch is a batch of touching contacts. Package simd/gen/dim3 explains its rows.
type ContactBatch struct {
	Contact Indices
	BodyPair
	Normal     Vecs // from A to B
	Tangents   [2]Vecs
	ArmA, ArmB Vecs // from the centers of mass to the center of the manifold
	Points     [state.MaxPoints]ContactPoint
	MaxImpulse Floats // of each point

	// These are the friction rows: the two of sliding, and then twist.
	FrictionImpulses [3]Floats
	Friction         Floats
	Conveyor         [2]Floats // the speeds at which the surfaces run past each other
	// Coupling is the speed that a unit impulse in each row of the face gives to each friction row.
	Coupling        [3][3]Floats
	TwistCoupling   [2]Floats // the same from the twist row to those of sliding
	TwistMass       Floats
	SlideMass       struct{ XX, XY, YY Floats }
	LeastSlideMass  Floats                  // in any direction
	TwistLevers     [state.MaxPoints]Floats // from the center to each point
	StartSeparation [state.MaxPoints]Floats
	TotalImpulse    [state.MaxPoints]Floats // the normal impulse, summed over the substeps so far

	ApproachSpeed [state.MaxPoints]Floats // how fast each point was closing when the step began
	Restitution   Floats

	RollingLever, RollingMass Floats
	RollingImpulse            Vecs

	Impacts uint8     // a bit for each lane that had an impact
	_       [31]uint8 // keeps the next batch aligned for vectors
}

// ContactPoint is one point of each contact in a batch.
type ContactPoint struct {
	Levers        [2]Floats // the speed that it gets from a unit tilt about each tangent
	Response      [3]Floats // the speed that its unit impulse gives to each row of the face
	EffectiveMass Floats
	Separation    Floats // after the substeps so far; below 0 for an overlap
	Impulse       Floats // accumulated, for one substep
}
