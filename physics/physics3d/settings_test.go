package physics3d_test

import (
	"errors"
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// expectVec fails the test unless a vector is within a distance of another.
func expectVec(t testing.TB, what string, got, want geom3d.Vec, tolerance float32) {
	t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

// expectPlace is expectVec for a place.
func expectPlace(t testing.TB, what string, got, want geom3d.Pos, tolerance float32) {
	t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

// soleShape returns the first shape of a body.
func (w testWorld) soleShape(body physics3d.BodyID) physics3d.ShapeID {
	w.t.Helper()
	for shape := range w.Body(body).Shapes() {
		return shape
	}
	w.t.Fatal("the body has no shape")
	return physics3d.ShapeID{}
}

func TestEachOfTheSixLocksHoldsItsOwnAxisAlone(t *testing.T) {
	ones := geom3d.Vec{X: 1, Y: 1, Z: 1}
	for lock := range 6 {
		w := newTestWorld(t, physics3d.WorldDef{Gravity: ones})
		def := dynamicAt(0, 0, 0)
		def.Velocity, def.Spin = ones, ones
		*[]*bool{&def.LockX, &def.LockY, &def.LockZ, &def.LockSpinX, &def.LockSpinY, &def.LockSpinZ}[lock] = true
		body := w.Body(w.add(def, unitCube, physics3d.ShapeDef{}))
		body.ApplyImpulseAt(geom3d.Vec{X: 0.1, Y: 0.2, Z: 0.3}, geom3d.Pos{X: 0.1, Y: -0.1, Z: 0.1})
		body.ApplyTorque(ones)
		w.run(10)
		v, spin := body.Velocity(), body.Spin()
		for axis, speed := range []float32{v.X, v.Y, v.Z, spin.X, spin.Y, spin.Z} {
			if (speed == 0) != (axis == lock) {
				t.Errorf("with lock %d, the speed on axis %d is %v", lock, axis, speed)
			}
		}
	}
}

func TestLocksHoldAgainstContactsUntilTheyAreTakenOff(t *testing.T) {
	w := onEarth(t)
	w.add(physics3d.BodyDef{}, geom3d.Plane{Normal: geom3d.Vec{X: 1, Y: 2, Z: 1}}, slippery)
	body := w.Body(w.crate(0, 2, 0))
	body.SetLocks(true, false, true)
	body.SetSpinLocks(true, true, true)
	w.run(120)
	expectPlace(t, "the locked crate", body.Position(), geom3d.Pos{Y: 1}, 0.02)
	near(t, "its turn", body.Rotation().Angle(), 0, 0)

	body.SetLocks(false, false, true)
	w.run(60)
	if p := body.Position(); p.X < 1 || p.Z != 0 {
		t.Errorf("once free along x, it is at %v", p)
	}
}

// A lock is a bearing, which takes whatever torque holds its axis. So the moment about a free axis is the tensor's own entry.
func TestATiltedRodWithLockedAxesHasItsTrueMomentsAboutTheFreeOnes(t *testing.T) {
	for _, lockZ := range []bool{false, true} {
		w := inSpace(t)
		def := dynamicAt(0, 0, 0)
		def.Rotation = geom3d.AxisAngle(geom3d.Vec{X: 1, Z: 2}, 0.8)
		def.LockSpinX, def.LockSpinZ = true, lockZ
		body := w.Body(w.add(def, geom3d.Box(0.05, 1, 0.1), physics3d.ShapeDef{Density: physics.Some(100)}))
		turn := def.Rotation.Matrix()
		inertia := turn.Mul(body.MassData().Inertia).Mul(turn.Transpose())
		expectMomentum := func(how string) {
			momentum := inertia.Apply(body.Spin())
			near(t, "the angular momentum about y, from "+how, momentum.Y, 0.01, 1e-5)
			if !lockZ {
				near(t, "that about z", momentum.Z, 0, 1e-5)
			}
		}

		body.ApplyImpulseAt(geom3d.Vec{X: 0.01}, geom3d.Pos{Z: 1})
		expectMomentum("an impulse")
		body.SetSpin(geom3d.Vec{})
		body.ApplyTorque(geom3d.Vec{Y: 0.01 / dt})
		w.run(1)
		expectMomentum("a torque")
	}
}

func TestLockingAnAxisWhoseMomentIsZeroTakesNoOtherFreedom(t *testing.T) {
	w := inSpace(t)
	def := dynamicAt(0, 0, 0)
	def.Rotation = geom3d.AxisAngle(zAxis, math.Pi/2)
	def.LockSpinY = true
	body := w.Body(w.add(def, unitCube, physics3d.ShapeDef{}))
	body.SetMassData(physics3d.MassData{Mass: 1, Inertia: geom3d.Diagonal(geom3d.Vec{Y: 2, Z: 4})})
	body.ApplyTorque(geom3d.Vec{X: 1 / dt, Y: 1 / dt, Z: 1 / dt})
	w.run(1)
	expectVec(t, "the spin", body.Spin(), geom3d.Vec{X: 0.5, Z: 0.25}, 1e-4)
}

func TestForcesAndTorquesActForOneStepAndImpulsesAtOnce(t *testing.T) {
	w := inSpace(t)
	body := w.Body(w.add(dynamicAt(1e6, 0, 0), unitCube, physics3d.ShapeDef{Density: physics.Some(6)})) // its moments are 1
	body.ApplyForce(geom3d.Vec{X: 360})
	body.ApplyForceAt(geom3d.Vec{Y: 360}, geom3d.Pos{X: 1e6 + 0.5})
	body.ApplyTorque(geom3d.Vec{X: 60})
	expectVec(t, "the velocity before the step", body.Velocity(), geom3d.Vec{}, 0)
	w.run(3)
	expectVec(t, "the velocity", body.Velocity(), geom3d.Vec{X: 1, Y: 1}, 1e-4)
	expectVec(t, "the spin", body.Spin(), geom3d.Vec{X: 1, Z: 3}, 1e-4)

	body.ApplyImpulse(geom3d.Vec{X: -6})
	body.ApplyImpulseAt(geom3d.Vec{Y: -6}, body.Center().Add(geom3d.Vec{X: 0.5}))
	expectVec(t, "the velocity after the impulses", body.Velocity(), geom3d.Vec{}, 1e-4)
	expectVec(t, "the spin after them", body.Spin(), geom3d.Vec{X: 1}, 1e-4)
}

func TestOnlyADynamicBodyFeelsForcesAndGravity(t *testing.T) {
	w := onEarth(t)
	for _, kind := range []physics3d.BodyType{physics3d.Static, physics3d.Kinematic} {
		body := w.Body(w.add(physics3d.BodyDef{Type: kind}, unitCube, physics3d.ShapeDef{}))
		body.ApplyForce(xAxis)
		body.ApplyTorque(xAxis)
		body.ApplyImpulseAt(xAxis, geom3d.Pos{Y: 1})
		w.run(2)
		if body.Pose() != (geom3d.Pose{Rotation: geom3d.NoRot()}) {
			t.Errorf("a %v body has moved to %v", kind, body.Pose())
		}
	}
}

func TestDampingAndGravityScaleActAtTheirRates(t *testing.T) {
	w := onEarth(t)
	def := dynamicAt(0, 0, 0)
	def.Velocity, def.Spin = zAxis, yAxis
	def.LinearDamping, def.AngularDamping = 1, 2
	def.GravityScale = physics.Some(0)
	body := w.Body(w.add(def, unitCube, physics3d.ShapeDef{}))
	w.run(60)
	expectVec(t, "the velocity", body.Velocity(), zAxis.Scale(1/math.E), 0.002)
	expectVec(t, "the spin", body.Spin(), yAxis.Scale(1/math.E/math.E), 0.002)

	body.SetDamping(0, 0)
	body.SetGravityScale(-0.5)
	w.run(60)
	near(t, "the speed upward", body.Velocity().Y, 5, 0.001)
}

func TestADominantBodyIsNotPushed(t *testing.T) {
	for rank, want := range []float64{1, 2} {
		w := inSpace(t)
		def := dynamicAt(-2, 0, 0)
		def.Velocity = xAxis.Scale(2)
		pusher := w.Body(w.add(def, unitCube, physics3d.ShapeDef{}))
		pusher.SetDominance(uint8(rank))
		pushed := w.Body(w.crate(0, 0, 0))
		w.run(60)
		near(t, "the pusher's speed", pusher.Velocity().X, want, 0.1)
		near(t, "the other's", pushed.Velocity().X, want, 0.1)
	}
}

func TestADisabledBodyIsOutOfTheWorldAndComesBackAtRest(t *testing.T) {
	w := onEarth(t)
	w.floor(physics3d.ShapeDef{})
	lower, upper := w.Body(w.crate(0, 0.5, 0)), w.Body(w.crate(0, 1.5, 0))
	w.run(60)
	lower.SetEnabled(false)
	lower.SetVelocity(xAxis)
	if found := w.OverlapPoint(geom3d.Pos{Y: 0.5}, physics3d.Filter{}, nil); lower.Enabled() || lower.Awake() || len(found) != 0 {
		t.Errorf("it is enabled %v and awake %v, and a query finds %v", lower.Enabled(), lower.Awake(), found)
	}
	w.run(60)
	near(t, "the height of what it held up", upper.Position().Y, 0.5, 0.01)

	lower.SetPose(geom3d.Pos{Y: 3}, geom3d.Quat{})
	lower.SetEnabled(true)
	expectVec(t, "its velocity", lower.Velocity(), geom3d.Vec{}, 0)
	w.run(90)
	near(t, "its height", lower.Position().Y, 1.5, 0.02)
}

func TestABodyChangesItsTypeWithItsMassAndContacts(t *testing.T) {
	w := onEarth(t)
	w.floor(physics3d.ShapeDef{})
	shelf := w.Body(w.add(staticAt(0, 2, 0), geom3d.Box(1, 0.5, 1), physics3d.ShapeDef{}))
	load := w.Body(w.crate(0, 3, 0))
	for _, stage := range []struct {
		kind         physics3d.BodyType
		mass, height float64
	}{{physics3d.Static, 0, 3}, {physics3d.Kinematic, 0, 3}, {physics3d.Dynamic, 4, 1.5}, {physics3d.Static, 0, 1.5}} {
		shelf.SetType(stage.kind)
		w.check(w.Validate())
		w.run(120)
		near(t, "the mass of a "+stage.kind.String()+" shelf", shelf.Mass(), stage.mass, 1e-5)
		near(t, "the height of its load", load.Position().Y, stage.height, 0.02)
	}
}

func TestWhatHasNoVolumeIsNeverOnADynamicBody(t *testing.T) {
	w := onEarth(t)
	crate := w.crate(0, 5, 0)
	for name, ground := range openGrounds() {
		body := w.Body(w.add(physics3d.BodyDef{}, ground, physics3d.ShapeDef{}))
		before, misuses := w.Hash(), w.Counters().Misuses
		_, err := w.CreateShape(crate, ground, physics3d.ShapeDef{})
		body.SetType(physics3d.Dynamic)
		w.Shape(w.soleShape(crate)).SetGeometry(ground)
		if !errors.Is(err, physics.ErrInvalid) || w.Counters().Misuses != misuses+3 || w.Hash() != before {
			t.Errorf("a %s gives %v, and %d misuses", name, err, w.Counters().Misuses-misuses)
		}
	}
}

// openGrounds returns a level ground at y = 0 of each kind that has no volume. Each reaches 8 m or more from the origin.
func openGrounds() map[string]geom3d.Shape {
	field := must(geom3d.NewHeightField(make([]float32, 9*9), 9, 2))
	return map[string]geom3d.Shape{
		"plane":        geom3d.Plane{},
		"mesh":         gridMesh(8, 2, level),
		"height field": field.At(geom3d.Vec{X: -8, Z: -8}, geom3d.Quat{}),
	}
}

func TestAKinematicGroundOfAnyKindCarriesAndTurnsWhatIsOnIt(t *testing.T) {
	grounds := openGrounds()
	grounds["box"] = geom3d.Box(8, 1, 8).At(geom3d.Vec{Y: -1}, geom3d.Quat{})
	for name, ground := range grounds {
		w := onEarth(t)
		platform := w.Body(w.add(physics3d.BodyDef{Type: physics3d.Kinematic}, ground, physics3d.ShapeDef{}))
		crate := w.Body(w.crate(2, 0.5, 0))
		w.run(60)
		if crate.Awake() {
			t.Errorf("a crate on a still %s is awake", name)
		}
		platform.SetVelocity(geom3d.Vec{X: 0.3, Y: 0.2})
		platform.SetSpin(yAxis.Scale(0.2))
		w.run(180)
		expectPlace(t, "the "+name, platform.Position(), geom3d.Pos{X: 0.9, Y: 0.6}, 1e-4)
		expectVec(t, "the crate's place on the "+name, platform.Pose().ToLocal(crate.Position()), geom3d.Vec{X: 2, Y: 0.5}, 0.05)
		near(t, "its turn", crate.Rotation().RotationVector().Y, 0.6, 0.02)
	}
}

func TestSetTargetPoseArrivesInItsTimeByTheShortWay(t *testing.T) {
	w := onEarth(t)
	start := geom3d.AxisAngle(xAxis, 1)
	body := w.Body(w.add(physics3d.BodyDef{Type: physics3d.Kinematic, Rotation: start}, unitCube, physics3d.ShapeDef{}))
	axis := geom3d.Vec{X: 1, Y: 2, Z: -2}.Unit()
	target := geom3d.Pose{Position: geom3d.Pos{X: 1, Y: 2, Z: 3}, Rotation: geom3d.AxisAngle(axis, 1.5*math.Pi).Mul(start)}
	body.SetTargetPose(target.Position, target.Rotation, 0.5)
	expectVec(t, "the spin", body.Spin(), axis.Scale(-math.Pi), 1e-4)
	w.run(30)
	expectPlace(t, "the body", body.Position(), target.Position, 1e-4)
	near(t, "the angle to the target", body.Rotation().Mul(target.Rotation.Inverse()).Angle(), 0, 1e-3)
	expectVec(t, "the velocity that it keeps", body.Velocity(), geom3d.Vec{X: 2, Y: 4, Z: 6}, 1e-4)
}

func TestAFastBodyThatLandsSlidesOnByTheFrictionOfTheTriangle(t *testing.T) {
	travel := func(ground geom3d.Shape, def physics3d.ShapeDef) float64 {
		w := inSpace(t)
		w.add(physics3d.BodyDef{}, ground, def)
		body := dynamicAt(-3, 0.6, -3)
		body.Velocity = geom3d.Vec{X: 60, Y: -60}
		ball := w.Body(w.add(body, geom3d.Sphere{Radius: 0.1}, physics3d.ShapeDef{}))
		w.run(1)
		return ball.Position().X + 3
	}
	def := geom3d.MeshDef{Vertices: []geom3d.Vec{{X: -9, Z: -9}, {X: -9, Z: 20}, {X: 20, Z: -9}}, Indices: []uint32{0, 1, 2}}
	plain := must(geom3d.NewMeshFrom(def))
	def.Materials = []geom3d.Material{{Friction: 0}}
	near(t, "the way along a rough shape", travel(plain, physics3d.ShapeDef{}), 0.7, 0.02)
	near(t, "the way along its icy triangle", travel(must(geom3d.NewMeshFrom(def)), physics3d.ShapeDef{}), 1, 0.02)
}
