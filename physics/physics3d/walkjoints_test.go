package physics3d_test

import (
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// jointMoves is the part of [moves] that is about joints.
var jointMoves = []move{
	{"World.CreateJoint", 20, func(w walker) { _, _ = w.CreateJoint(anyOf(w, w.jointDefs(w.bodyID(), w.bodyID()))) }},
	{"Joint.Destroy", 2, func(w walker) { w.anyJoint().Destroy() }},
	{"Joint.SetAnchors", 1, onAJoint(func(w walker, j physics3d.Joint) { j.SetAnchors(w.vec(1), w.vec(1)) })},
	{"Joint.SetFrames", 1, onAJoint(func(w walker, j physics3d.Joint) { j.SetFrames(w.rotation(), w.rotation()) })},
	{"Joint.SetTarget", 1, onAJoint(func(w walker, j physics3d.Joint) { j.SetTarget(w.position()) })},
	{"Joint.SetTargetRotation", 1, onAJoint(func(w walker, j physics3d.Joint) { j.SetTargetRotation(w.rotation()) })},
	{"Joint.SetConeLimit", 1, onAJoint(func(w walker, j physics3d.Joint) { j.SetConeLimit(w.oneIn(2), w.between(0, 3)) })},
	{"Joint.SetFrictionTorque", 1, onAJoint(func(w walker, j physics3d.Joint) { j.SetFrictionTorque(max(w.between(-1, 1), 0)) })},
	{"Joint.SetSteering", 1, onAJoint(func(w walker, j physics3d.Joint) { j.SetSteering(w.oneIn(2), w.between(-1, 1), 5) })},
	{"Joint.SetFreedoms", 1, onAJoint(func(w walker, j physics3d.Joint) { j.SetFreedoms(w.freedoms(), w.freedoms()) })},
	{"Joint.SetReferenceAngle", 1, onAJoint(func(w walker, j physics3d.Joint) { j.SetReferenceAngle(w.between(-4, 4)) })},
	{"Joint.SetLength", 1, onAJoint(func(w walker, j physics3d.Joint) { j.SetLength(w.between(0, 5)) })},
	{"Joint.SetLimit", 1, onAJoint(func(w walker, j physics3d.Joint) { j.SetLimit(w.oneIn(2), 0, w.between(0, 3)) })},
	{"Joint.SetMotor", 1, onAJoint(func(w walker, j physics3d.Joint) { j.SetMotor(w.oneIn(2)) })},
	{"Joint.SetMotorSpeed", 1, onAJoint(func(w walker, j physics3d.Joint) { j.SetMotorSpeed(w.between(-5, 5)) })},
	{"Joint.SetMaxForce", 1, onAJoint(func(w walker, j physics3d.Joint) { j.SetMaxForce(w.between(0, 50)) })},
	{"Joint.SetMaxTorque", 1, onAJoint(func(w walker, j physics3d.Joint) { j.SetMaxTorque(w.between(0, 9)) })},
	{"Joint.SetSpring", 1, onAJoint(func(w walker, j physics3d.Joint) { j.SetSpring(w.spring()) })},
	{"Joint.SetAngularSpring", 1, onAJoint(func(w walker, j physics3d.Joint) { j.SetAngularSpring(w.spring()) })},
	{"Joint.SetRatio", 1, onAJoint(func(w walker, j physics3d.Joint) { j.SetRatio(w.between(-2, 2)) })},
	{"Joint.SetBreakLimits", 1, onAJoint(func(w walker, j physics3d.Joint) { j.SetBreakLimits(w.between(0, 50), 0) })},
	{"Joint.SetCollideConnected", 1, onAJoint(func(w walker, j physics3d.Joint) { j.SetCollideConnected(w.oneIn(2)) })},
	{"Joint.SetUserData", 1, onAJoint(func(w walker, j physics3d.Joint) { j.SetUserData(w.rand.Uint64()) })},
}

func (w walker) anyJoint() physics3d.Joint { return w.Joint(pickID(w, w.Joints())) }

// jointTries is how many joints [onAJoint] tries.
const jointTries = 20

// onAJoint tries a setter on several joints until one accepts it, since most kinds lack most settings.
func onAJoint(set func(walker, physics3d.Joint)) func(walker) {
	return func(w walker) {
		for range jointTries {
			misuses := w.Counters().Misuses
			set(w, w.anyJoint())
			if w.Counters().Misuses == misuses {
				return
			}
		}
	}
}

func (w walker) spring() physics3d.Spring {
	return physics3d.Spring{Hertz: max(w.between(-3, 6), 0), DampingRatio: 0.5}
}

func (w walker) freedoms() (all [3]physics3d.Freedom) {
	for i := range all {
		if !w.oneIn(3) {
			all[i] = physics3d.Freedom{
				Free: w.oneIn(2), Spring: w.spring(), Limit: w.oneIn(2), Lower: -0.5, Upper: 1, Motor: w.oneIn(3), MotorSpeed: 1, MaxForce: 4,
			}
		}
	}
	return all
}

// jointDefs returns a random def of each kind of joint, in the order of the kinds.
func (w walker) jointDefs(a, b physics3d.BodyID) []physics3d.JointDef {
	anchor, axis := w.vec(1), w.vec(1)
	limit, motor := w.oneIn(2), w.oneIn(2)
	spring := w.spring()
	return []physics3d.JointDef{
		physics3d.FilterDef{A: a, B: b},
		physics3d.SphericalDef{A: a, B: b, AnchorA: anchor, Axis: axis, Spring: spring, ConeLimit: motor, ConeAngle: 1, Limit: limit, Lower: -1, Upper: 1},
		physics3d.RevoluteDef{A: a, B: b, AnchorA: anchor, Axis: axis, Limit: limit, Lower: -1, Upper: 4, Motor: motor, MaxTorque: 5, CollideConnected: w.oneIn(2)},
		physics3d.DistanceDef{A: a, B: b, AnchorA: anchor, Spring: spring, Limit: limit, Upper: 4},
		physics3d.MouseDef{Body: a, Anchor: anchor, Target: w.position()},
		physics3d.PrismaticDef{A: a, B: b, Axis: axis, Limit: limit, Upper: 2, Motor: motor, MotorSpeed: 1, MaxForce: 9, BreakForce: 400},
		physics3d.WheelDef{A: a, B: b, AnchorA: anchor, Spring: spring, Motor: motor, MaxTorque: 3, Steering: limit, MaxSteeringTorque: 3},
		physics3d.WeldDef{A: a, B: b, AnchorB: anchor, AngularSpring: spring, BreakTorque: 50},
		physics3d.MotorDef{A: a, B: b, Offset: anchor, Rotation: w.rotation(), MaxForce: 30, MaxTorque: 9},
		physics3d.GearDef{A: a, B: b, Axis: axis, Ratio: w.between(-3, 3)},
		physics3d.PulleyDef{A: a, B: b, GroundA: w.position(), GroundB: w.position(), Ratio: 2},
		physics3d.ParallelDef{A: a, B: b, Axis: axis, Spring: spring},
		physics3d.SixAxisDef{A: a, B: b, AnchorA: anchor, Frame: w.rotation(), Linear: w.freedoms(), Angular: w.freedoms()},
	}
}

func TestTheWalkMakesEveryKindOfJoint(t *testing.T) {
	defs := zeroJointDefs()
	for i, def := range defs {
		if kind := physics3d.JointKind(i + 1); !strings.EqualFold(reflect.TypeOf(def).Name(), kind.String()+"Def") {
			t.Errorf("jointDefs has a %T in the place of the kind %v", def, kind)
		}
	}
	// Only a kind that does not exist prints as its number.
	next := len(defs) + 1
	if name := physics3d.JointKind(next).String(); name != strconv.Itoa(next) {
		t.Errorf("jointDefs lacks the kind %s", name)
	}
}

// tie keeps two bodies as far apart as they are.
func (w testWorld) tie(a, b physics3d.BodyID, breakForce float32) {
	w.t.Helper()
	_, err := w.CreateJoint(physics3d.DistanceDef{A: a, B: b, BreakForce: breakForce})
	w.check(err)
}

func (c extremeBuilder) addJoint(a, b physics3d.BodyID) {
	const strongest, reach = physics.MaxForce, physics.MaxReach
	anchorA, anchorB, axis := c.vec(farthest), c.vec(farthest), c.vec(1)
	spring := physics3d.Spring{Hertz: c.oneOf(0, 1e-30, physics.MaxRate), DampingRatio: c.oneOf(0, physics.MaxCoefficient)}
	limit, motor := c.oneIn(2), c.oneIn(2)
	speed := c.signed(physics.MaxSpeed)
	translation, angle, halfTurn := c.signed(reach), c.signed(physics.MaxAngle), c.signed(math.Pi)
	ratio := c.oneOf(physics.MinRatio, physics.MaxRatio)
	var along, about [3]physics3d.Freedom
	for i := range along {
		if c.oneIn(2) {
			along[i] = physics3d.Freedom{Spring: spring, Limit: limit, Lower: translation, Upper: reach, Motor: motor, MotorSpeed: speed, MaxForce: strongest}
		}
		if c.oneIn(2) {
			about[i] = physics3d.Freedom{Spring: spring, Limit: limit, Lower: halfTurn, Upper: math.Pi, Motor: motor, MotorSpeed: speed, MaxForce: strongest}
		}
	}
	_, err := c.CreateJoint(anyOf(c.walker, []physics3d.JointDef{
		physics3d.SphericalDef{
			A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, Axis: axis, Spring: spring, TargetRotation: c.rotation(), CollideConnected: true,
			FrictionTorque: c.oneOf(0, strongest), ConeLimit: motor, ConeAngle: c.oneOf(0, math.Pi), Limit: limit, Lower: halfTurn, Upper: math.Pi,
		},
		physics3d.RevoluteDef{
			A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, Axis: axis, ReferenceAngle: c.signed(physics.MaxAngle), Spring: spring,
			Limit: limit, Lower: angle, Upper: c.oneOf(angle, physics.MaxAngle), Motor: motor, MotorSpeed: speed, MaxTorque: strongest,
		},
		physics3d.DistanceDef{A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, Length: c.oneOf(1e-30, reach), Spring: spring},
		physics3d.MouseDef{Body: b, Anchor: anchorB, Target: c.position(), Spring: spring, MaxForce: physics.Some(strongest)},
		physics3d.PrismaticDef{
			A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, Axis: axis, Spring: spring,
			Limit: limit, Lower: translation, Upper: reach, Motor: motor, MotorSpeed: speed, MaxForce: strongest,
		},
		physics3d.WheelDef{
			A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, Axis: yAxis, Spring: spring, Limit: limit, Lower: -reach, Upper: translation,
			Motor: motor, MotorSpeed: speed, MaxTorque: strongest, Steering: c.oneIn(2), TargetSteering: halfTurn, MaxSteeringTorque: strongest,
		},
		physics3d.WeldDef{A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, AngularSpring: spring, BreakForce: strongest},
		physics3d.MotorDef{A: a, B: b, Offset: anchorA, Rotation: c.rotation(), Spring: spring, MaxForce: strongest, MaxTorque: strongest},
		physics3d.GearDef{A: a, B: b, Axis: axis, Ratio: ratio * c.oneOf(-1, 1)},
		physics3d.PulleyDef{A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, GroundA: c.position(), GroundB: geom3d.Pos{}, Ratio: ratio, Length: 1},
		physics3d.ParallelDef{A: a, B: b, Axis: axis, Spring: spring},
		physics3d.SixAxisDef{A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, Frame: c.rotation(), Linear: along, Angular: about},
	}))
	c.check(err)
}
