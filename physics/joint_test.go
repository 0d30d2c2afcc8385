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
func period(l lab, bob physics.Body) float64 {
	var crossings []float64
	for len(crossings) < 11 && l.StepCount() < 6000 {
		before := bob.Position().X
		l.run(1)
		if after := bob.Position().X; before > 0 && after <= 0 {
			crossings = append(crossings, (float64(l.StepCount())-after/(after-before))*dt)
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
			l := newLab(t, physics.WorldDef{Gravity: gravity, NoSleep: true})
			pivot := l.add(physics.BodyDef{}, nil, physics.ShapeDef{})
			def := dynamicAt(0, -float64(length))
			def.Velocity.X = 0.1 * length
			bob := l.add(def, geom.Circle{Radius: length / 40}, physics.ShapeDef{})
			if hinged {
				l.joint(physics.RevoluteDef{A: pivot, B: bob, AnchorB: geom.Vec{Y: length}})
			} else {
				l.joint(physics.DistanceDef{A: bob, B: pivot})
			}
			want := 2 * math.Pi * math.Sqrt(float64(length)/10)
			near(t, "period", period(l, l.Body(bob)), want, 0.005*want)
			near(t, "length", l.Body(bob).Position().Sub(geom.Pos{}).Len(), float64(length), 0.001)
		}
	}
}

// wheel hinges a disc of inertia π/2 to the world.
func wheel(l lab, def physics.RevoluteDef) (physics.Body, physics.Joint) {
	def.A = l.add(physics.BodyDef{}, nil, physics.ShapeDef{})
	def.B = l.add(dynamicAt(0, 0), geom.Circle{Radius: 1}, physics.ShapeDef{})
	return l.Body(def.B), l.joint(def)
}

func TestAMotorAcceleratesWithinItsTorqueAndCountsTurns(t *testing.T) {
	l := onEarth(t)
	disc, hinge := wheel(l, physics.RevoluteDef{Motor: true, MotorSpeed: 100, MaxTorque: 25 * math.Pi})
	l.run(60)
	near(t, "spin after 1 s at 50 rad/s²", disc.Spin(), 50, 0.01)
	l.run(60 * 9)
	near(t, "spin", disc.Spin(), 100, 0.001)
	near(t, "angle", hinge.Angle(), 100+800, 0.3)
	hinge.SetMotorSpeed(0)
	l.run(180)
	near(t, "spin after braking", disc.Spin(), 0, 1e-4)
}

func TestAHingeReachesAndHoldsLimitsPastAWholeTurn(t *testing.T) {
	l := onEarth(t)
	_, hinge := wheel(l, physics.RevoluteDef{Limit: true, Lower: -3 * math.Pi, Upper: 3 * math.Pi, Motor: true, MaxTorque: 100})
	for _, sense := range []float32{1, -1} {
		hinge.SetMotorSpeed(10 * sense)
		l.run(240)
		near(t, "angle", hinge.Angle(), 3*math.Pi*float64(sense), 0.005)
	}
}

func TestAMouseJointDragsWithinItsForce(t *testing.T) {
	l := newLab(t, physics.WorldDef{})
	strong, weak := l.crate(0, 0), l.crate(0, 50)
	mouse := l.joint(physics.MouseDef{Body: strong, Anchor: geom.Vec{X: 0.5}, Target: geom.Pos{X: 0.5}})
	l.joint(physics.MouseDef{Body: weak, Target: geom.Pos{X: 1000, Y: 50}, MaxForce: physics.Some(3)})
	l.run(60)
	near(t, "speed after 1 s of 3 N", l.Body(weak).Velocity().X, 3, 0.001)
	mouse.SetTarget(geom.Pos{X: 4, Y: -3})
	l.run(120)
	target, anchor := mouse.WorldAnchors()
	near(t, "distance to the target", anchor.Sub(target).Len(), 0, 0.01)
	near(t, "target", target.X, 4, 0)
}

func TestJoinedBodiesCollideOnlyIfAskedOrOnceParted(t *testing.T) {
	for _, collide := range []bool{false, true} {
		l := newLab(t, physics.WorldDef{})
		a, b := l.crate(0, 0), l.crate(0.9, 0)
		l.run(1)
		rod := l.joint(physics.DistanceDef{A: a, B: b, CollideConnected: collide})
		l.run(1)
		if (l.Counters().Touching == 1) != collide {
			t.Errorf("with CollideConnected %v, %d pairs touch", collide, l.Counters().Touching)
		}
		rod.Destroy()
		l.run(1)
		if l.Counters().Touching != 1 {
			t.Errorf("without the joint, %d pairs touch", l.Counters().Touching)
		}
	}
}

// hung returns a world with a static pivot, and a box of 1 kg and 1/6 kg·m² at a place.
func hung(t *testing.T, g geom.Vec, x, y float64) (l lab, pivot, box physics.BodyID) {
	l = newLab(t, physics.WorldDef{Gravity: g, NoSleep: true})
	return l, l.add(physics.BodyDef{}, nil, physics.ShapeDef{}), l.crate(x, y)
}

func TestASpringSwingsAtItsFrequency(t *testing.T) {
	spring, left := physics.Spring{Hertz: 0.5}, geom.Vec{X: -3}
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
		l, pivot, box := hung(t, geom.Vec{}, 0, 0)
		l.joint(def(pivot, box))
		l.Body(box).SetVelocity(geom.Vec{X: 1})
		near(t, "period of a "+name, period(l, l.Body(box)), 2, 0.01)
	}
}

func TestAnAngularSpringYieldsToATorqueByItsStiffness(t *testing.T) {
	spring := physics.Spring{Hertz: 2, DampingRatio: 1}
	for _, welded := range []bool{false, true} {
		l, pivot, box := hung(t, gravity, 0, 0)
		var def physics.JointDef = physics.RevoluteDef{A: pivot, B: box, Spring: spring}
		if welded {
			def = physics.WeldDef{A: pivot, B: box, AngularSpring: spring}
		}
		j := l.joint(def)
		for range 120 {
			l.Body(box).ApplyTorque(5)
			l.run(1)
		}
		near(t, "angle", j.Angle(), 5/(16*math.Pi*math.Pi/6), 0.001) // τ / Iω²
		near(t, "reaction torque", j.ReactionTorque(), -5, 0.01)
		near(t, "reaction force", j.ReactionForce().Y, 10, 0.01)
	}
}

func TestARopeIsSlackUntilItsLimitAndAWinchLifts(t *testing.T) {
	l, pivot, box := hung(t, gravity, 0, -1)
	rope := l.joint(physics.DistanceDef{A: pivot, B: box, Limit: true, Lower: 0.5, Upper: 3})
	l.run(30)
	near(t, "speed in free fall", l.Body(box).Velocity().Y, -5, 0.001)
	l.run(60)
	near(t, "length", rope.Translation(), 3, 0.002)
	near(t, "tension", rope.ReactionForce().Y, 10, 0.01)
	rope.SetMotorSpeed(-1)
	rope.SetMaxForce(50)
	rope.SetMotor(true)
	l.run(60)
	near(t, "length after winding for 1 s", rope.Translation(), 2, 0.02)
	l.run(120)
	near(t, "length at the lower limit", rope.Translation(), 0.5, 0.002)
}

func TestASliderKeepsToItsAxisAndDrivesWithinItsForce(t *testing.T) {
	l, pivot, box := hung(t, gravity, 0, 0)
	slider := l.joint(physics.PrismaticDef{A: pivot, B: box, Axis: geom.Vec{X: 4, Y: 3}, Limit: true, Lower: -4, Upper: 1})
	l.Body(box).SetSpin(9)
	l.run(60)
	near(t, "translation after 1 s at 6 m/s²", slider.Translation(), -3, 0.02)
	near(t, "reaction", slider.ReactionForce().Len(), 8, 0.01)
	near(t, "angle", l.Body(box).Angle(), 0, 1e-3)
	l.run(60)
	near(t, "translation at the limit", slider.Translation(), -4, 0.002)
	slider.SetMotorSpeed(100)
	slider.SetMaxForce(8)
	slider.SetMotor(true)
	l.run(60)
	near(t, "speed after 1 s at 2 m/s²", l.Body(box).Velocity().Len(), 2, 0.02)
}

func TestAWheelSagsOnItsSpringAndTurnsOnItsMotor(t *testing.T) {
	l, pivot, box := hung(t, geom.Vec{X: 3, Y: -10}, 0, 0)
	axle := l.joint(physics.WheelDef{A: pivot, B: box, Spring: physics.Spring{Hertz: 1, DampingRatio: 1}, Motor: true, MotorSpeed: -7, MaxTorque: 9})
	l.run(240)
	near(t, "sag", axle.Translation(), -10/(4*math.Pi*math.Pi), 0.001)
	near(t, "off the line", l.Body(box).Position().X, 0, 0.001)
	near(t, "spin", l.Body(box).Spin(), -7, 0.001)
	axle.SetLimit(true, -0.1, 0.1)
	l.run(60)
	near(t, "sag at the limit", axle.Translation(), -0.1, 0.001)
}

func TestAWeldHoldsALeverUntilItBreaks(t *testing.T) {
	l, pivot, box := hung(t, gravity, 2, 0)
	weld := l.joint(physics.WeldDef{A: pivot, B: box, AnchorB: geom.Vec{X: -2}, UserData: 42})
	l.run(60)
	near(t, "droop", l.Body(box).Position().Y, 0, 0.001)
	near(t, "force", weld.ReactionForce().Y, 10, 0.01)
	near(t, "torque", weld.ReactionTorque(), 20, 0.02)
	weld.SetBreakLimits(10.5, 21)
	l.run(10)
	if !weld.Valid() {
		t.Fatal("it broke under its limits")
	}
	id := l.Body(box).Joints(nil)[0]
	weld.SetBreakLimits(0, 19)
	l.run(1)
	breaks := slices.Collect(l.JointBreaks())
	if weld.Valid() || len(breaks) != 1 || breaks[0].Joint != id || breaks[0].UserData != 42 || breaks[0].BodyB != box {
		t.Fatalf("the breaks are %+v", breaks)
	}
	l.run(30)
	near(t, "speed once it is free", l.Body(box).Velocity().Y, -5, 0.001)
}

func TestAMotorJointBringsABodyToItsPoseWithinItsBudgets(t *testing.T) {
	l, pivot, box := hung(t, geom.Vec{}, 0, 0)
	l.joint(physics.MotorDef{A: pivot, B: box, Offset: geom.Vec{X: 3}, Angle: 1, MaxForce: 20, MaxTorque: 1})
	l.run(6)
	near(t, "speed", l.Body(box).Velocity().X, 2, 0.001)
	near(t, "spin", l.Body(box).Spin(), 0.6, 0.001)
	l.run(600)
	near(t, "x", l.Body(box).Position().X, 3, 0.001)
	near(t, "angle", l.Body(box).Angle(), 1, 0.001)
}

func TestAFilterJointOnlyStopsCollisions(t *testing.T) {
	l := onEarth(t)
	floor, box := l.floor(), l.crate(0, 0.5)
	l.joint(physics.FilterDef{A: floor, B: box})
	l.run(60)
	near(t, "speed", l.Body(box).Velocity().Y, -10, 0.001)
}

func TestAGearKeepsItsRatioAndSharesItsInertia(t *testing.T) {
	l, _, a := hung(t, geom.Vec{}, 0, 0)
	b := l.crate(5, 0)
	l.joint(physics.GearDef{A: a, B: b, Ratio: -2})
	for range 120 {
		l.Body(a).ApplyTorque(5)
		l.run(1)
	}
	near(t, "spin of A", l.Body(a).Spin(), 12, 0.01) // τ·t / (I + 4I)
	near(t, "spin of B", l.Body(b).Spin(), -24, 0.02)
	near(t, "slip", geom.RotOf(2*l.Body(a).Angle()).Add(l.Body(b).Pose().Rotation).Angle(), 0, 0.002)
}

func TestAPulleyIsAnAtwoodMachineThatCanGoSlack(t *testing.T) {
	l, _, a := hung(t, gravity, 0, -5)
	b := l.crate(5, -5)
	rope := l.joint(physics.PulleyDef{A: a, B: b, GroundB: geom.Pos{X: 5}, Ratio: 2})
	l.run(30)
	// With the tension T: aA = 10 − T, aB = 10 − 2T and aA = −2·aB, so T = 6.
	near(t, "speed of A", l.Body(a).Velocity().Y, -2, 0.01)
	near(t, "speed of B", l.Body(b).Velocity().Y, 1, 0.01)
	near(t, "pull on B", rope.ReactionForce().Y, 12, 0.05)
	l.Body(a).SetVelocity(geom.Vec{Y: 5})
	l.run(6)
	near(t, "pull on B when slack", rope.ReactionForce().Len(), 0, 0)
}

func TestARatchetTurnsOneWayAndHoldsAtItsLastTooth(t *testing.T) {
	for _, sense := range []float32{1, -1} {
		l, pivot, box := hung(t, geom.Vec{}, 0, 0)
		ratchet := l.joint(physics.RatchetDef{A: pivot, B: box, Pitch: sense})
		l.Body(box).SetSpin(7.5 * sense)
		l.run(60)
		near(t, "angle when free", ratchet.Angle(), 7.5*float64(sense), 0.001)
		l.Body(box).SetSpin(0)
		for range 120 {
			l.Body(box).ApplyTorque(-2 * sense)
			l.run(1)
		}
		near(t, "angle when pushed back", ratchet.Angle(), 7*float64(sense), 0.002)
	}
}

// The bounds are what Box2D 617d32a gives, and a twentieth.
func TestTheWeldsOfACantileverStayClosed(t *testing.T) {
	for _, c := range []struct {
		links      int
		halfHeight float32
		box2D      float64 // m
	}{{5, 0.125, 0.0036}, {10, 0.125, 0.008}, {20, 0.125, 0.0207}, {20, 0.5, 0.0108}, {40, 0.5, 0.0829}} {
		l := onEarth(t)
		bodies := []physics.BodyID{l.add(staticAt(-0.5, 0), nil, physics.ShapeDef{})}
		left, right := geom.Vec{X: -0.5}, geom.Vec{X: 0.5}
		for i := range c.links {
			bodies = append(bodies, l.add(dynamicAt(float64(i)+0.5, 0), geom.Box(0.5, c.halfHeight), physics.ShapeDef{}))
			l.joint(physics.WeldDef{A: bodies[i], B: bodies[i+1], AnchorA: right, AnchorB: left})
		}
		widest := float32(0)
		for range 600 {
			l.run(1)
			for i := range c.links {
				widest = max(widest, l.Body(bodies[i]).Pose().ToWorld(right).Sub(l.Body(bodies[i+1]).Pose().ToWorld(left)).Len())
			}
		}
		near(t, "the widest gap", widest, 0, 1.05*c.box2D)
	}
}

func TestABodyOnALongLeverDroopsNoMoreThanOneOnAShort(t *testing.T) {
	for _, length := range []float32{0.5, 2, 10, 50} {
		anchor := geom.Vec{X: -length}
		for name, def := range map[string]func(a, b physics.BodyID) physics.JointDef{
			"weld":   func(a, b physics.BodyID) physics.JointDef { return physics.WeldDef{A: a, B: b, AnchorB: anchor} },
			"slider": func(a, b physics.BodyID) physics.JointDef { return physics.PrismaticDef{A: a, B: b, AnchorB: anchor} },
		} {
			l, pivot, box := hung(t, gravity, float64(length), 0)
			l.joint(def(pivot, box))
			l.run(60)
			near(t, fmt.Sprintf("the droop of a %s at %v m", name, length), l.Body(box).Position().Y, 0, 0.001)
		}
	}
}
