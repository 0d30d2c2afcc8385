package physics

import (
	"cmp"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// JointKind says what a joint does.
type JointKind uint8

// The kinds of joint.
const (
	RevoluteJoint  = JointKind(state.Revolute)
	DistanceJoint  = JointKind(state.Distance)
	MouseJoint     = JointKind(state.Mouse)
	PrismaticJoint = JointKind(state.Prismatic)
	WheelJoint     = JointKind(state.Wheel)
	WeldJoint      = JointKind(state.Weld)
	MotorJoint     = JointKind(state.Motor)
	FilterJoint    = JointKind(state.Filter)
	GearJoint      = JointKind(state.Gear)
	PulleyJoint    = JointKind(state.Pulley)
	RatchetJoint   = JointKind(state.Ratchet)
)

// JointDef is the def of one of the kinds of joint. The defs share these fields:
//
//   - A and B are the bodies, and AnchorA and AnchorB a point in the frame of each.
//   - A joint's angle is B's minus A's minus ReferenceAngle. It starts between −π and π,
//     and then counts whole turns.
//   - CollideConnected lets the two bodies collide.
//   - The joint breaks when its reaction exceeds BreakForce (N) or BreakTorque (N·m).
//     With 0, it never does. See [World.JointBreaks].
type JointDef interface {
	// call fills in the defaults, some of which depend on the bodies.
	call(w *World) sim.CreateJointArgs
}

// Spring is a stiffness that does not depend on mass. The zero value is no spring.
type Spring struct {
	Hertz        float32 // how often it would swing, undamped
	DampingRatio float32 // 1 comes to rest soonest without overshooting
}

// jointBetween returns the arguments of the call that creates a joint, except for its id.
func jointBetween(a, b BodyID, settings state.JointSettings) sim.CreateJointArgs {
	return sim.CreateJointArgs{BodyA: a.id, BodyB: b.id, JointSettings: settings}
}

// RevoluteDef describes a hinge: two bodies that share a point and turn about it.
type RevoluteDef struct {
	A, B             BodyID
	AnchorA, AnchorB geom.Vec
	ReferenceAngle   float32 // rad
	Spring           Spring  // toward an angle of 0

	Limit        bool
	Lower, Upper float32 // rad

	Motor      bool
	MotorSpeed float32 // rad/s
	MaxTorque  float32 // N·m

	CollideConnected        bool
	BreakForce, BreakTorque float32
	UserData                uint64
}

func (d RevoluteDef) call(*World) sim.CreateJointArgs {
	return jointBetween(d.A, d.B, state.JointSettings{
		Kind:             state.Revolute,
		AnchorA:          d.AnchorA,
		AnchorB:          d.AnchorB,
		ReferenceAngle:   d.ReferenceAngle,
		Spring:           state.Spring(d.Spring),
		Limit:            d.Limit,
		Lower:            d.Lower,
		Upper:            d.Upper,
		Motor:            d.Motor,
		MotorSpeed:       d.MotorSpeed,
		MaxTorque:        d.MaxTorque,
		CollideConnected: d.CollideConnected,
		BreakForce:       d.BreakForce,
		BreakTorque:      d.BreakTorque,
		UserData:         d.UserData,
	})
}

// DistanceDef describes a rod: two anchors that stay a length apart. With a spring,
// limits or a motor it can change its length, so limits alone make a rope.
type DistanceDef struct {
	A, B             BodyID
	AnchorA, AnchorB geom.Vec
	Length           float32 // m; default their distance now
	Spring           Spring  // toward Length

	Limit        bool
	Lower, Upper float32 // m; an Upper of 0 leaves it open

	Motor      bool
	MotorSpeed float32 // m/s
	MaxForce   float32 // N

	CollideConnected        bool
	BreakForce, BreakTorque float32
	UserData                uint64
}

func (d DistanceDef) call(w *World) sim.CreateJointArgs {
	length := w.defaultLength(d.A, d.AnchorA, w.Body(d.B).Pose().ToWorld(d.AnchorB))
	return jointBetween(d.A, d.B, state.JointSettings{
		Kind:             state.Distance,
		AnchorA:          d.AnchorA,
		AnchorB:          d.AnchorB,
		Length:           cmp.Or(d.Length, length),
		Spring:           state.Spring(d.Spring),
		Limit:            d.Limit,
		Lower:            d.Lower,
		Upper:            cmp.Or(d.Upper, MaxReach),
		Motor:            d.Motor,
		MotorSpeed:       d.MotorSpeed,
		MaxForce:         d.MaxForce,
		CollideConnected: d.CollideConnected,
		BreakForce:       d.BreakForce,
		BreakTorque:      d.BreakTorque,
		UserData:         d.UserData,
	})
}

// defaultLength returns how far an anchor is from a place. That is 0 for
// arguments that are not finite, which are refused under their own names.
func (w *World) defaultLength(body BodyID, anchor geom.Vec, to geom.Pos) float32 {
	length := w.Body(body).Pose().ToWorld(anchor).Sub(to).Len()
	if length > 0 {
		return min(length, MaxReach)
	}
	return 0
}

// PrismaticDef describes a slider: B keeps its angle, and its anchor moves along a line
// through A's. Its translation is how far along.
type PrismaticDef struct {
	A, B             BodyID
	AnchorA, AnchorB geom.Vec
	Axis             geom.Vec // the line's direction in A's frame; default +x
	ReferenceAngle   float32  // rad
	Spring           Spring   // toward a translation of 0

	Limit        bool
	Lower, Upper float32 // m

	Motor      bool
	MotorSpeed float32 // m/s
	MaxForce   float32 // N

	CollideConnected        bool
	BreakForce, BreakTorque float32
	UserData                uint64
}

func (d PrismaticDef) call(*World) sim.CreateJointArgs {
	return jointBetween(d.A, d.B, state.JointSettings{
		Kind:             state.Prismatic,
		AnchorA:          d.AnchorA,
		AnchorB:          d.AnchorB,
		Axis:             unitAxis(cmp.Or(d.Axis, geom.Vec{X: 1})),
		ReferenceAngle:   d.ReferenceAngle,
		Spring:           state.Spring(d.Spring),
		Limit:            d.Limit,
		Lower:            d.Lower,
		Upper:            d.Upper,
		Motor:            d.Motor,
		MotorSpeed:       d.MotorSpeed,
		MaxForce:         d.MaxForce,
		CollideConnected: d.CollideConnected,
		BreakForce:       d.BreakForce,
		BreakTorque:      d.BreakTorque,
		UserData:         d.UserData,
	})
}

// unitAxis returns an axis at unit length, also one whose square does not fit a float32.
func unitAxis(axis geom.Vec) geom.Vec {
	size := max(geom.Abs(axis.X), geom.Abs(axis.Y))
	if size < 1e-10 || size > 1e10 {
		axis = geom.Vec{X: axis.X / size, Y: axis.Y / size}
	}
	return axis.Unit()
}

// WheelDef describes a wheel B that turns on a suspension along a line of the chassis A.
type WheelDef struct {
	A, B             BodyID
	AnchorA, AnchorB geom.Vec
	Axis             geom.Vec // the line's direction in A's frame; default up
	Spring           Spring   // toward a translation of 0

	Limit        bool
	Lower, Upper float32 // m along the line

	Motor      bool
	MotorSpeed float32 // rad/s
	MaxTorque  float32 // N·m

	CollideConnected        bool
	BreakForce, BreakTorque float32
	UserData                uint64
}

func (d WheelDef) call(w *World) sim.CreateJointArgs {
	return jointBetween(d.A, d.B, state.JointSettings{
		Kind:             state.Wheel,
		AnchorA:          d.AnchorA,
		AnchorB:          d.AnchorB,
		Axis:             unitAxis(cmp.Or(d.Axis, w.Up())),
		Spring:           state.Spring(d.Spring),
		Limit:            d.Limit,
		Lower:            d.Lower,
		Upper:            d.Upper,
		Motor:            d.Motor,
		MotorSpeed:       d.MotorSpeed,
		MaxTorque:        d.MaxTorque,
		CollideConnected: d.CollideConnected,
		BreakForce:       d.BreakForce,
		BreakTorque:      d.BreakTorque,
		UserData:         d.UserData,
	})
}

// WeldDef describes two bodies that share a point and keep an angle of 0.
type WeldDef struct {
	A, B                  BodyID
	AnchorA, AnchorB      geom.Vec
	ReferenceAngle        float32 // rad
	Spring, AngularSpring Spring  // without one, that part is rigid

	CollideConnected        bool
	BreakForce, BreakTorque float32
	UserData                uint64
}

func (d WeldDef) call(*World) sim.CreateJointArgs {
	return jointBetween(d.A, d.B, state.JointSettings{
		Kind:             state.Weld,
		AnchorA:          d.AnchorA,
		AnchorB:          d.AnchorB,
		ReferenceAngle:   d.ReferenceAngle,
		Spring:           state.Spring(d.Spring),
		AngularSpring:    state.Spring(d.AngularSpring),
		CollideConnected: d.CollideConnected,
		BreakForce:       d.BreakForce,
		BreakTorque:      d.BreakTorque,
		UserData:         d.UserData,
	})
}

// MotorDef describes a drive that brings B to a pose in A's frame, within budgets. Move
// that pose with [Joint.SetAnchors] and [Joint.SetReferenceAngle].
type MotorDef struct {
	A, B      BodyID
	Offset    geom.Vec // of B's origin: the joint's anchor A
	Angle     float32  // rad: the joint's reference angle
	MaxForce  float32  // N; with 0 the drive does not push
	MaxTorque float32  // N·m; with 0 it does not turn
	Spring    Spring   // default 5 Hz and a damping ratio of 1

	CollideConnected        bool
	BreakForce, BreakTorque float32
	UserData                uint64
}

func (d MotorDef) call(*World) sim.CreateJointArgs {
	return jointBetween(d.A, d.B, state.JointSettings{
		Kind:             state.Motor,
		AnchorA:          d.Offset,
		ReferenceAngle:   d.Angle,
		MaxForce:         d.MaxForce,
		MaxTorque:        d.MaxTorque,
		Spring:           state.Spring(cmp.Or(d.Spring, Spring{Hertz: 5, DampingRatio: 1})),
		CollideConnected: d.CollideConnected,
		BreakForce:       d.BreakForce,
		BreakTorque:      d.BreakTorque,
		UserData:         d.UserData,
	})
}

// MouseDef describes a spring that drags a point of a body to a place in the
// world. Move that place with [Joint.SetTarget].
type MouseDef struct {
	Body     BodyID
	Anchor   geom.Vec // in the body's frame
	Target   geom.Pos
	Spring   Spring   // default 5 Hz and a damping ratio of 0.7
	MaxForce Optional // N; default enough to accelerate the body by 1000 m/s²

	BreakForce float32
	UserData   uint64
}

func (d MouseDef) call(w *World) sim.CreateJointArgs {
	return jointBetween(d.Body, d.Body, state.JointSettings{
		Kind:       state.Mouse,
		AnchorB:    d.Anchor,
		Target:     d.Target,
		Spring:     state.Spring(cmp.Or(d.Spring, Spring{Hertz: 5, DampingRatio: 0.7})),
		MaxForce:   d.MaxForce.Or(1000 * w.Body(d.Body).Mass()),
		BreakForce: d.BreakForce,
		UserData:   d.UserData,
	})
}

// FilterDef describes a joint that only keeps two bodies from colliding. They also sleep
// and wake together.
type FilterDef struct {
	A, B     BodyID
	UserData uint64
}

func (d FilterDef) call(*World) sim.CreateJointArgs {
	return jointBetween(d.A, d.B, state.JointSettings{
		Kind:     state.Filter,
		UserData: d.UserData,
	})
}

// GearDef describes two bodies that turn together, from their angles now. Hinge each of
// them to something as well.
type GearDef struct {
	A, B  BodyID
	Ratio float32 // turns of B for one of A, below 0 for teeth that mesh; default 1

	CollideConnected        bool
	BreakForce, BreakTorque float32
	UserData                uint64
}

func (d GearDef) call(*World) sim.CreateJointArgs {
	return jointBetween(d.A, d.B, state.JointSettings{
		Kind:             state.Gear,
		Ratio:            cmp.Or(d.Ratio, 1),
		CollideConnected: d.CollideConnected,
		BreakForce:       d.BreakForce,
		BreakTorque:      d.BreakTorque,
		UserData:         d.UserData,
	})
}

// PulleyDef describes a rope from anchor A over two places in the world to anchor B. It
// keeps A's side plus Ratio times B's side within Length, and can go slack.
type PulleyDef struct {
	A, B             BodyID
	AnchorA, AnchorB geom.Vec
	GroundA, GroundB geom.Pos
	Ratio            float32 // default 1
	Length           float32 // m; default what it is now

	CollideConnected        bool
	BreakForce, BreakTorque float32
	UserData                uint64
}

func (d PulleyDef) call(w *World) sim.CreateJointArgs {
	ratio := cmp.Or(d.Ratio, 1)
	length := w.defaultLength(d.A, d.AnchorA, d.GroundA) + float32(ratio*w.defaultLength(d.B, d.AnchorB, d.GroundB))
	if !(length > 0) { // also for a NaN, which comes of a ratio that is refused under its own name
		length = 0
	}
	return jointBetween(d.A, d.B, state.JointSettings{
		Kind:             state.Pulley,
		AnchorA:          d.AnchorA,
		AnchorB:          d.AnchorB,
		GroundA:          d.GroundA,
		GroundB:          d.GroundB,
		Ratio:            ratio,
		Length:           cmp.Or(d.Length, min(length, MaxReach)),
		CollideConnected: d.CollideConnected,
		BreakForce:       d.BreakForce,
		BreakTorque:      d.BreakTorque,
		UserData:         d.UserData,
	})
}

// RatchetDef describes a body B that turns one way from A, and cannot go back past the
// last tooth. Hinge it to something as well.
type RatchetDef struct {
	A, B  BodyID
	Pitch float32 // rad between teeth; its sign is the way that B can turn
	Phase float32 // rad: B's angle from A's at one tooth, and the joint's reference angle

	CollideConnected        bool
	BreakForce, BreakTorque float32
	UserData                uint64
}

func (d RatchetDef) call(*World) sim.CreateJointArgs {
	return jointBetween(d.A, d.B, state.JointSettings{
		Kind:             state.Ratchet,
		Pitch:            d.Pitch,
		ReferenceAngle:   d.Phase,
		CollideConnected: d.CollideConnected,
		BreakForce:       d.BreakForce,
		BreakTorque:      d.BreakTorque,
		UserData:         d.UserData,
	})
}
