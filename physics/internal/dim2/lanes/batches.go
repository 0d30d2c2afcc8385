package lanes

// ManifoldBatch is a batch of contacts whose manifolds may be out of date.
type ManifoldBatch struct {
	Contact Indices
	Stale   uint8 // a bit for each lane whose manifold has to be made again
	Changed uint8 // a bit for each lane that began or ceased to touch, or has parted
}

// BodyBatch is a batch of awake bodies.
type BodyBatch struct {
	Body Indices

	// The gains are the velocity that gravity and forces add in a substep.
	LinearGain  Vecs
	AngularGain Floats
	// The decays are the share of the velocity that damping leaves after a substep.
	LinearDecay, AngularDecay Floats

	// These are copies of the bodies' [DeltaPosition] and [DeltaRotation], which save a gather.
	DeltaPosition                  Vecs
	DeltaAngle, DeltaCos, DeltaSin Floats
}

// BodyPair is the two bodies of each constraint in a batch. A body that the constraint cannot move
// is read-only.
type BodyPair struct {
	A, B                     Indices
	InvMassA, InvMassB       Floats
	InvInertiaA, InvInertiaB Floats
}

// ContactBatch is a batch of touching contacts.
type ContactBatch struct {
	Contact Indices
	BodyPair
	Normal Vecs // from A to B
	// These are the bodies' inverse masses along y, and those of BodyPair are along x. The two differ
	// only where an axis is locked.
	InvMassAY, InvMassBY Floats
	// These are the sums of both bodies' inverse masses along the normal and the tangent.
	InvMassNormal, InvMassTangent Floats

	Friction, Conveyor Floats
	CrossInvMass       Floats // the speed that a unit impulse along one point's normal gives the other
	Points             [2]ContactPoint

	ApproachSpeed                             [2]Floats // how fast each point was closing when the step began
	Restitution                               Floats
	RollingLever, RollingMass, RollingImpulse Floats

	Impacts uint8     // a bit for each lane that had an impact
	_       [31]uint8 // keeps the next batch aligned for vectors
}

// ContactPoint is one point of each contact in a batch.
type ContactPoint struct {
	Normal, Tangent ContactRow
	Separation      Floats // after the substeps so far; below 0 for an overlap
	StartSeparation Floats
	TotalImpulse    Floats // the normal impulse, summed over the substeps so far
}

// ContactRow is the constraint along one direction at a contact point.
type ContactRow struct {
	ArmA, ArmB    Floats // the cross product of the body's arm and the direction
	EffectiveMass Floats
	Impulse       Floats // accumulated, for one substep
}
