package physics3d

import (
	"cmp"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/state"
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
	SphericalJoint = JointKind(state.Spherical)
	ParallelJoint  = JointKind(state.Parallel)
	SixAxisJoint   = JointKind(state.SixAxis)
)

// JointDef is the def of one of the kinds of joint. The defs share these fields:
//
//   - A and B are the bodies, and AnchorA and AnchorB a point in the frame of each.
//   - Axis is a direction in A's frame, of any length.
//   - Angles count from how the bodies are turned when the joint is made.
//   - CollideConnected lets the two bodies collide.
//   - The joint breaks when its reaction exceeds BreakForce (N) or BreakTorque (N·m).
//     With 0, it never does. See [World.JointBreaks].
type JointDef interface {
	// call fills in the defaults, some of which depend on the bodies.
	call(w *World) sim.CreateJointArgs
}

// Spring is a stiffness that does not depend on mass. The zero value is no spring.
type Spring = physics.Spring

// jointBetween returns the arguments of the call that creates a joint, except for its id.
func jointBetween(a, b BodyID, settings state.JointSettings) sim.CreateJointArgs {
	settings.FrameA = orNoRot(settings.FrameA)
	settings.FrameB = orNoRot(settings.FrameB)
	settings.TargetRotation = orNoRot(settings.TargetRotation)
	return sim.CreateJointArgs{BodyA: a.id, BodyB: b.id, JointSettings: settings}
}

// SphericalDef describes a ball joint: two bodies that share a point and turn about it. B's rotation
// is a twist about Axis, and then a swing that leans that axis.
type SphericalDef struct {
	A, B             BodyID
	AnchorA, AnchorB geom3d.Vec
	Axis             geom3d.Vec // default +x

	Spring         Spring      // toward TargetRotation
	TargetRotation geom3d.Quat // of B from how it is turned now, in A's frame
	FrictionTorque float32     // N·m

	ConeLimit bool
	ConeAngle float32 // the most swing, from 0 to π

	Limit        bool
	Lower, Upper float32 // of the twist, from −π to π

	CollideConnected        bool
	BreakForce, BreakTorque float32
	UserData                uint64
}

func (d SphericalDef) call(w *World) sim.CreateJointArgs {
	frame := frameAlong(cmp.Or(d.Axis, geom3d.Vec{X: 1}))
	return jointBetween(d.A, d.B, state.JointSettings{
		Kind:             state.Spherical,
		FrameA:           frame,
		FrameB:           w.sameFrame(d.A, frame, d.B),
		AnchorA:          d.AnchorA,
		AnchorB:          d.AnchorB,
		Spring:           state.Spring(d.Spring),
		TargetRotation:   d.TargetRotation,
		FrictionTorque:   d.FrictionTorque,
		ConeLimit:        d.ConeLimit,
		ConeAngle:        d.ConeAngle,
		Limit:            d.Limit,
		Lower:            d.Lower,
		Upper:            d.Upper,
		CollideConnected: d.CollideConnected,
		BreakForce:       d.BreakForce,
		BreakTorque:      d.BreakTorque,
		UserData:         d.UserData,
	})
}

// RevoluteDef describes a hinge: two bodies that share a point and turn about an axis through it.
// Its angle is B's twist less ReferenceAngle. It starts between −π and π, and then counts whole turns.
type RevoluteDef struct {
	A, B             BodyID
	AnchorA, AnchorB geom3d.Vec
	Axis             geom3d.Vec // default +z
	ReferenceAngle   float32    // rad
	Spring           Spring     // toward an angle of 0

	Limit        bool
	Lower, Upper float32 // rad

	Motor      bool
	MotorSpeed float32 // rad/s
	MaxTorque  float32 // N·m

	CollideConnected        bool
	BreakForce, BreakTorque float32
	UserData                uint64
}

func (d RevoluteDef) call(w *World) sim.CreateJointArgs {
	frame := frameAlong(cmp.Or(d.Axis, geom3d.Vec{Z: 1}))
	return jointBetween(d.A, d.B, state.JointSettings{
		Kind:             state.Revolute,
		FrameA:           frame,
		FrameB:           w.sameFrame(d.A, frame, d.B),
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
	AnchorA, AnchorB geom3d.Vec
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
		Upper:            cmp.Or(d.Upper, limit.Reach),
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
func (w *World) defaultLength(body BodyID, anchor geom3d.Vec, to geom3d.Pos) float32 {
	length := w.Body(body).Pose().ToWorld(anchor).Sub(to).Len()
	if length > 0 {
		return min(length, limit.Reach)
	}
	return 0
}

// PrismaticDef describes a slider: B keeps its rotation, and its anchor moves along a line
// through A's. Its translation is how far along.
type PrismaticDef struct {
	A, B             BodyID
	AnchorA, AnchorB geom3d.Vec
	Axis             geom3d.Vec // the line's direction in A's frame; default +x
	Spring           Spring     // toward a translation of 0

	Limit        bool
	Lower, Upper float32 // m

	Motor      bool
	MotorSpeed float32 // m/s
	MaxForce   float32 // N

	CollideConnected        bool
	BreakForce, BreakTorque float32
	UserData                uint64
}

func (d PrismaticDef) call(w *World) sim.CreateJointArgs {
	frame := frameAlong(cmp.Or(d.Axis, geom3d.Vec{X: 1}))
	return jointBetween(d.A, d.B, state.JointSettings{
		Kind:             state.Prismatic,
		FrameA:           frame,
		FrameB:           w.sameFrame(d.A, frame, d.B),
		AnchorA:          d.AnchorA,
		AnchorB:          d.AnchorB,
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

// WheelDef describes a wheel B that turns on a suspension along a line of the chassis A.
type WheelDef struct {
	A, B             BodyID
	AnchorA, AnchorB geom3d.Vec
	Axis             geom3d.Vec // the line's direction in A's frame; default up
	Axle             geom3d.Vec // in A's frame, and made perpendicular to Axis; default +z
	Spring           Spring     // toward a translation of 0

	Limit        bool
	Lower, Upper float32 // m along the line

	Motor      bool
	MotorSpeed float32 // rad/s
	MaxTorque  float32 // N·m

	// A wheel that steers turns about Axis toward TargetSteering. Any other is held straight.
	Steering          bool
	TargetSteering    float32 // rad, from −π to π
	MaxSteeringTorque float32 // N·m; with 0 the wheel swivels freely
	AngularSpring     Spring  // of the steering; without one, it is rigid

	CollideConnected        bool
	BreakForce, BreakTorque float32
	UserData                uint64
}

func (d WheelDef) call(w *World) sim.CreateJointArgs {
	frame := wheelFrame(cmp.Or(d.Axis, w.upFor(d.A)), cmp.Or(d.Axle, geom3d.Vec{Z: 1}))
	return jointBetween(d.A, d.B, state.JointSettings{
		Kind:              state.Wheel,
		FrameA:            frame,
		FrameB:            w.sameFrame(d.A, frame, d.B),
		AnchorA:           d.AnchorA,
		AnchorB:           d.AnchorB,
		Spring:            state.Spring(d.Spring),
		Limit:             d.Limit,
		Lower:             d.Lower,
		Upper:             d.Upper,
		Motor:             d.Motor,
		MotorSpeed:        d.MotorSpeed,
		MaxTorque:         d.MaxTorque,
		Steering:          d.Steering,
		TargetSteering:    d.TargetSteering,
		MaxSteeringTorque: d.MaxSteeringTorque,
		AngularSpring:     state.Spring(d.AngularSpring),
		CollideConnected:  d.CollideConnected,
		BreakForce:        d.BreakForce,
		BreakTorque:       d.BreakTorque,
		UserData:          d.UserData,
	})
}

// WeldDef describes two bodies that share a point and do not turn against each other.
type WeldDef struct {
	A, B                  BodyID
	AnchorA, AnchorB      geom3d.Vec
	Spring, AngularSpring Spring // without one, that part is rigid

	CollideConnected        bool
	BreakForce, BreakTorque float32
	UserData                uint64
}

func (d WeldDef) call(w *World) sim.CreateJointArgs {
	return jointBetween(d.A, d.B, state.JointSettings{
		Kind:             state.Weld,
		FrameB:           w.sameFrame(d.A, geom3d.NoRot(), d.B),
		AnchorA:          d.AnchorA,
		AnchorB:          d.AnchorB,
		Spring:           state.Spring(d.Spring),
		AngularSpring:    state.Spring(d.AngularSpring),
		CollideConnected: d.CollideConnected,
		BreakForce:       d.BreakForce,
		BreakTorque:      d.BreakTorque,
		UserData:         d.UserData,
	})
}

// MotorDef describes a drive that brings B to a pose in A's frame, within budgets. Move
// that pose with [Joint.SetAnchors] and [Joint.SetTargetRotation].
type MotorDef struct {
	A, B      BodyID
	Offset    geom3d.Vec  // of B's origin: the joint's anchor A
	Rotation  geom3d.Quat // of B in A's frame: the joint's target rotation
	MaxForce  float32     // N; with 0 the drive does not push
	MaxTorque float32     // N·m; with 0 it does not turn
	Spring    Spring      // default 5 Hz and a damping ratio of 1

	CollideConnected        bool
	BreakForce, BreakTorque float32
	UserData                uint64
}

func (d MotorDef) call(*World) sim.CreateJointArgs {
	return jointBetween(d.A, d.B, state.JointSettings{
		Kind:             state.Motor,
		AnchorA:          d.Offset,
		TargetRotation:   d.Rotation,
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
	Anchor   geom3d.Vec // in the body's frame
	Target   geom3d.Pos
	Spring   Spring           // default 5 Hz and a damping ratio of 0.7
	MaxForce physics.Optional // N; default enough to accelerate the body by 1000 m/s²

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
	Axis  geom3d.Vec // that A turns about; default +z
	AxisB geom3d.Vec // that B turns about, in its own frame; default parallel to Axis
	Ratio float32    // turns of B for one of A, below 0 for teeth that mesh; default 1

	CollideConnected        bool
	BreakForce, BreakTorque float32
	UserData                uint64
}

func (d GearDef) call(w *World) sim.CreateJointArgs {
	frame := frameAlong(cmp.Or(d.Axis, geom3d.Vec{Z: 1}))
	frameB := w.sameFrame(d.A, frame, d.B)
	if d.AxisB != (geom3d.Vec{}) {
		frameB = frameAlong(d.AxisB)
	}
	return jointBetween(d.A, d.B, state.JointSettings{
		Kind:             state.Gear,
		FrameA:           frame,
		FrameB:           frameB,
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
	AnchorA, AnchorB geom3d.Vec
	GroundA, GroundB geom3d.Pos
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
		Length:           cmp.Or(d.Length, min(length, limit.Reach)),
		CollideConnected: d.CollideConnected,
		BreakForce:       d.BreakForce,
		BreakTorque:      d.BreakTorque,
		UserData:         d.UserData,
	})
}

// ParallelDef describes a joint that keeps an axis of B parallel to one of A, as to keep a body upright.
// B is free to move, and to turn about that axis.
type ParallelDef struct {
	A, B      BodyID
	Axis      geom3d.Vec       // default up
	Spring    Spring           // without one, the joint is rigid
	MaxTorque physics.Optional // N·m; default no bound

	CollideConnected        bool
	BreakForce, BreakTorque float32
	UserData                uint64
}

func (d ParallelDef) call(w *World) sim.CreateJointArgs {
	frame := frameAlong(cmp.Or(d.Axis, w.upFor(d.A)))
	return jointBetween(d.A, d.B, state.JointSettings{
		Kind:             state.Parallel,
		FrameA:           frame,
		FrameB:           w.sameFrame(d.A, frame, d.B),
		Spring:           state.Spring(d.Spring),
		MaxTorque:        d.MaxTorque.Or(limit.Force),
		CollideConnected: d.CollideConnected,
		BreakForce:       d.BreakForce,
		BreakTorque:      d.BreakTorque,
		UserData:         d.UserData,
	})
}

// SixAxisDef describes a joint with a [Freedom] along, and about, each of three axes. With none set, it is a weld.
type SixAxisDef struct {
	A, B             BodyID
	AnchorA, AnchorB geom3d.Vec
	Frame            geom3d.Quat // from the joint's axes to A's
	// Linear governs the x, y and z of [Joint.Displacement]. Angular governs [Joint.Angle], and the y and z of [Joint.Swing].
	Linear, Angular [3]Freedom

	CollideConnected        bool
	BreakForce, BreakTorque float32
	UserData                uint64
}

func (d SixAxisDef) call(w *World) sim.CreateJointArgs {
	frame := orNoRot(d.Frame)
	return jointBetween(d.A, d.B, state.JointSettings{
		Kind:             state.SixAxis,
		FrameA:           frame,
		FrameB:           w.sameFrame(d.A, frame, d.B),
		AnchorA:          d.AnchorA,
		AnchorB:          d.AnchorB,
		Linear:           storedFreedoms(d.Linear),
		Angular:          storedFreedoms(d.Angular),
		CollideConnected: d.CollideConnected,
		BreakForce:       d.BreakForce,
		BreakTorque:      d.BreakTorque,
		UserData:         d.UserData,
	})
}

// Freedom says how one axis of a six-axis joint may move, in m and N or in rad and N·m. The axis is locked
// unless it is free or has limits, a motor or a spring.
type Freedom struct {
	Free   bool
	Spring Spring // toward 0

	Limit        bool
	Lower, Upper float32 // for an angle, from −π to π

	Motor      bool
	MotorSpeed float32
	MaxForce   float32 // the motor's; for an angle, its torque
}

func storedFreedoms(freedoms [3]Freedom) (stored [3]state.Freedom) {
	for i, f := range freedoms {
		stored[i] = state.Freedom{
			Free: f.Free, Spring: state.Spring(f.Spring),
			Limit: f.Limit, Lower: f.Lower, Upper: f.Upper,
			Motor: f.Motor, MotorSpeed: f.MotorSpeed, MaxForce: f.MaxForce,
		}
	}
	return stored
}

func freedomOf(f *state.Freedom) Freedom {
	return Freedom{
		Free: f.Free, Spring: Spring(f.Spring),
		Limit: f.Limit, Lower: f.Lower, Upper: f.Upper,
		Motor: f.Motor, MotorSpeed: f.MotorSpeed, MaxForce: f.MaxForce,
	}
}
