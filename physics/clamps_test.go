package physics_test

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
)

// weighing adds a dynamic body that has no shape.
func (l lab) weighing(mass, inertia float32, x float64) (physics.BodyID, physics.Body) {
	id := l.add(dynamicAt(x, 0), nil, physics.ShapeDef{})
	l.Body(id).SetMassData(physics.MassData{Mass: mass, Inertia: inertia})
	return id, l.Body(id)
}

func TestMassFromShapesIsHeldToRangeAndReadsBackAsKept(t *testing.T) {
	l := inSpace(t)
	weigh := func(shape geom.Shape, density float32) physics.MassData {
		return l.Body(l.add(dynamicAt(0, 0), shape, physics.ShapeDef{Density: physics.Some(density)})).MassData()
	}
	equal(t, "the largest disc", weigh(geom.Circle{Radius: 1e5}, 1e6), physics.MassData{Mass: 1e12, Inertia: 1e24})
	equal(t, "the faintest disc", weigh(geom.Circle{Radius: 0.005}, 1e-20), physics.MassData{Mass: 1e-9, Inertia: 1e-12})
	far := weigh(geom.Circle{Center: geom.Vec{X: 1e5, Y: -1e5}, Radius: 1e5}, 1)
	equal(t, "the farthest centre", far.Center, geom.Vec{X: 1e5, Y: -1e5})
	l.check(l.Restore(l.snapshot()))
}

func TestVelocityAndLoadSaturateThoughEachCallIsInRange(t *testing.T) {
	l := inSpace(t)
	_, struck := l.weighing(1e-9, 1e-12, 0)
	struck.ApplyImpulseAt(geom.Vec{X: 1e15, Y: -1e15}, geom.Pos{X: 1})
	equal(t, "velocity after an impulse", struck.Velocity(), geom.Vec{X: 1e5, Y: -1e5})
	equal(t, "spin after an impulse", struck.Spin(), -1e5)

	blasted := l.Body(l.crate(20, 0))
	l.Explode(physics.ExplosionDef{Position: geom.Pos{X: 19}, Radius: 2, Impulse: 1e15})
	equal(t, "speed after an explosion", blasted.Velocity().X, 1e5)

	whole := l.add(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{Y: 50}, Velocity: geom.Vec{X: 1e5}}, geom.Box(1, 1), physics.ShapeDef{})
	pieces, err := l.Shatter(whole, physics.ShatterDef{Pieces: []geom.Shape{geom.Circle{Center: geom.Vec{X: 1}, Radius: 1}}, Speed: 1e5})
	l.check(err)
	equal(t, "speed after a shatter", l.Body(pieces[0]).Velocity().X, 1e5)

	// 1e20 N on 1e12 kg for a microsecond gives 100 m/s.
	heavy := l.Body(l.add(dynamicAt(0, -1e6), geom.Box(1e5, 1e5), physics.ShapeDef{Density: physics.Some(1e6)}))
	l.SetWind(physics.Wind{Velocity: geom.Vec{X: 1e5}, Drag: 1e6})
	for range 3 {
		heavy.ApplyForce(geom.Vec{X: 1e20})
		heavy.ApplyTorque(1e20)
	}
	l.check(l.Step(1e-6, 1))
	near(t, "speed from three times the largest force, and wind", heavy.Velocity().X, 100, 1e-3)
	near(t, "spin from three times the largest torque", heavy.Spin()*1e10, 1, 1e-5)
	l.check(l.LastMisuse())
}

func TestSummedImpulsesSaturateInJointsAndContacts(t *testing.T) {
	// Holding 1e12 kg against 1e6 m/s² for 10 ms would take 1e16 N·s.
	l := newLab(t, physics.WorldDef{Gravity: geom.Vec{Y: -1e6}})
	ground := l.floor()
	for i, tie := range []func(physics.BodyID, geom.Vec) physics.JointDef{
		func(b physics.BodyID, at geom.Vec) physics.JointDef {
			return physics.RevoluteDef{A: ground, B: b, AnchorA: at}
		},
		func(b physics.BodyID, at geom.Vec) physics.JointDef {
			return physics.WeldDef{A: ground, B: b, AnchorA: at}
		},
		func(b physics.BodyID, at geom.Vec) physics.JointDef {
			return physics.PrismaticDef{A: ground, B: b, AnchorA: at}
		},
	} {
		id, _ := l.weighing(1e12, 1e12, float64(i))
		joint := l.joint(tie(id, geom.Vec{X: float32(i), Y: 1}))
		defer func() { near(t, "the joint's impulse over its limit", joint.ReactionForce().Y*0.01/1e15, 1, 1e-6) }()
	}
	ball := l.Body(l.add(dynamicAt(9, 1), geom.Circle{Radius: 1}, physics.ShapeDef{}))
	ball.SetMassData(physics.MassData{Mass: 1e12})
	l.check(l.Step(0.01, 1))
	equal(t, "the contact's impulse", ball.Contacts(nil)[0].Points[0].NormalImpulse, 1e15)
}

func TestAGearsSlipAndARatchetsToothNeedOnlyBeFinite(t *testing.T) {
	for _, far := range []float64{math.MaxFloat64, -math.MaxFloat64} {
		l := inSpace(t)
		a, b := l.crate(0, 0), l.crate(5, 0)
		l.joint(physics.GearDef{A: a, B: b, Ratio: 1e3})
		l.joint(physics.RatchetDef{A: a, B: b, Pitch: 1e-3})
		joints := sim.Of(l.World).Joints
		joints[0].Angle, joints[1].Angle, joints[1].LastTooth = far, -far, far
		l.clone().livesOn(3)
	}
}

// A lever of 1e5 m on an inertia of 1e-12 kg·m² has an effective-mass term of 1e22, and one
// of 1e3 m has 1e18.
func TestPastTheBoundOnCoupledRowsAPointAppliesNothingAndAnAngleStillHolds(t *testing.T) {
	type tie func(a, b physics.BodyID, lever geom.Vec) physics.JointDef
	for name, c := range map[string]struct {
		tie
		holdsAngle bool
	}{
		"revolute": {func(a, b physics.BodyID, at geom.Vec) physics.JointDef {
			return physics.RevoluteDef{A: a, B: b, AnchorA: at, AnchorB: at}
		}, false},
		"mouse": {func(_, b physics.BodyID, at geom.Vec) physics.JointDef {
			return physics.MouseDef{Body: b, Anchor: at, Target: geom.Pos{}.Add(at)}
		}, false},
		"weld": {func(a, b physics.BodyID, at geom.Vec) physics.JointDef {
			return physics.WeldDef{A: a, B: b, AnchorA: at, AnchorB: at}
		}, true},
	} {
		for _, lever := range []float32{1e3, 1e5} {
			l := inSpace(t)
			id, body := l.weighing(1, 1e-12, 0)
			joint := l.joint(c.tie(l.add(staticAt(0, 0), nil, physics.ShapeDef{}), id, geom.Vec{X: lever}))
			body.SetVelocity(geom.Vec{X: 1})
			if c.holdsAngle {
				body.SetSpin(1e-3)
			}
			l.run(1)
			if free := body.Velocity().X == 1 && joint.ReactionForce() == (geom.Vec{}); free != (lever == 1e5) || free && geom.Abs(body.Spin()) > 1e-4 {
				t.Errorf("a %s on a lever of %v leaves the velocity %v and the spin %v", name, lever, body.Velocity(), body.Spin())
			}
		}
	}

	// A slider's two rows still act, one at a time.
	l := inSpace(t)
	id, body := l.weighing(1, 1e-12, 0)
	slider := l.joint(physics.PrismaticDef{A: l.add(staticAt(0, 0), nil, physics.ShapeDef{}), B: id, AnchorA: geom.Vec{X: 1e5}, AnchorB: geom.Vec{X: 1e5}})
	body.SetSpin(1)
	l.run(1)
	near(t, "the slider's angle", slider.Angle(), 0, dt/100)
}

func TestWhatIsFartherThanTheReachCountsAsThatFar(t *testing.T) {
	outcome := func(x float64) (spin, pull float32) {
		l := inSpace(t)
		_, struck := l.weighing(1, 1e9, 0)
		struck.ApplyImpulseAt(geom.Vec{Y: 1}, geom.Pos{X: x})
		a, _ := l.weighing(1, 1, 0)
		b, _ := l.weighing(1, 1, x)
		spring := l.joint(physics.DistanceDef{A: a, B: b, Length: 1, Spring: physics.Spring{Hertz: 1e-4}})
		l.check(l.Step(dt, 1))
		return struck.Spin(), spring.ReactionForce().X
	}
	spin, pull := outcome(1e9)
	near(t, "the spin from 1 N·s at the reach", spin, 1, 1e-6)
	near(t, "the pull of a spring at the reach", pull, -0.5*(2*math.Pi*1e-4)*(2*math.Pi*1e-4)*1e9, 0.1)
	if farSpin, farPull := outcome(1e300); farSpin != spin || farPull != pull {
		t.Errorf("from afar, the spin is %v and the pull %v", farSpin, farPull)
	}
}

func TestALimitsGapIsHeldToFourReaches(t *testing.T) {
	torque := func(turned float64) float32 {
		l := inSpace(t)
		id, _ := l.weighing(1, 1e-9, 0)
		l.joint(physics.RevoluteDef{A: l.add(staticAt(0, 0), nil, physics.ShapeDef{}), B: id, Limit: true})
		sim.Of(l.World).Joints[0].Angle = turned
		l.run(1)
		return sim.Of(l.World).Joints[0].UpperImpulse
	}
	if at, past := torque(4.1e9), torque(1e14); at != past {
		t.Errorf("the impulse is %v just past four reaches, and %v far past them", at, past)
	}
}

func TestAClampThatIsNotReachedChangesNoBit(t *testing.T) {
	l := inSpace(t)
	tiny, almost := math.Float32frombits(1), math.Nextafter32(1e5, 0)
	_, struck := l.weighing(1, 1, 0)
	struck.ApplyImpulse(geom.Vec{X: almost, Y: tiny})
	equal(t, "velocity after an impulse", struck.Velocity(), geom.Vec{X: almost, Y: tiny})

	coasting := geom.Vec{X: math.Nextafter32(400, 0), Y: -tiny}
	struck.SetVelocity(coasting)
	struck.SetSpin(math.Pi)
	l.run(10)
	equal(t, "velocity after ten steps", struck.Velocity(), coasting)
	equal(t, "spin after ten steps", struck.Spin(), math.Pi)

	box := l.Body(l.add(dynamicAt(0, 1e6), geom.Box(512, 256), physics.ShapeDef{Density: physics.Some(1e6)}))
	equal(t, "a mass near the limit", box.Mass(), 1024*512*1e6)
	equal(t, "the offset of a far place", geom.Pos{X: 999_999_936, Y: -0.1}.Sub(geom.Pos{}), geom.Vec{X: 999_999_936, Y: -0.1})
	equal(t, "a clamped −0", math.Float32bits(geom.Clamp(math.Float32frombits(1<<31), 0, 1)), 1<<31)
}
