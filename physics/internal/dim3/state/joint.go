package state

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// JointKind says what a joint does.
type JointKind uint8

// The kinds of joint. Their numbers are stored, so a new kind goes last.
const (
	Filter JointKind = iota + 1
	Spherical
	Revolute
	Distance
	Mouse
	Prismatic
	Wheel
	Weld
	Motor
	Gear
	Pulley
	Parallel
	SixAxis
)

// JointKinds names the kinds of joint.
var JointKinds = &schema.Enum{Suffix: "Joint", Names: []string{
	Filter: "filter", Spherical: "spherical", Revolute: "revolute", Distance: "distance", Mouse: "mouse", Prismatic: "prismatic",
	Wheel: "wheel", Weld: "weld", Motor: "motor", Gear: "gear", Pulley: "pulley", Parallel: "parallel", SixAxis: "sixAxis",
}}

// Spring is a stiffness, as the frequency that it would swing at. 0 Hz is none.
type Spring struct {
	Hertz        float32 `range:"rate" unit:"Hz"`
	DampingRatio float32 `range:"coefficient"`
}

// Freedom is the settings of one axis of a six-axis joint. With no flag set, the axis is locked.
type Freedom struct {
	Free, Limit, Motor bool
	_                  uint8
	Lower, Upper       float32 `range:"reach"` // m or rad
	MotorSpeed         float32 `range:"speed"`
	MaxForce           float32 `range:"budget"` // N or N·m
	Spring             Spring
}

// IsLocked reports whether the axis cannot move.
func (f *Freedom) IsLocked() bool { return !f.Free && !f.Limit && !f.Motor && f.Spring.Hertz == 0 }

// JointSettings is what the game chooses about a joint. Each kind uses the fields that it needs.
type JointSettings struct {
	Kind                JointKind `enum:"jointKind"`
	Limit, Motor        bool
	ConeLimit, Steering bool
	CollideConnected    bool
	_                   [2]uint8
	AnchorA, AnchorB    geom3d.Vec `range:"local" unit:"m"`
	// The frames turn the joint's axes into those of each body. The joint's x is its main axis.
	FrameA, FrameB geom3d.Quat `range:"unit"`
	// TargetRotation is how a spring wants frame B turned from frame A, in the axes of body A.
	TargetRotation geom3d.Quat `range:"unit"`

	ReferenceAngle float32 `range:"angle" unit:"rad"`
	Length         float32 `range:"length" unit:"m"`
	Lower, Upper   float32 `range:"reach"` // m, or rad for a revolute or spherical joint
	ConeAngle      float32 `range:"angle" unit:"rad"`
	MotorSpeed     float32 `range:"speed"`
	MaxForce       float32 `range:"budget" unit:"N"`
	MaxTorque      float32 `range:"budget" unit:"N·m"`
	FrictionTorque float32 `range:"budget" unit:"N·m"`
	Ratio          float32 `range:"ratio"`

	Spring, AngularSpring Spring

	TargetSteering    float32 `range:"angle" unit:"rad"`
	MaxSteeringTorque float32 `range:"budget" unit:"N·m"`

	BreakForce  float32 `range:"budget" unit:"N"` // 0 for never
	BreakTorque float32 `range:"budget" unit:"N·m"`

	Linear, Angular [3]Freedom // along and about the joint's x, y and z

	Target, GroundA, GroundB geom3d.Pos `range:"finite" unit:"m"`
	UserData                 uint64
}

// Breakable reports whether the joint has a break limit.
func (s *JointSettings) Breakable() bool { return s.BreakForce > 0 || s.BreakTorque > 0 }

// MaxJointImpulses is how many impulses a joint accumulates, besides those of a point constraint.
const MaxJointImpulses = 24

// Joint ties two bodies together. A joint that ties one body to the world names that body twice.
// All that a step needs of a bare spherical joint comes first, and so is in few cache lines.
type Joint struct {
	pool.Slot
	BodyA, BodyB int32      `range:"index" ref:"body"`
	Impulse      geom3d.Vec `range:"impulse" unit:"N·s" rebuild:"no"` // of the point constraint, for one substep
	_            uint32
	JointSettings
	// Angle is a revolute joint's angle with its whole turns, as the last step left it. For a gear, it
	// is how far B has slipped.
	Angle float64 `range:"finite" unit:"rad" rebuild:"no"`

	// RowImpulses are the accumulated impulses of the other rows, in the order that the joint's form lists them.
	RowImpulses [MaxJointImpulses]float32 `range:"impulse" rebuild:"no"`

	// The reactions are what the rows applied to body B in the last substep. A point constraint is not
	// among them: its impulse is Impulse.
	Reaction        geom3d.Vec `range:"impulse" unit:"N·s" rebuild:"no"`
	Turned          float32    `range:"reach" unit:"rad" rebuild:"no"` // what the running step adds to Angle, and 0 between steps
	AngularReaction geom3d.Vec `range:"impulse" unit:"N·m·s" rebuild:"no"`
	_               uint32

	Color uint8 `range:"color"` // 0 is the overflow color
	_     [7]uint8
}

// Break says that a joint broke in the last step.
type Break struct {
	Joint        pool.ID `ref:"joint"`
	BodyA, BodyB pool.ID `ref:"body"`
	UserData     uint64
	Force        geom3d.Vec `range:"force" unit:"N"`
	Torque       geom3d.Vec `range:"force" unit:"N·m"`
}
