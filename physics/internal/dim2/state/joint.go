package state

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// JointKind says what a joint does.
type JointKind uint8

// The kinds of joint. Their numbers are stored, so a new kind goes last. Package joint has a file
// for each.
const (
	Revolute JointKind = iota + 1
	Distance
	Mouse
	Prismatic
	Wheel
	Weld
	Motor
	Filter
	Gear
	Pulley
	Ratchet
)

// JointKinds names the kinds of joint.
var JointKinds = &schema.Enum{Suffix: "Joint", Names: []string{
	Revolute: "revolute", Distance: "distance", Mouse: "mouse", Prismatic: "prismatic", Wheel: "wheel", Weld: "weld",
	Motor: "motor", Filter: "filter", Gear: "gear", Pulley: "pulley", Ratchet: "ratchet",
}}

// Spring is a stiffness, as the frequency that it would swing at. 0 Hz is none.
type Spring struct {
	Hertz        float32 `range:"rate" unit:"Hz"`
	DampingRatio float32 `range:"coefficient"`
}

// JointSettings is what the game chooses about a joint. Each kind uses the
// fields that it needs.
type JointSettings struct {
	Kind             JointKind `enum:"jointKind"`
	Limit, Motor     bool
	CollideConnected bool
	ReferenceAngle   float32  `range:"angle" unit:"rad"`
	AnchorA, AnchorB geom.Vec `range:"local" unit:"m"`
	Axis             geom.Vec `range:"unit"` // in A's frame

	Length       float32 `range:"length" unit:"m"`
	Lower, Upper float32 `range:"reach"` // m, or rad for a revolute joint
	MotorSpeed   float32 `range:"speed"`
	MaxForce     float32 `range:"budget" unit:"N"`
	MaxTorque    float32 `range:"budget" unit:"N·m"`
	Ratio        float32 `range:"ratio"`
	Pitch        float32 `range:"angle" unit:"rad"`

	Spring, AngularSpring Spring

	BreakForce  float32 `range:"budget" unit:"N"` // 0 for never
	BreakTorque float32 `range:"budget" unit:"N·m"`

	Target, GroundA, GroundB geom.Pos `range:"finite" unit:"m"`
	UserData                 uint64
}

// Breakable reports whether the joint has a break limit.
func (s *JointSettings) Breakable() bool { return s.BreakForce > 0 || s.BreakTorque > 0 }

// Joint ties two bodies together. A joint that ties one body to the world names
// that body twice.
type Joint struct {
	pool.Slot
	BodyA, BodyB int32    `range:"index" ref:"body"`
	Impulse      geom.Vec `range:"impulse" unit:"N·s" rebuild:"no"` // at the anchor, or in X across an axis
	// Angle is B's angle from A's, less the reference angle, with its whole turns. It is
	// summed from the bodies' spins, and only has to be right to within half a turn. For a
	// gear, it is how far B has slipped.
	Angle float64 `range:"finite" unit:"rad" rebuild:"no"`
	JointSettings
	LastTooth float64 `name:"tooth" range:"finite" rebuild:"no"` // the last that a ratchet has passed

	// These are the accumulated impulses of the other rows, for one substep.
	AngularImpulse float32 `range:"impulse" unit:"N·m·s" rebuild:"no"`
	SpringImpulse  float32 `range:"impulse" rebuild:"no"` // also of a rod or a rope
	MotorImpulse   float32 `range:"impulse" rebuild:"no"`
	LowerImpulse   float32 `range:"push" rebuild:"no"`
	UpperImpulse   float32 `range:"push" rebuild:"no"`

	// These are what the rows applied to body B in the last substep. A point constraint is not
	// among them: its impulse is Impulse.
	Reaction        geom.Vec `range:"impulse" unit:"N·s" rebuild:"no"`
	AngularReaction float32  `range:"impulse" unit:"N·m·s" rebuild:"no"`

	Color uint8 `range:"color" name:"colour"` // 0 is the overflow color
	_     [7]uint8
}

// Break says that a joint broke in the last step.
type Break struct {
	Joint        pool.ID `ref:"joint"`
	BodyA, BodyB pool.ID `ref:"body"`
	UserData     uint64
	Force        geom.Vec `range:"force" unit:"N"`
	Torque       float32  `range:"force" unit:"N·m"`
	_            uint32
}
