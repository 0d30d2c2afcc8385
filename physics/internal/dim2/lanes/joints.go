package lanes

// This file has a batch for each form of joint, and the parts that they are made of. A field that is
// called a setting is filled in by package joint, and every other by a kernel. An impulse is
// accumulated over the passes, is for one substep, and is named as in a state.Joint.

// JointBatches is the batches of each form.
type JointBatches struct {
	BareRevoluteBatches []BareRevoluteBatch
	RevoluteBatches     []RevoluteBatch
	DistanceBatches     []DistanceBatch
	MouseBatches        []MouseBatch
	PrismaticBatches    []PrismaticBatch
	WheelBatches        []WheelBatch
	WeldBatches         []WeldBatch
	MotorBatches        []MotorBatch
	GearBatches         []GearBatch
	PulleyBatches       []PulleyBatch
	RatchetBatches      []RatchetBatch
}

// BareRevoluteBatch is a batch of revolute joints that have no motor, spring or limits.
type BareRevoluteBatch struct {
	Joints
	Point
	Anchors
}

// RevoluteBatch is a batch of the other revolute joints.
type RevoluteBatch struct {
	Joints
	Point
	Anchors
	Angle AngularRow
	Travel
}

// DistanceBatch is a batch of distance joints.
type DistanceBatch struct {
	Joints
	Anchors
	Along  LinearRow
	Length Floats // a setting
	Travel
}

// MouseBatch is a batch of mouse joints. Body A stands for the world.
type MouseBatch struct {
	Joints
	Point
	Anchors // StartOffset is a setting, and runs from the target
	Pull
}

// PrismaticBatch is a batch of prismatic joints.
type PrismaticBatch struct {
	Joints
	Anchors
	Line
	Travel
	Angle          AngularRow
	AngularImpulse Floats
	Block
	LineMass, LineResponse, LineCoupling Doubles // the block's P⁻¹, P⁻¹·c and c/k
}

// WheelBatch is a batch of wheel joints.
type WheelBatch struct {
	Joints
	Anchors
	Line
	Travel
	Angle AngularRow // of which only the mass is used
}

// WeldBatch is a batch of welds that have no spring.
type WeldBatch struct {
	Joints
	PointRows
	Anchors
	Angle          AngularRow
	AngularImpulse Floats
	Block
	MassXX, MassXY, MassYY Doubles                // the block's P⁻¹
	Response, Coupling     struct{ X, Y Doubles } // its P⁻¹·c and c/k
}

// MotorBatch is a batch of motor joints, and of welds that have a spring.
type MotorBatch struct {
	Joints
	Point
	Anchors
	Pull
	Angle             AngularRow
	AngularImpulse    Floats
	AngularSpring     Spring // a setting
	MaxAngularImpulse Floats // a setting
}

// GearBatch is a batch of gears.
type GearBatch struct {
	Joints
	Angle          GearedRow
	AngularImpulse Floats
}

// PulleyBatch is a batch of pulleys.
type PulleyBatch struct {
	Joints
	StartArmA, StartArmB Vecs
	FromGroundA          Vecs   // a setting: to A's center of mass when the step began
	FromGroundB          Vecs   // a setting
	Length, Ratio        Floats // settings
	Rope                 PulleyRow
	UpperImpulse         Floats
}

// RatchetBatch is a batch of ratchets.
type RatchetBatch struct {
	Joints
	Angle        GearedRow
	LowerImpulse Floats
}

// Joints begins the batch of every form.
type Joints struct {
	Joint Indices
	BodyPair
}

// SetJoints says which joints a batch holds.
func (b *Joints) SetJoints(joints Indices) { b.Joint = joints }

// Anchors is where the anchors were when the step began.
type Anchors struct {
	StartArmA, StartArmB Vecs // from the centers of mass to the anchors
	StartOffset          Vecs // from center A to center B
}

// PointRows is the two rows that hold anchor B on anchor A. Like every row, they follow the bodies
// through the substeps.
type PointRows struct {
	Impulse    Vecs
	ArmA, ArmB Vecs
	Separation Vecs // from anchor A to anchor B
}

// Point is a point constraint that is solved by itself.
type Point struct {
	PointRows
	MassXX, MassXY, MassYY Floats // the effective mass, a symmetric matrix
}

// Pull is the settings of a point constraint that may give way.
type Pull struct {
	Spring     Spring
	MaxImpulse Floats // the greatest length of the impulse
}

// AngularRow is the row of wB − wA.
type AngularRow struct {
	Mass     Floats // the effective mass
	Position Floats // how far the row has moved since the step began
	Rest     Floats // a setting: the position at which the row has no error
}

// GearedRow is the row of LeverB·wB − LeverA·wA.
type GearedRow struct {
	AngularRow
	LeverA, LeverB Floats // settings
}

// LinearRow is the row of the speed at which two places on the bodies part along a direction.
type LinearRow struct {
	Direction      Vecs
	LeverA, LeverB Floats // the cross product of the body's arm and the direction
	Mass           Floats
	Position       Floats // of anchor B along the direction, from anchor A
}

// PulleyRow is a row with a direction for each body.
type PulleyRow struct {
	DirectionA, DirectionB Vecs
	LeverA, LeverB         Floats
	Mass                   Floats
	Position               Floats // the rope's slack
}

// Line keeps anchor B on a line through anchor A.
type Line struct {
	StartAxis     Vecs
	Along, Across LinearRow
	LineImpulse   Floats // across the line; a state.Joint has it in Impulse.X
}

// Travel is a motor, a spring and limits. All but the impulses are settings, and those of a part
// that is off leave it no impulse.
type Travel struct {
	MotorSpeed, MaxMotorImpulse Floats
	Spring                      Spring
	Lower, Upper                Floats // positions of the row
	MaxLimitImpulse             Floats

	MotorImpulse, SpringImpulse, LowerImpulse, UpperImpulse Floats
}

// Spring is a [Softness] for each pass. The two differ where a joint has no spring, and is rigid.
type Spring struct{ Solve, Relax Softnesses }

// Softnesses is the [Softness] of each joint in a batch.
type Softnesses struct{ BiasRate, MassScale Floats }

// Set sets one lane.
func (s *Softnesses) Set(lane int, soft Softness) {
	s.BiasRate[lane] = soft.BiasRate
	s.MassScale[lane] = soft.MassScale
}

// Block is what it takes to solve linear rows together with an angular one. The symbols of its
// terms are explained with their equations.
type Block struct {
	MassRatio   Floats  // the lighter body's mass over the heavier's
	AngularMass Doubles // 1/k
	Dependence  Doubles // c·P⁻¹·c / k
}
