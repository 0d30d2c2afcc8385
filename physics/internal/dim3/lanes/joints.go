package lanes

import "github.com/retrace/retrace/physics/internal/core/constraint"

// This file has a batch for each form of joint, and the parts that they are made of. A field that is
// called a setting is filled in by package joint, and every other by a kernel. An impulse is
// accumulated over the passes, and is for one substep. Factors is the factored matrix of the rows
// that a form solves together.

// JointBatches is the batches of each form.
type JointBatches struct {
	BareSphericalBatches []BareSphericalBatch
	SphericalBatches     []SphericalBatch
	RevoluteBatches      []RevoluteBatch
	DistanceBatches      []DistanceBatch
	MouseBatches         []MouseBatch
	PrismaticBatches     []PrismaticBatch
	WheelBatches         []WheelBatch
	WeldBatches          []WeldBatch
	MotorBatches         []MotorBatch
	GearBatches          []GearBatch
	PulleyBatches        []PulleyBatch
	ParallelBatches      []ParallelBatch
	SixAxisBatches       []SixAxisBatch
}

// BareSphericalBatch is a batch of spherical joints that have no spring, friction or limits.
type BareSphericalBatch struct {
	Joints
	Point
	Factors [6]Doubles
	Anchors
}

// SphericalBatch is a batch of the other spherical joints.
type SphericalBatch struct {
	BareSphericalBatch
	Frames
	Orientation
	AngularSpring         Spring // a setting
	MaxFrictionImpulse    Floats // a setting
	FrictionImpulse       Vecs
	Cone, Twist           AngularRow
	ConeLimit, TwistLimit Limits
}

// RevoluteBatch is a batch of revolute joints.
type RevoluteBatch struct {
	Joints
	Point
	Factors [15]Doubles
	Anchors
	Frames
	About [3]AngularRow // the position about x counts from the joint's stored angle
	// LastTwist is the twist at which that position was last updated. It starts as a setting.
	LastTwist Floats
	Rest      Floats // a setting: the position at which the angle is 0
	Travel    Travel
}

// DistanceBatch is a batch of distance joints.
type DistanceBatch struct {
	Joints
	Anchors
	Rod    LinearRow
	Length Floats // a setting
	Travel Travel
}

// MouseBatch is a batch of mouse joints. Body A stands for the world, and StartOffset is a setting that runs from the target.
type MouseBatch struct {
	BareSphericalBatch
	Pull Drive
}

// PrismaticBatch is a batch of prismatic joints.
type PrismaticBatch struct {
	Joints
	Anchors
	Frames
	Along   [3]LinearRow
	About   [3]AngularRow
	Factors [15]Doubles
	Split   Split
	Travel  Travel
}

// WheelBatch is a batch of wheel joints.
type WheelBatch struct {
	Joints
	Anchors
	Frames
	Along          [3]LinearRow
	About          [3]AngularRow // the spin, the steering and the camber
	Factors        [6]Doubles
	Travel         Travel
	Steering       Drive
	TargetSteering Floats // a setting
}

// WeldBatch is a batch of welds that have no spring.
type WeldBatch struct {
	Joints
	Point
	Factors [21]Doubles
	Split   Split
	Anchors
	Frames
	About [3]AngularRow
}

// MotorBatch is a batch of motor joints, and of welds that have a spring.
type MotorBatch struct {
	BareSphericalBatch
	Frames
	Orientation
	Pull, Turn Drive
}

// GearBatch is a batch of gears.
type GearBatch struct {
	Joints
	Teeth GearedRow // its position counts from the start of the step
	Ratio Floats    // a setting
	Rest  Floats    // a setting: the position at which the gear has not slipped
}

// PulleyBatch is a batch of pulleys.
type PulleyBatch struct {
	Joints
	StartArmA, StartArmB     Vecs
	FromGroundA, FromGroundB Vecs   // settings: to the centers of mass when the step began
	Length, Ratio            Floats // settings
	Rope                     PulleyRow
}

// ParallelBatch is a batch of parallel joints.
type ParallelBatch struct {
	Joints
	Frames
	About   [3]AngularRow // the first is not used
	Factors [3]Doubles
	Turn    Drive
}

// SixAxisBatch is a batch of six-axis joints.
type SixAxisBatch struct {
	Joints
	Anchors
	Frames
	Along   [3]LinearRow
	About   [3]AngularRow
	Factors [21]Doubles
	Split   Split
	// These are for the three angular rows, and then the three linear ones.
	Locks   [6]Floats // settings: 1 for a row that is locked, and otherwise 0
	Travels [6]Travel
}

// Joints begins the batch of every form.
type Joints struct {
	Joint Indices
	BodyPair
	// These say how easily the bodies move in any direction, and so what is a rounding error beside that.
	InvMassSum     Floats // locks aside
	TraceA, TraceB Floats // of the inverse inertias
}

// SetJoints says which joints a batch holds.
func (b *Joints) SetJoints(joints Indices) { b.Joint = joints }

// Anchors is where the anchors were when the step began.
type Anchors struct {
	StartArmA, StartArmB Vecs // from the centers of mass to the anchors
	StartOffset          Vecs // from center A to center B
}

// Frames is how the joint's frames lay in the world when the step began.
type Frames struct{ StartFrameA, StartFrameB Quats }

// Point is the three rows that hold anchor B on anchor A. Like every row, they follow the bodies
// through the substeps.
type Point struct {
	Impulse    Vecs
	ArmA, ArmB Vecs
	Separation Vecs // from anchor A to anchor B
}

// Orientation is the three rows of wB − wA, which turn frame B to a target.
type Orientation struct {
	StartTarget    Quats
	AngularMass    Symmetrics
	AngularError   Vecs // the rotation vector from the target to frame B
	AngularImpulse Vecs
}

// Row is what every single row has.
type Row struct {
	Position Floats
	Mass     Floats // the effective mass; not set for a row that is solved only in a block
	Impulse  Floats // not counting those of a [Travel] or of [Limits]
}

// AngularRow is the row of Axis·(wB − wA).
type AngularRow struct {
	Axis Vecs
	Row
}

// GearedRow is the row of LeverB·wB − LeverA·wA.
type GearedRow struct {
	LeverA, LeverB Vecs
	Row
}

// LinearRow is the row of the speed at which two places on the bodies part along a direction. A
// lever is the cross product of the body's arm and that direction.
type LinearRow struct {
	Direction Vecs
	GearedRow
}

// PulleyRow is a row with a direction for each body. Its position is the rope's slack.
type PulleyRow struct {
	DirectionA, DirectionB Vecs
	GearedRow
}

// Split is what the solve pass needs of a block whose three angular rows give way apart from its linear ones.
// Its symbols are explained with their equations.
type Split struct {
	Factors   [21]Doubles   // of S
	Couplings [3][3]Doubles // (1 − s)·O, by linear row and then angular row
	MassScale Floats        // s
}

// Limits keeps a row's position within a range. All but the impulse are settings.
type Limits struct {
	Lower, Upper    Floats
	MaxLimitImpulse Floats // 0 if the limits are off
	LimitImpulse    Floats // above 0 at the lower limit, and below 0 at the upper
}

// Travel is a motor, a spring and limits. All but the impulses are settings, and those of a part
// that is off leave it no impulse.
type Travel struct {
	MotorSpeed, MaxMotorImpulse Floats
	Spring                      Spring
	MotorImpulse, SpringImpulse Floats
	Limits
}

// Drive is the settings of rows that may give way.
type Drive struct {
	Spring     Spring
	MaxImpulse Floats // the greatest length of their impulse
}

// Spring is a softness for each pass. The two differ where a joint has no spring, and is rigid.
type Spring struct{ Solve, Relax Softnesses }

// Softnesses is the softness of each joint in a batch.
type Softnesses struct{ BiasRate, MassScale Floats }

// Set sets one lane.
func (s *Softnesses) Set(lane int, soft constraint.Softness) {
	s.BiasRate[lane] = soft.BiasRate
	s.MassScale[lane] = soft.MassScale
}
