package lanes

import "github.com/retrace/retrace/physics/geom"

// The kernels gather from these rows, and scatter to them, 16 bytes at a time. That is the reason
// for their padding, and for the order of their fields.

// SolverBody is a body as its constraints see it at the start of a step.
type SolverBody struct {
	Center              geom.Pos // of mass, in the world
	Rotation            geom.Rot
	InvMass, InvInertia float32
}

// Velocity is a body's velocity during a step.
type Velocity struct {
	Linear  geom.Vec
	Angular float32
	_       float32
}

// DeltaPosition is how far a body has moved and turned since the step began.
type DeltaPosition struct {
	Linear  geom.Vec
	Angular float32
	_       float32
}

// DeltaRotation is the angle of a body's [DeltaPosition], as a rotation.
type DeltaRotation struct {
	Rotation geom.Rot
	_        [2]float32
}

// AxisMask is 1 along each axis that a body may move on, and 0 along a locked one.
type AxisMask struct {
	Linear geom.Vec
	_      [2]float32
}

// ContactInfo is what the kernels need to know of a contact's shapes and bodies.
type ContactInfo struct {
	BodyA, BodyB int32
	Reach        float32 // from B's center of mass to the farthest point of its shape's core
	Slack        float32 // a copy of the contact's

	Friction, Restitution float32
	Radius                float32 // of shape B
	HasSecondPoint        float32 // 1 if the manifold has a second point, else 0

	InvMassScaleA, InvMassScaleB float32 // 0 for a body that dominates the other, else 1
	Conveyor                     float32 // the speed at which the surfaces run past each other
	RollingLever                 float32 // the lever, in m, by which the normal impulse resists rolling
}
