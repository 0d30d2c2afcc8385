package physics_test

import (
	"math"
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
	target, anchor := mouse.Anchors()
	near(t, "distance to the target", anchor.Sub(target).Len(), 0, 0.01)
	near(t, "target", target.X, 4, 0)
}

func TestJoinedBodiesCollideOnlyIfAskedOrOnceParted(t *testing.T) {
	for _, collide := range []bool{false, true} {
		l := newLab(t, physics.WorldDef{})
		a, b := l.crate(0, 0), l.crate(0.9, 0)
		l.run(1)
		rod := l.joint(physics.DistanceDef{A: a, B: b, CollideConnected: collide})
		if l.run(1); (l.Counters().Touching == 1) != collide {
			t.Errorf("with CollideConnected %v, %d pairs touch", collide, l.Counters().Touching)
		}
		rod.Destroy()
		if l.run(1); l.Counters().Touching != 1 {
			t.Errorf("without the joint, %d pairs touch", l.Counters().Touching)
		}
	}
}
