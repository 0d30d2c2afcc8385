package physics_test

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
)

// bodyWithMass adds a dynamic body that has no shape.
func (w testWorld) bodyWithMass(mass, inertia float32, x float64) (physics.BodyID, physics.Body) {
	id := w.bareBody(dynamicAt(x, 0))
	w.Body(id).SetMassData(physics.MassData{Mass: mass, Inertia: inertia})
	return id, w.Body(id)
}

func TestMassFromShapesIsHeldToRangeAndReadsBackAsKept(t *testing.T) {
	w := inSpace(t)
	weigh := func(shape geom.Shape, density float32) physics.MassData {
		return w.Body(w.add(dynamicAt(0, 0), shape, physics.ShapeDef{Density: physics.Some(density)})).MassData()
	}
	equal(t, "the largest disc", weigh(geom.Circle{Radius: 1e5}, 1e6), physics.MassData{Mass: 1e12, Inertia: 1e24})
	equal(t, "the faintest disc", weigh(geom.Circle{Radius: 0.005}, 1e-20), physics.MassData{Mass: 1e-9, Inertia: 1e-12})
	far := weigh(geom.Circle{Center: geom.Vec{X: 1e5, Y: -1e5}, Radius: 1e5}, 1)
	equal(t, "the farthest center", far.Center, geom.Vec{X: 1e5, Y: -1e5})
	w.check(w.Restore(w.snapshot()))
}

func TestVelocityAndLoadSaturateThoughEachCallIsInRange(t *testing.T) {
	w := inSpace(t)
	_, struck := w.bodyWithMass(1e-9, 1e-12, 0)
	struck.ApplyImpulseAt(geom.Vec{X: 1e15, Y: -1e15}, geom.Pos{X: 1})
	equal(t, "velocity after an impulse", struck.Velocity(), geom.Vec{X: 1e5, Y: -1e5})
	equal(t, "spin after an impulse", struck.Spin(), -1e5)

	blasted := w.Body(w.crate(20, 0))
	w.Explode(physics.ExplosionDef{Position: geom.Pos{X: 19}, Radius: 2, Impulse: 1e15})
	equal(t, "speed after an explosion", blasted.Velocity().X, 1e5)

	whole := w.add(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{Y: 50}, Velocity: geom.Vec{X: 1e5}}, geom.Box(1, 1), physics.ShapeDef{})
	pieces, err := w.Shatter(whole, physics.ShatterDef{Pieces: []geom.Shape{geom.Circle{Center: geom.Vec{X: 1}, Radius: 1}}, Speed: 1e5})
	w.check(err)
	equal(t, "speed after a shatter", w.Body(pieces[0]).Velocity().X, 1e5)

	// 1e20 N on 1e12 kg for a microsecond gives 100 m/s.
	heavy := w.Body(w.add(dynamicAt(0, -1e6), geom.Box(1e5, 1e5), physics.ShapeDef{Density: physics.Some(1e6)}))
	w.SetWind(physics.Wind{Velocity: geom.Vec{X: 1e5}, Drag: 1e6})
	for range 3 {
		heavy.ApplyForce(geom.Vec{X: 1e20})
		heavy.ApplyTorque(1e20)
	}
	w.check(w.Step(1e-6, 1))
	near(t, "speed from three times the largest force, and wind", heavy.Velocity().X, 100, 1e-3)
	near(t, "spin from three times the largest torque", heavy.Spin()*1e10, 1, 1e-5)
	w.check(w.LastMisuse())
}

func TestSummedImpulsesSaturateInJointsAndContacts(t *testing.T) {
	// Holding 1e12 kg against 1e6 m/s² for 10 ms would take 1e16 N·s.
	w := newTestWorld(t, physics.WorldDef{Gravity: geom.Vec{Y: -1e6}})
	ground := w.floor()
	var joints []physics.Joint
	for i, defOf := range []func(physics.BodyID, geom.Vec) physics.JointDef{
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
		id, _ := w.bodyWithMass(1e12, 1e12, float64(i))
		joints = append(joints, w.joint(defOf(id, geom.Vec{X: float32(i), Y: 1})))
	}
	ball := w.Body(w.add(dynamicAt(9, 1), geom.Circle{Radius: 1}, physics.ShapeDef{}))
	ball.SetMassData(physics.MassData{Mass: 1e12})
	w.check(w.Step(0.01, 1))
	for _, joint := range joints {
		near(t, "the joint's impulse over its limit", joint.ReactionForce().Y*0.01/1e15, 1, 1e-6)
	}
	equal(t, "the contact's impulse", ball.Contacts(nil)[0].Points[0].NormalImpulse, 1e15)
}

func TestAGearsSlipAndARatchetsToothNeedOnlyBeFinite(t *testing.T) {
	for _, far := range []float64{math.MaxFloat64, -math.MaxFloat64} {
		w := inSpace(t)
		a, b := w.crate(0, 0), w.crate(5, 0)
		w.joint(physics.GearDef{A: a, B: b, Ratio: 1e3})
		w.joint(physics.RatchetDef{A: a, B: b, Pitch: 1e-3})
		joints := sim.Of(w.World).Joints.Rows
		joints[0].Angle = far
		joints[1].Angle = -far
		joints[1].LastTooth = far
		w.clone().checkStepsLikeACopy(3)
	}
}

// A lever of 1e5 m on an inertia of 1e-12 kg·m² has an effective-mass term of 1e22, and one
// of 1e3 m has 1e18.
func TestPastTheBoundOnCoupledRowsAPointAppliesNothingAndAnAngleStillHolds(t *testing.T) {
	for name, c := range map[string]struct {
		def        func(a, b physics.BodyID, lever geom.Vec) physics.JointDef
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
			w := inSpace(t)
			id, body := w.bodyWithMass(1, 1e-12, 0)
			joint := w.joint(c.def(w.bareBody(staticAt(0, 0)), id, geom.Vec{X: lever}))
			body.SetVelocity(geom.Vec{X: 1})
			if c.holdsAngle {
				body.SetSpin(1e-3)
			}
			w.run(1)
			free := body.Velocity().X == 1 && joint.ReactionForce() == (geom.Vec{})
			pastBound := lever == 1e5
			if free != pastBound || free && geom.Abs(body.Spin()) > 1e-4 {
				t.Errorf("a %s on a lever of %v leaves the velocity %v and the spin %v", name, lever, body.Velocity(), body.Spin())
			}
		}
	}

	// A prismatic joint's two rows still act, one at a time.
	w := inSpace(t)
	id, body := w.bodyWithMass(1, 1e-12, 0)
	prismatic := w.joint(physics.PrismaticDef{A: w.bareBody(staticAt(0, 0)), B: id, AnchorA: geom.Vec{X: 1e5}, AnchorB: geom.Vec{X: 1e5}})
	body.SetSpin(1)
	w.run(1)
	near(t, "the prismatic joint's angle", prismatic.Angle(), 0, dt/100)
}

func TestWhatIsFartherThanTheReachCountsAsThatFar(t *testing.T) {
	outcome := func(x float64) (spin, pull float32) {
		w := inSpace(t)
		_, struck := w.bodyWithMass(1, 1e9, 0)
		struck.ApplyImpulseAt(geom.Vec{Y: 1}, geom.Pos{X: x})
		a, _ := w.bodyWithMass(1, 1, 0)
		b, _ := w.bodyWithMass(1, 1, x)
		spring := w.joint(physics.DistanceDef{A: a, B: b, Length: 1, Spring: physics.Spring{Hertz: 1e-4}})
		w.check(w.Step(dt, 1))
		return struck.Spin(), spring.ReactionForce().X
	}
	spin, pull := outcome(1e9)
	near(t, "the spin from 1 N·s at the reach", spin, 1, 1e-6)
	near(t, "the pull of a spring at the reach", pull, -0.5*(2*math.Pi*1e-4)*(2*math.Pi*1e-4)*1e9, 0.1)
	farSpin, farPull := outcome(1e300)
	if farSpin != spin || farPull != pull {
		t.Errorf("from afar, the spin is %v and the pull %v", farSpin, farPull)
	}
}

func TestALimitsGapIsHeldToFourReaches(t *testing.T) {
	torque := func(turned float64) float32 {
		w := inSpace(t)
		id, _ := w.bodyWithMass(1, 1e-9, 0)
		w.joint(physics.RevoluteDef{A: w.bareBody(staticAt(0, 0)), B: id, Limit: true})
		sim.Of(w.World).Joints.Rows[0].Angle = turned
		w.run(1)
		return sim.Of(w.World).Joints.Rows[0].UpperImpulse
	}
	at, past := torque(4.1e9), torque(1e14)
	if at != past {
		t.Errorf("the impulse is %v just past four reaches, and %v far past them", at, past)
	}
}

func TestAClampThatIsNotReachedChangesNoBit(t *testing.T) {
	w := inSpace(t)
	tiny := math.Float32frombits(1)
	almost := math.Nextafter32(1e5, 0)
	_, struck := w.bodyWithMass(1, 1, 0)
	struck.ApplyImpulse(geom.Vec{X: almost, Y: tiny})
	equal(t, "velocity after an impulse", struck.Velocity(), geom.Vec{X: almost, Y: tiny})

	coasting := geom.Vec{X: math.Nextafter32(400, 0), Y: -tiny}
	struck.SetVelocity(coasting)
	struck.SetSpin(math.Pi)
	w.run(10)
	equal(t, "velocity after ten steps", struck.Velocity(), coasting)
	equal(t, "spin after ten steps", struck.Spin(), math.Pi)

	box := w.Body(w.add(dynamicAt(0, 1e6), geom.Box(512, 256), physics.ShapeDef{Density: physics.Some(1e6)}))
	equal(t, "a mass near the limit", box.Mass(), 1024*512*1e6)
	equal(t, "the offset of a far place", geom.Pos{X: 999_999_936, Y: -0.1}.Sub(geom.Pos{}), geom.Vec{X: 999_999_936, Y: -0.1})
	equal(t, "a clamped −0", math.Float32bits(geom.Clamp(math.Float32frombits(1<<31), 0, 1)), 1<<31)
}
