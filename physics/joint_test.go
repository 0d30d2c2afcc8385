package physics_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// period times ten swings of a bob about x = 0.
func period(w testWorld, bob physics.Body) float64 {
	var crossings []float64
	for len(crossings) < 11 && w.StepCount() < 6000 {
		before := bob.Position().X
		w.run(1)
		if after := bob.Position().X; before > 0 && after <= 0 {
			crossings = append(crossings, (float64(w.StepCount())-after/(after-before))*dt)
		}
	}
	if len(crossings) < 11 {
		return math.NaN()
	}
	return (crossings[10] - crossings[0]) / 10
}

func TestAPendulumHasThePeriodOfItsLength(t *testing.T) {
	for _, length := range []float32{2, 0.5, 8} {
		for _, hinged := range []bool{true, false} {
			w := newTestWorld(t, physics.WorldDef{Gravity: gravity, NoSleep: true})
			pivot := w.bareBody(physics.BodyDef{})
			def := dynamicAt(0, -float64(length))
			def.Velocity.X = 0.1 * length
			bob := w.add(def, geom.Circle{Radius: length / 40}, physics.ShapeDef{})
			if hinged {
				w.joint(physics.RevoluteDef{A: pivot, B: bob, AnchorB: geom.Vec{Y: length}})
			} else {
				w.joint(physics.DistanceDef{A: bob, B: pivot})
			}
			want := 2 * math.Pi * math.Sqrt(float64(length)/10)
			near(t, "period", period(w, w.Body(bob)), want, 0.005*want)
			near(t, "length", w.Body(bob).Position().Sub(geom.Pos{}).Len(), float64(length), 0.001)
		}
	}
}

// hingedDisc hinges a disc of inertia π/2 to the world.
func hingedDisc(w testWorld, def physics.RevoluteDef) (physics.Body, physics.Joint) {
	def.A = w.bareBody(physics.BodyDef{})
	def.B = w.add(dynamicAt(0, 0), geom.Circle{Radius: 1}, physics.ShapeDef{})
	return w.Body(def.B), w.joint(def)
}

func TestAMotorAcceleratesWithinItsTorqueAndCountsTurns(t *testing.T) {
	w := onEarth(t)
	disc, joint := hingedDisc(w, physics.RevoluteDef{Motor: true, MotorSpeed: 100, MaxTorque: 25 * math.Pi})
	w.run(60)
	near(t, "spin after 1 s at 50 rad/s²", disc.Spin(), 50, 0.01)
	w.run(60 * 9)
	near(t, "spin", disc.Spin(), 100, 0.001)
	near(t, "angle", joint.Angle(), 100+800, 0.3)
	joint.SetMotorSpeed(0)
	w.run(180)
	near(t, "spin after braking", disc.Spin(), 0, 1e-4)
}

func TestARevoluteJointReachesAndHoldsLimitsPastAWholeTurn(t *testing.T) {
	w := onEarth(t)
	_, joint := hingedDisc(w, physics.RevoluteDef{Limit: true, Lower: -3 * math.Pi, Upper: 3 * math.Pi, Motor: true, MaxTorque: 100})
	for _, sense := range []float32{1, -1} {
		joint.SetMotorSpeed(10 * sense)
		w.run(240)
		near(t, "angle", joint.Angle(), 3*math.Pi*float64(sense), 0.005)
	}
}

func TestAMouseJointDragsWithinItsForce(t *testing.T) {
	w := newTestWorld(t, physics.WorldDef{})
	strong, weak := w.crate(0, 0), w.crate(0, 50)
	mouse := w.joint(physics.MouseDef{Body: strong, Anchor: geom.Vec{X: 0.5}, Target: geom.Pos{X: 0.5}})
	w.joint(physics.MouseDef{Body: weak, Target: geom.Pos{X: 1000, Y: 50}, MaxForce: physics.Some(3)})
	w.run(60)
	near(t, "speed after 1 s of 3 N", w.Body(weak).Velocity().X, 3, 0.001)
	mouse.SetTarget(geom.Pos{X: 4, Y: -3})
	w.run(120)
	target, anchor := mouse.WorldAnchors()
	near(t, "distance to the target", anchor.Sub(target).Len(), 0, 0.01)
	near(t, "target", target.X, 4, 0)
}

func TestJoinedBodiesCollideOnlyIfAskedOrOnceParted(t *testing.T) {
	for _, collide := range []bool{false, true} {
		w := newTestWorld(t, physics.WorldDef{})
		a, b := w.crate(0, 0), w.crate(0.9, 0)
		w.run(1)
		rod := w.joint(physics.DistanceDef{A: a, B: b, CollideConnected: collide})
		w.run(1)
		if (w.Counters().Touching == 1) != collide {
			t.Errorf("with CollideConnected %v, %d pairs touch", collide, w.Counters().Touching)
		}
		rod.Destroy()
		w.run(1)
		if w.Counters().Touching != 1 {
			t.Errorf("without the joint, %d pairs touch", w.Counters().Touching)
		}
	}
}

// pivotAndBox returns a world with a static pivot, and a box of 1 kg and 1/6 kg·m² at a place.
func pivotAndBox(t *testing.T, g geom.Vec, x, y float64) (w testWorld, pivot, box physics.BodyID) {
	w = newTestWorld(t, physics.WorldDef{Gravity: g, NoSleep: true})
	return w, w.bareBody(physics.BodyDef{}), w.crate(x, y)
}

func TestASpringSwingsAtItsFrequency(t *testing.T) {
	spring := physics.Spring{Hertz: 0.5}
	left := geom.Vec{X: -3}
	for name, def := range map[string]func(a, b physics.BodyID) physics.JointDef{
		"distance": func(a, b physics.BodyID) physics.JointDef {
			return physics.DistanceDef{A: a, B: b, AnchorA: left, Spring: spring}
		},
		"prismatic": func(a, b physics.BodyID) physics.JointDef { return physics.PrismaticDef{A: a, B: b, Spring: spring} },
		"wheel": func(a, b physics.BodyID) physics.JointDef {
			return physics.WheelDef{A: a, B: b, Axis: left, Spring: spring}
		},
		"weld": func(a, b physics.BodyID) physics.JointDef { return physics.WeldDef{A: a, B: b, Spring: spring} },
	} {
		w, pivot, box := pivotAndBox(t, geom.Vec{}, 0, 0)
		w.joint(def(pivot, box))
		w.Body(box).SetVelocity(geom.Vec{X: 1})
		near(t, "period of a "+name, period(w, w.Body(box)), 2, 0.01)
	}
}

func TestAnAngularSpringYieldsToATorqueByItsStiffness(t *testing.T) {
	spring := physics.Spring{Hertz: 2, DampingRatio: 1}
	for _, welded := range []bool{false, true} {
		w, pivot, box := pivotAndBox(t, gravity, 0, 0)
		var def physics.JointDef = physics.RevoluteDef{A: pivot, B: box, Spring: spring}
		if welded {
			def = physics.WeldDef{A: pivot, B: box, AngularSpring: spring}
		}
		j := w.joint(def)
		for range 120 {
			w.Body(box).ApplyTorque(5)
			w.run(1)
		}
		near(t, "angle", j.Angle(), 5/(16*math.Pi*math.Pi/6), 0.001) // τ / Iω²
		near(t, "reaction torque", j.ReactionTorque(), -5, 0.01)
		near(t, "reaction force", j.ReactionForce().Y, 10, 0.01)
	}
}

func TestARopeIsSlackUntilItsLimitAndAWinchLifts(t *testing.T) {
	w, pivot, box := pivotAndBox(t, gravity, 0, -1)
	rope := w.joint(physics.DistanceDef{A: pivot, B: box, Limit: true, Lower: 0.5, Upper: 3})
	w.run(30)
	near(t, "speed in free fall", w.Body(box).Velocity().Y, -5, 0.001)
	w.run(60)
	near(t, "length", rope.Translation(), 3, 0.002)
	near(t, "tension", rope.ReactionForce().Y, 10, 0.01)
	rope.SetMotorSpeed(-1)
	rope.SetMaxForce(50)
	rope.SetMotor(true)
	w.run(60)
	near(t, "length after winding for 1 s", rope.Translation(), 2, 0.02)
	w.run(120)
	near(t, "length at the lower limit", rope.Translation(), 0.5, 0.002)
}

func TestAPrismaticJointKeepsToItsAxisAndDrivesWithinItsForce(t *testing.T) {
	w, pivot, box := pivotAndBox(t, gravity, 0, 0)
	joint := w.joint(physics.PrismaticDef{A: pivot, B: box, Axis: geom.Vec{X: 4, Y: 3}, Limit: true, Lower: -4, Upper: 1})
	w.Body(box).SetSpin(9)
	w.run(60)
	near(t, "translation after 1 s at 6 m/s²", joint.Translation(), -3, 0.02)
	near(t, "reaction", joint.ReactionForce().Len(), 8, 0.01)
	near(t, "angle", w.Body(box).Angle(), 0, 1e-3)
	w.run(60)
	near(t, "translation at the limit", joint.Translation(), -4, 0.002)
	joint.SetMotorSpeed(100)
	joint.SetMaxForce(8)
	joint.SetMotor(true)
	w.run(60)
	near(t, "speed after 1 s at 2 m/s²", w.Body(box).Velocity().Len(), 2, 0.02)
}

func TestAWheelSagsOnItsSpringAndTurnsOnItsMotor(t *testing.T) {
	w, pivot, box := pivotAndBox(t, geom.Vec{X: 3, Y: -10}, 0, 0)
	axle := w.joint(physics.WheelDef{A: pivot, B: box, Spring: physics.Spring{Hertz: 1, DampingRatio: 1}, Motor: true, MotorSpeed: -7, MaxTorque: 9})
	w.run(240)
	near(t, "sag", axle.Translation(), -10/(4*math.Pi*math.Pi), 0.001)
	near(t, "off the line", w.Body(box).Position().X, 0, 0.001)
	near(t, "spin", w.Body(box).Spin(), -7, 0.001)
	axle.SetLimit(true, -0.1, 0.1)
	w.run(60)
	near(t, "sag at the limit", axle.Translation(), -0.1, 0.001)
}

func TestAWeldHoldsALeverUntilItBreaks(t *testing.T) {
	w, pivot, box := pivotAndBox(t, gravity, 2, 0)
	weld := w.joint(physics.WeldDef{A: pivot, B: box, AnchorB: geom.Vec{X: -2}, UserData: 42})
	w.run(60)
	near(t, "droop", w.Body(box).Position().Y, 0, 0.001)
	near(t, "force", weld.ReactionForce().Y, 10, 0.01)
	near(t, "torque", weld.ReactionTorque(), 20, 0.02)
	weld.SetBreakLimits(10.5, 21)
	w.run(10)
	if !weld.Valid() {
		t.Fatal("it broke under its limits")
	}
	id := w.Body(box).Joints(nil)[0]
	weld.SetBreakLimits(0, 19)
	w.run(1)
	breaks := slices.Collect(w.JointBreaks())
	if weld.Valid() || len(breaks) != 1 || breaks[0].Joint != id || breaks[0].UserData != 42 || breaks[0].BodyB != box {
		t.Fatalf("the breaks are %+v", breaks)
	}
	w.run(30)
	near(t, "speed once it is free", w.Body(box).Velocity().Y, -5, 0.001)
}

func TestAMotorJointBringsABodyToItsPoseWithinItsBudgets(t *testing.T) {
	w, pivot, box := pivotAndBox(t, geom.Vec{}, 0, 0)
	w.joint(physics.MotorDef{A: pivot, B: box, Offset: geom.Vec{X: 3}, Angle: 1, MaxForce: 20, MaxTorque: 1})
	w.run(6)
	near(t, "speed", w.Body(box).Velocity().X, 2, 0.001)
	near(t, "spin", w.Body(box).Spin(), 0.6, 0.001)
	w.run(600)
	near(t, "x", w.Body(box).Position().X, 3, 0.001)
	near(t, "angle", w.Body(box).Angle(), 1, 0.001)
}

func TestAFilterJointOnlyStopsCollisions(t *testing.T) {
	w := onEarth(t)
	floor := w.floor()
	box := w.crate(0, 0.5)
	w.joint(physics.FilterDef{A: floor, B: box})
	w.run(60)
	near(t, "speed", w.Body(box).Velocity().Y, -10, 0.001)
}

func TestAGearKeepsItsRatioAndSharesItsInertia(t *testing.T) {
	w, _, a := pivotAndBox(t, geom.Vec{}, 0, 0)
	b := w.crate(5, 0)
	w.joint(physics.GearDef{A: a, B: b, Ratio: -2})
	for range 120 {
		w.Body(a).ApplyTorque(5)
		w.run(1)
	}
	near(t, "spin of A", w.Body(a).Spin(), 12, 0.01) // τ·t / (I + 4I)
	near(t, "spin of B", w.Body(b).Spin(), -24, 0.02)
	near(t, "slip", geom.RotOf(2*w.Body(a).Angle()).Add(w.Body(b).Pose().Rotation).Angle(), 0, 0.002)
}

func TestAPulleyIsAnAtwoodMachineThatCanGoSlack(t *testing.T) {
	w, _, a := pivotAndBox(t, gravity, 0, -5)
	b := w.crate(5, -5)
	rope := w.joint(physics.PulleyDef{A: a, B: b, GroundB: geom.Pos{X: 5}, Ratio: 2})
	w.run(30)
	// With the tension T: aA = 10 − T, aB = 10 − 2T and aA = −2·aB, so T = 6.
	near(t, "speed of A", w.Body(a).Velocity().Y, -2, 0.01)
	near(t, "speed of B", w.Body(b).Velocity().Y, 1, 0.01)
	near(t, "pull on B", rope.ReactionForce().Y, 12, 0.05)
	w.Body(a).SetVelocity(geom.Vec{Y: 5})
	w.run(6)
	near(t, "pull on B when slack", rope.ReactionForce().Len(), 0, 0)
}

func TestARatchetTurnsOneWayAndHoldsAtItsLastTooth(t *testing.T) {
	for _, sense := range []float32{1, -1} {
		w, pivot, box := pivotAndBox(t, geom.Vec{}, 0, 0)
		ratchet := w.joint(physics.RatchetDef{A: pivot, B: box, Pitch: sense})
		w.Body(box).SetSpin(7.5 * sense)
		w.run(60)
		near(t, "angle when free", ratchet.Angle(), 7.5*float64(sense), 0.001)
		w.Body(box).SetSpin(0)
		for range 120 {
			w.Body(box).ApplyTorque(-2 * sense)
			w.run(1)
		}
		near(t, "angle when pushed back", ratchet.Angle(), 7*float64(sense), 0.002)
	}
}

// The bounds are 5% above what Box2D 617d32a gives.
func TestTheWeldsOfACantileverStayClosed(t *testing.T) {
	for _, c := range []struct {
		links      int
		halfHeight float32
		box2D      float64 // m
	}{{5, 0.125, 0.0036}, {10, 0.125, 0.008}, {20, 0.125, 0.0207}, {20, 0.5, 0.0108}, {40, 0.5, 0.0829}} {
		w := onEarth(t)
		bodies := []physics.BodyID{w.bareBody(staticAt(-0.5, 0))}
		left, right := geom.Vec{X: -0.5}, geom.Vec{X: 0.5}
		for i := range c.links {
			bodies = append(bodies, w.add(dynamicAt(float64(i)+0.5, 0), geom.Box(0.5, c.halfHeight), physics.ShapeDef{}))
			w.joint(physics.WeldDef{A: bodies[i], B: bodies[i+1], AnchorA: right, AnchorB: left})
		}
		widest := float32(0)
		for range 600 {
			w.run(1)
			for i := range c.links {
				widest = max(widest, w.Body(bodies[i]).Pose().ToWorld(right).Sub(w.Body(bodies[i+1]).Pose().ToWorld(left)).Len())
			}
		}
		near(t, "the widest gap", widest, 0, 1.05*c.box2D)
	}
}

func TestABodyOnALongLeverDroopsNoMoreThanOneOnAShort(t *testing.T) {
	for _, length := range []float32{0.5, 2, 10, 50} {
		anchor := geom.Vec{X: -length}
		for name, def := range map[string]func(a, b physics.BodyID) physics.JointDef{
			"weld":            func(a, b physics.BodyID) physics.JointDef { return physics.WeldDef{A: a, B: b, AnchorB: anchor} },
			"prismatic joint": func(a, b physics.BodyID) physics.JointDef { return physics.PrismaticDef{A: a, B: b, AnchorB: anchor} },
		} {
			w, pivot, box := pivotAndBox(t, gravity, float64(length), 0)
			w.joint(def(pivot, box))
			w.run(60)
			near(t, fmt.Sprintf("the droop of a %s at %v m", name, length), w.Body(box).Position().Y, 0, 0.001)
		}
	}
}
