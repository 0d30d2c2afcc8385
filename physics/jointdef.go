package physics

import (
	"cmp"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/sim"
	"github.com/retrace/retrace/physics/internal/state"
)

// JointDef is a [RevoluteDef], a [DistanceDef] or a [MouseDef].
type JointDef interface {
	// call fills in the defaults, some of which depend on the bodies.
	call(w *World) sim.CreateJointArgs
}

// RevoluteDef describes a hinge: two bodies that share a point and turn about it.
// Its angle is B's minus A's minus ReferenceAngle. That starts between −π and π,
// and then counts whole turns.
type RevoluteDef struct {
	A, B             BodyID
	AnchorA, AnchorB geom.Vec // each in its body's frame
	ReferenceAngle   float32  // rad

	Limit        bool
	Lower, Upper float32 // rad

	Motor      bool
	MotorSpeed float32 // rad/s
	MaxTorque  float32 // N·m

	CollideConnected bool // lets the two bodies collide
}

func (d RevoluteDef) call(*World) sim.CreateJointArgs {
	return sim.CreateJointArgs{BodyA: d.A.id, BodyB: d.B.id, JointSettings: state.JointSettings{
		Kind: state.Revolute, AnchorA: d.AnchorA, AnchorB: d.AnchorB, ReferenceAngle: d.ReferenceAngle,
		Limit: d.Limit, Lower: d.Lower, Upper: d.Upper,
		Motor: d.Motor, MotorSpeed: d.MotorSpeed, MaxTorque: d.MaxTorque, CollideConnected: d.CollideConnected,
	}}
}

// DistanceDef describes a rod: two anchors that stay a length apart.
type DistanceDef struct {
	A, B             BodyID
	AnchorA, AnchorB geom.Vec // each in its body's frame
	Length           float32  // m; default their distance now
	CollideConnected bool     // lets the two bodies collide
}

func (d DistanceDef) call(w *World) sim.CreateJointArgs {
	if d.Length == 0 {
		// Anchors that are out of range are refused under their own names.
		span := w.Body(d.B).Pose().ToWorld(d.AnchorB).Sub(w.Body(d.A).Pose().ToWorld(d.AnchorA))
		if length := span.Len(); length > 0 {
			d.Length = min(length, MaxReach)
		}
	}
	return sim.CreateJointArgs{BodyA: d.A.id, BodyB: d.B.id, JointSettings: state.JointSettings{
		Kind: state.Distance, AnchorA: d.AnchorA, AnchorB: d.AnchorB, Length: d.Length, CollideConnected: d.CollideConnected,
	}}
}

// MouseDef describes a spring that drags a point of a body to a place in the
// world. Move that place with [Joint.SetTarget].
type MouseDef struct {
	Body         BodyID
	Anchor       geom.Vec // in the body's frame
	Target       geom.Pos
	Hertz        float32  // default 5
	DampingRatio Optional // default 0.7
	MaxForce     Optional // N; default enough to accelerate the body by 1000 m/s²
}

func (d MouseDef) call(w *World) sim.CreateJointArgs {
	return sim.CreateJointArgs{BodyA: d.Body.id, BodyB: d.Body.id, JointSettings: state.JointSettings{
		Kind: state.Mouse, AnchorB: d.Anchor, Target: d.Target,
		Hertz: cmp.Or(d.Hertz, 5), DampingRatio: d.DampingRatio.Or(0.7), MaxForce: d.MaxForce.Or(1000 * w.Body(d.Body).Mass()),
	}}
}
