package physics3d_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// askew is a rotation about no special axis.
var askew = geom3d.AxisAngle(geom3d.Vec{X: 1, Y: 2, Z: 3}, 1)

func (w testWorld) join(def physics3d.JointDef) physics3d.Joint {
	w.t.Helper()
	id, err := w.CreateJoint(def)
	w.check(err)
	return w.Joint(id)
}

// post makes a static body at the origin, with no shape.
func (w testWorld) post() physics3d.BodyID { return must(w.CreateBody(physics3d.BodyDef{})) }

// weight makes a ball of some mass, whose inertia is that of a radius.
func (w testWorld) weight(def physics3d.BodyDef, mass, radius float32) physics3d.BodyID {
	id := must(w.CreateBody(def))
	moment := 0.4 * mass * radius * radius
	w.Body(id).SetMassData(physics3d.MassData{Mass: mass, Inertia: geom3d.Diagonal(geom3d.Vec{X: moment, Y: moment, Z: moment})})
	return id
}

// rotor makes a body of 1 kg and 0.1 kg·m² at the origin, turned askew so that its axes are not the joint's.
func (w testWorld) rotor() physics3d.BodyID {
	return w.weight(physics3d.BodyDef{Type: physics3d.Dynamic, Rotation: askew}, 1, 0.5)
}

// twistFor runs with a torque on a body.
func (w testWorld) twistFor(steps int, body physics3d.BodyID, torque geom3d.Vec) {
	for range steps {
		w.Body(body).ApplyTorque(torque)
		w.run(1)
	}
}

func anchorGap(j physics3d.Joint) float32 {
	a, b := j.WorldAnchors()
	return b.Sub(a).Len()
}

func TestABallJointSwingsWithThePeriodOfAPendulum(t *testing.T) {
	w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, NoSleep: true})
	tilt := geom3d.AxisAngle(geom3d.Vec{X: 1, Z: 1}, 0.05)
	def := physics3d.BodyDef{Type: physics3d.Dynamic, Position: geom3d.Pos{}.Add(tilt.Apply(geom3d.Vec{Y: -2})), Rotation: tilt}
	bob := w.add(def, geom3d.Sphere{Radius: 0.05}, physics3d.ShapeDef{})
	w.join(physics3d.SphericalDef{A: w.post(), B: bob, AnchorB: geom3d.Vec{Y: 2}})
	var crossings []float64
	for step := 0; step < 1000 && len(crossings) < 5; step++ {
		before := w.Body(bob).Position().X
		w.run(1)
		if after := w.Body(bob).Position().X; before > 0 && after <= 0 {
			crossings = append(crossings, dt*(float64(step)+before/(before-after)))
		}
	}
	near(t, "the period", (crossings[4]-crossings[0])/4, 2.810, 0.005*2.810)
}

func TestAMotorStopsAtALimitPastHalfATurn(t *testing.T) {
	for _, way := range []float32{1, -1} {
		w := inSpace(t)
		j := w.join(physics3d.RevoluteDef{
			A: w.post(), B: w.rotor(), Axis: geom3d.Vec{X: 1, Y: 1}, Limit: true, Lower: -1.5 * math.Pi, Upper: 1.5 * math.Pi,
			Motor: true, MotorSpeed: 3 * way, MaxTorque: 10,
		})
		w.run(180)
		near(t, "the angle", way*j.Angle(), 4.712, 0.002)
	}
}

func TestARevoluteJointCountsManyTurnsInOneStep(t *testing.T) {
	w := inSpace(t)
	j := w.join(physics3d.RevoluteDef{A: w.post(), B: w.rotor(), ReferenceAngle: 0.5, Motor: true, MotorSpeed: 30, MaxTorque: 1e6})
	near(t, "the first angle", j.Angle(), -0.5, 1e-5)
	for range 10 {
		w.check(w.Step(1, 64))
	}
	near(t, "the angle", j.Angle(), 299.5, 0.05)
}

func TestSpringsGiveWayByTheirStiffness(t *testing.T) {
	spring := physics3d.Spring{Hertz: 2, DampingRatio: 1}
	const omega = 4 * math.Pi
	soft := physics3d.Freedom{Spring: spring}
	for name, def := range map[string]func(a, b physics3d.BodyID) physics3d.JointDef{
		"spherical": func(a, b physics3d.BodyID) physics3d.JointDef {
			return physics3d.SphericalDef{A: a, B: b, Spring: spring}
		},
		"revolute": func(a, b physics3d.BodyID) physics3d.JointDef {
			return physics3d.RevoluteDef{A: a, B: b, Spring: spring}
		},
		"weld": func(a, b physics3d.BodyID) physics3d.JointDef {
			return physics3d.WeldDef{A: a, B: b, AngularSpring: spring}
		},
		"parallel": func(a, b physics3d.BodyID) physics3d.JointDef {
			return physics3d.ParallelDef{A: a, B: b, Spring: spring}
		},
		"six-axis": func(a, b physics3d.BodyID) physics3d.JointDef {
			return physics3d.SixAxisDef{A: a, B: b, Angular: [3]physics3d.Freedom{2: soft}}
		},
	} {
		w := inSpace(t)
		body := w.rotor()
		j := w.join(def(w.post(), body))
		w.twistFor(120, body, zAxis.Scale(0.1*omega*omega))
		near(t, name+": the turn", w.Body(body).Rotation().Mul(askew.Inverse()).RotationVector().Sub(zAxis).Len(), 0, 0.005)
		near(t, name+": the torque", j.ReactionTorque().Z, -0.1*omega*omega, 0.05)
	}
	for name, def := range map[string]func(a, b physics3d.BodyID) physics3d.JointDef{
		"prismatic": func(a, b physics3d.BodyID) physics3d.JointDef {
			return physics3d.PrismaticDef{A: a, B: b, Axis: yAxis, Spring: spring}
		},
		"distance": func(a, b physics3d.BodyID) physics3d.JointDef {
			return physics3d.DistanceDef{A: a, B: b, AnchorA: yAxis, Spring: spring}
		},
		"wheel": func(a, b physics3d.BodyID) physics3d.JointDef { return physics3d.WheelDef{A: a, B: b, Spring: spring} },
		"weld":  func(a, b physics3d.BodyID) physics3d.JointDef { return physics3d.WeldDef{A: a, B: b, Spring: spring} },
		"mouse": func(_, b physics3d.BodyID) physics3d.JointDef { return physics3d.MouseDef{Body: b, Spring: spring} },
		"six-axis": func(a, b physics3d.BodyID) physics3d.JointDef {
			return physics3d.SixAxisDef{A: a, B: b, Linear: [3]physics3d.Freedom{1: soft}}
		},
	} {
		w := onEarth(t)
		body := w.rotor()
		j := w.join(def(w.post(), body))
		w.run(120)
		near(t, name+": the sag", w.Body(body).Position().Y, -10/(omega*omega), 0.001)
		near(t, name+": the force", j.ReactionForce().Y, 10, 0.05)
	}
}

func TestASphericalJointKeepsToItsConeAndTwist(t *testing.T) {
	w := inSpace(t)
	body := w.rotor()
	w.Body(body).SetDamping(0, 5)
	j := w.join(physics3d.SphericalDef{A: w.post(), B: body, Axis: yAxis, ConeLimit: true, ConeAngle: 0.6, Limit: true, Lower: -0.2, Upper: 0.4})
	w.twistFor(90, body, yAxis)
	near(t, "the upper twist", j.Angle(), 0.4, 0.002)
	w.twistFor(90, body, yAxis.Neg())
	near(t, "the lower twist", j.Angle(), -0.2, 0.002)
	w.twistFor(90, body, geom3d.Vec{X: 1, Z: 1})
	near(t, "the swing", j.Swing().Len(), 0.6, 0.002)
	near(t, "the height of the axis", w.Body(body).Rotation().Apply(askew.Undo(yAxis)).Y, math.Cos(0.6), 0.002)
}

func TestASphericalJointSpringsToItsTargetAndRubs(t *testing.T) {
	w := inSpace(t)
	body := w.rotor()
	target := geom3d.AxisAngle(geom3d.Vec{X: 1, Z: -1}, 2.5)
	j := w.join(physics3d.SphericalDef{A: w.post(), B: body, Axis: zAxis, Spring: physics3d.Spring{Hertz: 3, DampingRatio: 1}, TargetRotation: target})
	w.run(90)
	near(t, "the angle from the target", w.Body(body).Rotation().Mul(target.Mul(askew).Inverse()).Angle(), 0, 0.001)

	j.SetSpring(physics3d.Spring{})
	j.SetFrictionTorque(0.2)
	w.Body(body).SetSpin(geom3d.Vec{X: 3, Y: 4})
	w.run(60)
	near(t, "the spin after a second", w.Body(body).Spin().Len(), 3, 0.01)
	w.run(120)
	near(t, "the spin in the end", w.Body(body).Spin().Len(), 0, 1e-5)
}

func TestRigidJointsHoldASmallBodyOnALongLever(t *testing.T) {
	for _, lever := range []float32{1, 100} {
		anchor := geom3d.Vec{X: -lever}
		for name, def := range map[string]func(a, b physics3d.BodyID) physics3d.JointDef{
			"weld": func(a, b physics3d.BodyID) physics3d.JointDef { return physics3d.WeldDef{A: a, B: b, AnchorB: anchor} },
			"revolute": func(a, b physics3d.BodyID) physics3d.JointDef {
				return physics3d.RevoluteDef{A: a, B: b, AnchorB: anchor, Axis: yAxis}
			},
			"prismatic": func(a, b physics3d.BodyID) physics3d.JointDef {
				return physics3d.PrismaticDef{A: a, B: b, AnchorB: anchor, Axis: zAxis}
			},
			"six-axis": func(a, b physics3d.BodyID) physics3d.JointDef {
				return physics3d.SixAxisDef{A: a, B: b, AnchorB: anchor}
			},
		} {
			w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, NoSleep: true})
			body := w.weight(dynamicAt(float64(lever), 0, 0), 2, 0.1)
			j := w.join(def(w.post(), body))
			w.run(120)
			near(t, name+": the droop", w.Body(body).Position().Y, 0, 0.001)
			near(t, name+": the force", j.ReactionForce().Y, 20, 0.2)
			near(t, name+": the torque over the lever", j.ReactionTorque().Z/lever, 20, 0.2)
		}
	}
}

func TestAChainHoldsAHundredTimesTheMassOfALink(t *testing.T) {
	w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, NoSleep: true})
	last := w.post()
	var anchor geom3d.Vec
	for i, mass := range []float32{1, 1, 1, 1, 100} {
		link := w.weight(dynamicAt(0, -0.5-float64(i), 0), mass, 0.5)
		w.join(physics3d.SphericalDef{A: last, B: link, AnchorA: anchor, AnchorB: geom3d.Vec{Y: 0.5}})
		last, anchor = link, geom3d.Vec{Y: -0.5}
	}
	w.Body(last).SetVelocity(geom3d.Vec{X: 1, Z: 0.5})
	w.run(600)
	near(t, "the length", w.Body(last).Position().Sub(geom3d.Pos{}).Len(), 4.5, 0.1)
}

func TestAHingeTurnsFreelyOnABodyThatIsLockedToAPlane(t *testing.T) {
	w := inSpace(t)
	def := dynamicAt(1, 0, 0)
	def.Rotation = askew
	body := w.weight(def, 1, 0.5)
	w.Body(body).SetLocks(false, false, true)
	w.Body(body).SetSpinLocks(true, true, false)
	w.Body(body).SetVelocity(yAxis)
	w.Body(body).SetSpin(zAxis)
	j := w.join(physics3d.RevoluteDef{A: w.post(), B: body, AnchorB: askew.Undo(xAxis.Neg())})
	w.run(300)
	near(t, "the angle", j.Angle(), 5, 0.05)
	near(t, "the gap", anchorGap(j), 0, 0.001)
}

func TestAPrismaticJointDrivesToItsLimitAndDoesNotTurn(t *testing.T) {
	w := onEarth(t)
	body := w.rotor()
	axis := geom3d.Vec{X: 2, Y: 1, Z: 2}
	j := w.join(physics3d.PrismaticDef{A: w.post(), B: body, Axis: axis, Limit: true, Upper: 3, Motor: true, MotorSpeed: 2, MaxForce: 1000})
	w.twistFor(60, body, xAxis)
	near(t, "the translation", j.Translation(), 2, 0.01)
	w.run(60)
	near(t, "the distance from the limit", w.Body(body).Position().Sub(geom3d.Pos{}).Sub(axis).Len(), 0, 0.01)
	near(t, "the turn", w.Body(body).Rotation().Mul(askew.Inverse()).Angle(), 0, 0.001)
}

func TestADistanceJointIsARodOrARope(t *testing.T) {
	w := onEarth(t)
	body := w.weight(dynamicAt(3, 0, 4), 1, 0.5)
	j := w.join(physics3d.DistanceDef{A: w.post(), B: body})
	w.run(45)
	near(t, "the rod", j.Translation(), 5, 0.002)
	j.SetLimit(true, 0, 7)
	w.Body(body).SetDamping(3, 0)
	w.run(300)
	near(t, "the rope", j.Translation(), 7, 0.002)
}

func TestAWheelSpinsAboutTheAxleThatItIsSteeredTo(t *testing.T) {
	w := onEarth(t)
	body := w.rotor()
	j := w.join(physics3d.WheelDef{A: w.post(), B: body, Limit: true, Lower: -0.25, Motor: true, MotorSpeed: 20, MaxTorque: 50})
	w.twistFor(60, body, geom3d.Vec{X: 1, Y: 1})
	near(t, "the spin off the axle", w.Body(body).Spin().Sub(zAxis.Scale(20)).Len(), 0, 0.02)
	near(t, "the translation", j.Translation(), -0.25, 0.001)
	j.SetSteering(true, 0.5, 100)
	w.run(60)
	near(t, "the steering angle", j.SteeringAngle(), 0.5, 0.001)
	axle := geom3d.AxisAngle(yAxis, 0.5).Apply(zAxis)
	near(t, "the spin off the steered axle", w.Body(body).Spin().Sub(axle.Scale(20)).Len(), 0, 0.02)
}

func TestEachAxisOfASixAxisJointMovesAlone(t *testing.T) {
	driven := physics3d.Freedom{Limit: true, Lower: -1, Upper: 0.7, Motor: true, MotorSpeed: 2, MaxForce: 20}
	frame := geom3d.AxisAngle(geom3d.Vec{X: 3, Y: -1, Z: 1}, 2)
	for i, axis := range []geom3d.Vec{xAxis, yAxis, zAxis} {
		w := onEarth(t)
		body := w.rotor()
		var locked, one [3]physics3d.Freedom
		one[i] = driven
		j := w.join(physics3d.SixAxisDef{A: w.post(), B: body, Frame: frame, Linear: one})
		w.run(60)
		near(t, "the offset's error", j.Displacement().Sub(axis.Scale(0.7)).Len(), 0, 0.002)
		j.SetFreedoms(locked, one)
		w.run(60)
		turn := w.Body(body).Rotation().Mul(askew.Inverse()).RotationVector()
		near(t, "the turn's error", turn.Sub(frame.Apply(axis).Scale(0.7)).Len(), 0, 0.003)
		near(t, "the offset", j.Displacement().Len(), 0, 0.001)
	}
}

func TestAParallelJointLeavesABodyFreeToFallAndToSpinAboutItsAxis(t *testing.T) {
	w := onEarth(t)
	body := w.rotor()
	j := w.join(physics3d.ParallelDef{A: w.post(), B: body})
	w.Body(body).SetSpin(geom3d.Vec{X: 3, Y: 2})
	w.run(60)
	near(t, "the swing", j.Swing().Len(), 0, 0.001)
	near(t, "the spin", w.Body(body).Spin().Y, 2, 0.001)
	near(t, "the velocity", w.Body(body).Velocity().Y, -10, 0.001)
}

func TestAMotorJointReachesItsPoseWithinItsBudget(t *testing.T) {
	w := inSpace(t)
	body := w.rotor()
	offset, rotation := geom3d.Vec{X: 2, Y: 1, Z: 2}, geom3d.AxisAngle(xAxis, -2)
	j := w.join(physics3d.MotorDef{A: w.post(), B: body, Offset: offset, Rotation: rotation, MaxForce: 6, MaxTorque: 2})
	w.run(3)
	near(t, "the force", j.ReactionForce().Len(), 6, 0.001)
	near(t, "the torque", j.ReactionTorque().Len(), 2, 0.001)
	j.SetMaxForce(1000)
	j.SetMaxTorque(1000)
	w.run(90)
	near(t, "the distance", w.Body(body).Position().Sub(geom3d.Pos{}).Sub(offset).Len(), 0, 0.001)
	near(t, "the angle", w.Body(body).Rotation().Mul(rotation.Inverse()).Angle(), 0, 0.001)
}

func TestABevelGearKeepsItsRatio(t *testing.T) {
	w := inSpace(t)
	post, a, b := w.post(), w.rotor(), w.rotor()
	driver := w.join(physics3d.RevoluteDef{A: post, B: a, Axis: xAxis, Motor: true, MotorSpeed: 4, MaxTorque: 10})
	follower := w.join(physics3d.RevoluteDef{A: post, B: b, Axis: yAxis})
	w.join(physics3d.GearDef{A: a, B: b, Axis: askew.Undo(xAxis), AxisB: askew.Undo(yAxis), Ratio: -2.5})
	w.run(300)
	near(t, "the driver's angle", driver.Angle(), 19.4, 0.2)
	near(t, "the slip", follower.Angle()+2.5*driver.Angle(), 0, 0.005)
}

func TestAPulleyIsAnAtwoodMachine(t *testing.T) {
	w := onEarth(t)
	light, heavy := w.weight(dynamicAt(0, 0, -1), 1, 0.5), w.weight(dynamicAt(0, 0, 1), 3, 0.5)
	w.join(physics3d.PulleyDef{A: light, B: heavy, GroundA: geom3d.Pos{Y: 10, Z: -1}, GroundB: geom3d.Pos{Y: 10, Z: 1}})
	w.run(60)
	near(t, "the light body's speed", w.Body(light).Velocity().Y, 5, 0.02)
	near(t, "the heavy body's speed", w.Body(heavy).Velocity().Y, -5, 0.02)
}

func TestAMouseJointDragsACornerToItsTarget(t *testing.T) {
	w := onEarth(t)
	j := w.join(physics3d.MouseDef{Body: w.crate(0, 0, 0), Anchor: geom3d.Vec{X: 0.5, Y: 0.5, Z: 0.5}})
	j.SetTarget(geom3d.Pos{X: 3, Y: 2, Z: -1})
	w.run(300)
	near(t, "the gap", anchorGap(j), 0, 0.02)
}

func TestAFilterJointLetsABodyFallThroughAnother(t *testing.T) {
	w := onEarth(t)
	crate := w.crate(0, 0.5, 0)
	j := w.join(physics3d.FilterDef{A: w.floor(physics3d.ShapeDef{}), B: crate})
	w.run(60)
	near(t, "the height", w.Body(crate).Position().Y, -4.5, 0.05)
	if j.Kind() != physics3d.FilterJoint || len(slices.Collect(w.Joints())) != 1 {
		t.Errorf("the joint is a %v, or is not listed", j.Kind())
	}
}

func TestAJointBreaksOnlyPastItsLimits(t *testing.T) {
	for _, c := range []struct {
		force, torque float32
		breaks        int
	}{{15, 30, 0}, {9, 0, 1}, {0, 18, 1}} {
		w := onEarth(t)
		body := w.weight(dynamicAt(2, 0, 0), 1, 0.5)
		j := w.join(physics3d.WeldDef{A: w.post(), B: body, AnchorA: geom3d.Vec{}, AnchorB: geom3d.Vec{X: -2}, BreakForce: c.force, BreakTorque: c.torque})
		breaks := 0
		for range 30 {
			w.run(1)
			breaks += len(slices.Collect(w.JointBreaks()))
		}
		if breaks != c.breaks || j.Valid() != (c.breaks == 0) {
			t.Errorf("%+v: %d breaks", c, breaks)
		}
	}
}

func TestASlowMotorKeepsItsBodyAwakeUntilItStalls(t *testing.T) {
	const speed, end = 0.01, 0.02
	slow := [3]physics3d.Freedom{1: {Limit: true, Upper: end, Motor: true, MotorSpeed: speed, MaxForce: 1}}
	w := newTestWorld(t, physics3d.WorldDef{})
	post := w.post()
	joints := []physics3d.Joint{
		w.join(physics3d.RevoluteDef{A: post, B: w.rotor(), Limit: true, Upper: end, Motor: true, MotorSpeed: speed, MaxTorque: 1}),
		w.join(physics3d.PrismaticDef{A: post, B: w.rotor(), Limit: true, Upper: end, Motor: true, MotorSpeed: speed, MaxForce: 1}),
		w.join(physics3d.DistanceDef{A: post, B: w.rotor(), AnchorA: xAxis, Limit: true, Upper: 1 + end, Motor: true, MotorSpeed: speed, MaxForce: 1}),
		w.join(physics3d.SixAxisDef{A: post, B: w.rotor(), Linear: slow}),
		w.join(physics3d.SixAxisDef{A: post, B: w.rotor(), Angular: slow}),
	}
	for _, awake := range []bool{true, false} {
		w.run(100)
		for i, j := range joints {
			if _, body := j.Bodies(); w.Body(body).Awake() != awake {
				t.Errorf("joint %d: awake is %v", i, !awake)
			}
		}
	}
}

func TestJointsStepToTheSameBitsAfterARestore(t *testing.T) {
	w := onEarth(t)
	spring := physics3d.Spring{Hertz: 1, DampingRatio: 0.5}
	b := []physics3d.BodyID{w.post()}
	for i := range 12 {
		b = append(b, w.weight(dynamicAt(float64(i), 0, 0), 1, 0.5))
	}
	for _, def := range []physics3d.JointDef{
		physics3d.SphericalDef{A: b[0], B: b[1], AnchorB: xAxis, Spring: spring, ConeLimit: true, ConeAngle: 1},
		physics3d.RevoluteDef{A: b[1], B: b[2], AnchorA: xAxis, Motor: true, MotorSpeed: 9, MaxTorque: 50},
		physics3d.PrismaticDef{A: b[2], B: b[3], Spring: spring},
		physics3d.DistanceDef{A: b[3], B: b[4]},
		physics3d.WeldDef{A: b[4], B: b[5], AnchorA: xAxis},
		physics3d.WheelDef{A: b[5], B: b[6], AnchorA: xAxis, Spring: spring},
		physics3d.SixAxisDef{A: b[6], B: b[7], AnchorA: xAxis, Angular: [3]physics3d.Freedom{{Free: true}}},
		physics3d.ParallelDef{A: b[7], B: b[8]},
		physics3d.MotorDef{A: b[8], B: b[9], MaxForce: 5, MaxTorque: 5},
		physics3d.GearDef{A: b[2], B: b[10]},
		physics3d.PulleyDef{A: b[10], B: b[11], GroundA: geom3d.Pos{Y: 5}, GroundB: geom3d.Pos{Y: 5}},
		physics3d.MouseDef{Body: b[12]},
	} {
		w.join(def)
	}
	w.run(30)
	start := w.snapshot()
	w.run(30)
	fresh := onEarth(t)
	fresh.check(fresh.Restore(start))
	fresh.run(30)
	if !bytes.Equal(w.snapshot(), fresh.snapshot()) {
		t.Error("the restored world has stepped to other bits")
	}
}

func TestBadJointsAreRefused(t *testing.T) {
	w := onEarth(t)
	a, b := w.post(), w.rotor()
	nan := geom3d.Vec{X: float32(math.NaN())}
	for i, def := range []physics3d.JointDef{
		nil,
		physics3d.SphericalDef{A: b, B: b},
		physics3d.SphericalDef{A: a},
		physics3d.SphericalDef{A: a, B: b, ConeAngle: 4},
		physics3d.SphericalDef{A: a, B: b, Lower: -4},
		physics3d.SphericalDef{A: a, B: b, TargetRotation: geom3d.Quat{W: nan.X}},
		physics3d.RevoluteDef{A: a, B: b, Axis: nan},
		physics3d.RevoluteDef{A: a, B: b, Axis: geom3d.Vec{Y: float32(math.Inf(1))}},
		physics3d.RevoluteDef{A: a, B: b, Lower: 1},
		physics3d.WheelDef{A: a, B: b, Axle: nan},
		physics3d.WheelDef{A: a, B: b, Axle: yAxis},
		physics3d.WheelDef{A: a, B: b, TargetSteering: 4},
		physics3d.SixAxisDef{A: a, B: b, Linear: [3]physics3d.Freedom{2: {Lower: 1}}},
		physics3d.SixAxisDef{A: a, B: b, Angular: [3]physics3d.Freedom{1: {MaxForce: -1}}},
		physics3d.PulleyDef{A: a, B: b, Ratio: -1},
	} {
		if _, err := w.CreateJoint(def); !errors.Is(err, physics.ErrInvalid) {
			t.Errorf("def %d gets %v", i, err)
		}
	}
	if _, err := w.CreateJoint(physics3d.WheelDef{A: a, B: b, Axle: yAxis}); !strings.Contains(fmt.Sprint(err), "not parallel") {
		t.Errorf("an axle along the axis gets %v", err)
	}
	if _, err := w.CreateJoint(physics3d.GearDef{A: a, B: b, Ratio: 1e-4}); !errors.Is(err, physics.ErrLimit) {
		t.Errorf("a tiny ratio gets %v", err)
	}
	j := w.join(physics3d.WeldDef{A: a, B: b})
	j.SetConeLimit(true, 1)
	if on, _ := j.ConeLimit(); on {
		t.Error("a weld has taken a cone")
	}
}

func TestAWeldedBeamOfUnequalPartsHoldsOutItsTip(t *testing.T) {
	for _, tip := range []float32{1, 20} {
		w := onEarth(t)
		last := w.post()
		var anchor geom3d.Vec
		for i, mass := range []float32{1, 1, 1, 1, tip} {
			part := w.weight(dynamicAt(0.5+float64(i), 0, 0), mass, 0.65)
			w.join(physics3d.WeldDef{A: last, B: part, AnchorA: anchor, AnchorB: geom3d.Vec{X: -0.5}})
			last, anchor = part, geom3d.Vec{X: 0.5}
		}
		w.run(1200)
		near(t, "the droop for each kg of the beam", w.Body(last).Position().Y/float64(4+tip), 0, 0.025)
		near(t, "the speed", w.Body(last).Velocity().Len(), 0, 0.15)
	}
}

func TestAFallenLimbKeepsItsLimitsAndSleeps(t *testing.T) {
	w := onEarth(t)
	w.floor(physics3d.ShapeDef{})
	bone := geom3d.Capsule{A: geom3d.Vec{Y: -0.15}, B: geom3d.Vec{Y: 0.15}, Radius: 0.06}
	spring := physics3d.Spring{Hertz: 1, DampingRatio: 0.7}
	up, down := geom3d.Vec{Y: 0.22}, geom3d.Vec{Y: -0.22}
	last := w.add(dynamicAt(0, 2, 0), bone, physics3d.ShapeDef{Density: physics.Some(1000)})
	w.Body(last).SetVelocity(geom3d.Vec{X: 8, Z: 3})
	var joints []physics3d.Joint
	for i := 1; i < 8; i++ {
		next := w.add(dynamicAt(0, 2+0.44*float64(i), 0), bone, physics3d.ShapeDef{Density: physics.Some(1000)})
		var def physics3d.JointDef = physics3d.SphericalDef{
			A: last, B: next, AnchorA: up, AnchorB: down, Axis: yAxis, Spring: spring, FrictionTorque: 0.5,
			ConeLimit: true, ConeAngle: 0.7, Limit: true, Lower: -0.3, Upper: 0.3,
		}
		if i%3 == 0 {
			def = physics3d.RevoluteDef{
				A: last, B: next, AnchorA: up, AnchorB: down, Spring: spring, Motor: true, MaxTorque: 0.5, Limit: true, Lower: -0.3, Upper: 0.3,
			}
		}
		joints = append(joints, w.join(def))
		last = next
	}
	var gap, swing, twist float32
	for range 600 {
		w.run(1)
		gap = 0
		for _, j := range joints {
			gap = max(gap, anchorGap(j))
			swing = max(swing, j.Swing().Len())
			twist = max(twist, j.Angle(), -j.Angle())
		}
	}
	near(t, "the widest gap at rest", gap, 0, 0.001)
	near(t, "the widest swing", swing, 0.7, 0.15)
	near(t, "the widest twist", twist, 0.3, 0.15)
	if w.Body(last).Awake() {
		t.Error("the limb is still awake")
	}
}

func TestEachSettingOfAJointReadsBack(t *testing.T) {
	w := onEarth(t)
	a, b := w.post(), w.rotor()
	ball := w.join(physics3d.SphericalDef{A: a, B: b, Axis: yAxis.Scale(1e30)})
	near(t, "the error of the axis", ball.Axis().Sub(yAxis).Len(), 0, 1e-6)
	ball.SetConeLimit(true, 1)
	ball.SetFrictionTorque(2)
	ball.SetTargetRotation(askew)
	ball.SetFrames(askew, geom3d.Quat{})
	on, cone := ball.ConeLimit()
	frameA, frameB := ball.Frames()
	if !on || cone != 1 || ball.FrictionTorque() != 2 || ball.TargetRotation() != askew || frameA != askew || frameB != geom3d.NoRot() {
		t.Error("a spherical joint has lost a setting")
	}

	wheel := w.join(physics3d.WheelDef{A: a, B: b, Axle: xAxis})
	near(t, "the error of the suspension", wheel.Axis().Sub(yAxis).Len(), 0, 1e-6)
	frame, _ := wheel.WorldFrames()
	near(t, "the error of the axle", frame.Apply(xAxis).Sub(xAxis).Len(), 0, 1e-6)
	wheel.SetSteering(true, 0.5, 3)
	if on, target, torque := wheel.Steering(); !on || target != 0.5 || torque != 3 {
		t.Error("a wheel has lost its steering")
	}

	want := [3]physics3d.Freedom{{Free: true}, {Limit: true, Lower: -1, Upper: 2}, {Motor: true, MotorSpeed: 3, MaxForce: 4, Spring: physics3d.Spring{Hertz: 5}}}
	sixAxis := w.join(physics3d.SixAxisDef{A: a, B: b, Angular: want})
	if linear, angular := sixAxis.Freedoms(); linear != [3]physics3d.Freedom{} || angular != want {
		t.Error("a six-axis joint has lost its freedoms")
	}

	ball.Destroy()
	if ball.Valid() || ball.Angle() != 0 || ball.Axis() != (geom3d.Vec{}) || ball.Swing() != (geom3d.Vec{}) || ball.Translation() != 0 {
		t.Error("a destroyed joint does not read as zero")
	}
}

func TestTheWeldsOfACantileverStayClosed(t *testing.T) {
	for _, c := range []struct {
		links      int
		halfHeight float32
		widest     float64 // m
	}{{5, 0.125, 0.0036}, {10, 0.125, 0.008}, {20, 0.125, 0.0207}, {20, 0.5, 0.0108}, {40, 0.5, 0.0829}} {
		w := onEarth(t)
		last := must(w.CreateBody(staticAt(-0.5, 0, 0)))
		var joints []physics3d.Joint
		for i := range c.links {
			link := w.add(dynamicAt(float64(i)+0.5, 0, 0), geom3d.Box(0.5, c.halfHeight, c.halfHeight), physics3d.ShapeDef{})
			joints = append(joints, w.join(physics3d.WeldDef{A: last, B: link, AnchorA: xAxis.Scale(0.5), AnchorB: xAxis.Scale(-0.5)}))
			last = link
		}
		var widest float32
		for range 600 {
			w.run(1)
			for _, j := range joints {
				widest = max(widest, anchorGap(j))
			}
		}
		near(t, "the widest gap", widest, 0, 1.05*c.widest)
	}
}

func TestTheDefaultAxisIsUpHoweverBodyAIsTurned(t *testing.T) {
	w := onEarth(t)
	def := staticAt(0, 0, 0)
	def.Rotation = geom3d.AxisAngle(zAxis, math.Pi/2)
	a, b := must(w.CreateBody(def)), w.crate(0, 0, 0)
	for _, def := range []physics3d.JointDef{physics3d.WheelDef{A: a, B: b}, physics3d.ParallelDef{A: a, B: b}} {
		near(t, "the axis's error from up", w.join(def).Axis().Sub(yAxis).Len(), 0, 1e-5)
	}
}
