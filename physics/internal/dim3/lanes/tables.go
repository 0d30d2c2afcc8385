package lanes

import "github.com/retrace/retrace/physics/geom3d"

// The kernels gather from these rows, and scatter to them, 16 bytes at a time. That is the reason
// for their padding, and for the order of their fields.

// SolverBody is where a body is at the start of a step.
type SolverBody struct {
	Center   geom3d.Pos // of mass, in the world
	Rotation geom3d.Quat
	_        [2]float32
}

// Inertia is how a body resists being moved, in its own frame. It is zero unless the body is dynamic.
type Inertia struct {
	Axes       geom3d.Quat // from the principal axes to the body's
	InvMoments geom3d.Vec  // about the principal axes; 0 for one that nothing can turn it about
	InvMass    float32
	// These are 1 for each axis of the world along which, and about which, the body may move, and otherwise 0.
	FreeLinear  geom3d.Vec
	_           float32
	FreeAngular geom3d.Vec
	_           float32
	// Gyroscopic is the factors of Euler's equations, such as (I₂ − I₃) / I₁. They are 0 for a body that spins steadily.
	Gyroscopic geom3d.Vec
	_          float32
	Shares     geom3d.Vec // each principal moment over the largest
	_          float32
}

// Mass is a body's inverse masses in the world's axes, as they are through one step. A locked axis has none.
type Mass struct {
	Linear  geom3d.Vec // along each axis
	InvMass float32    // along any that is not locked
	// These are the inverse of the inertia tensor.
	XX, XY, XZ, YY, YZ, ZZ float32
	_                      [2]float32
}

// Motion is a body's velocity, or how far it has moved since the step began. In the second case, the angular
// part is the sum of the small rotations of the substeps, each as its axis times its angle.
type Motion struct {
	Linear  geom3d.Vec
	_       float32
	Angular geom3d.Vec
	_       float32
}

// DeltaRotation is how a body has turned since the step began.
type DeltaRotation struct{ Rotation geom3d.Quat }

// ContactInfo is what the kernels need to know of a contact's shapes and bodies.
type ContactInfo struct {
	BodyA, BodyB int32
	Reach        float32 // from B's center of mass to the farthest point of its shape's core
	Slack        float32 // a copy of the contact's

	Friction, Restitution float32
	Radius                float32 // of shape B
	Count                 float32 // of the manifold's points

	InvMassScaleA, InvMassScaleB float32 // 0 for a body that dominates the other, else 1
	RollingLever                 float32 // the lever, in m, by which the normal impulse resists rolling

	ConveyorA, ConveyorB geom3d.Vec // the velocity of each surface, in its body's frame
}
