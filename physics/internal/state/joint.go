package state

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/pool"
)

// JointKind says what a joint does.
type JointKind uint8

// The kinds of joint.
const (
	Revolute JointKind = iota + 1
	Distance
	Mouse
)

// JointSettings is what the game chooses about a joint. Each kind uses the
// fields that it needs, and leaves the others zero.
type JointSettings struct {
	Target           geom.Pos `range:"finite" unit:"m"`
	AnchorA, AnchorB geom.Vec `range:"local" unit:"m"`
	Length           float32  `range:"length" unit:"m"`
	ReferenceAngle   float32  `range:"angle" unit:"rad"`
	Lower, Upper     float32  `range:"angle" unit:"rad"`
	MotorSpeed       float32  `range:"speed" unit:"rad/s"`
	MaxTorque        float32  `range:"budget" unit:"N·m"`
	MaxForce         float32  `range:"budget" unit:"N"`
	Hertz            float32  `range:"rate" unit:"Hz"`
	DampingRatio     float32  `range:"coefficient"`

	Kind             JointKind `max:"3"`
	Limit, Motor     bool
	CollideConnected bool
}

// Joint ties two bodies together. A joint that ties one body to the world names
// that body twice.
type Joint struct {
	pool.Slot
	BodyA, BodyB int32 `range:"index"`
	JointSettings
	// Angle is a hinge's angle with its whole turns. It is summed from the
	// bodies' spins, and only has to be right to within half a turn.
	Angle float64 `range:"finite" unit:"rad"`

	Impulse      geom.Vec `range:"impulse" unit:"N·s"` // at the anchor
	AxialImpulse float32  `range:"impulse"`            // of a rod, a motor or a brake
	LowerImpulse float32  `range:"push"`
	UpperImpulse float32  `range:"push"`
	Colour       uint8    `range:"colour"` // 0 if it has none
	_            [3]uint8
}
