package physics3d_test

import (
	"errors"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// sleepers is a stack of two crates and a lone one, asleep on a mesh.
type sleepers struct {
	testWorld
	ground, lower, upper, lone physics3d.BodyID
}

func newSleepers(t *testing.T) sleepers {
	s := sleepers{testWorld: onEarth(t)}
	s.ground = s.add(physics3d.BodyDef{}, gridMesh(8, 2, level), physics3d.ShapeDef{})
	s.lower, s.upper, s.lone = s.crate(0, 0.5, 0), s.crate(0, 1.5, 0), s.crate(0, 0.5, 5)
	s.run(60)
	if awake := s.Counters().AwakeBodies; awake != 0 {
		t.Fatalf("%d bodies are awake", awake)
	}
	return s
}

func TestACallWakesTheIslandsThatItDisturbsAndNoOthers(t *testing.T) {
	for name, c := range map[string]struct {
		call  func(sleepers)
		awake int
	}{
		"Wake":              {func(s sleepers) { s.Body(s.upper).Wake() }, 2},
		"a velocity":        {func(s sleepers) { s.Body(s.lower).SetVelocity(zAxis) }, 2},
		"a spin":            {func(s sleepers) { s.Body(s.lone).SetSpin(zAxis) }, 1},
		"a torque":          {func(s sleepers) { s.Body(s.upper).ApplyTorque(zAxis) }, 2},
		"a lock":            {func(s sleepers) { s.Body(s.upper).SetSpinLocks(false, true, false) }, 2},
		"a destroy":         {func(s sleepers) { s.Body(s.lower).Destroy() }, 1},
		"a teleport":        {func(s sleepers) { s.Body(s.lone).SetPose(geom3d.Pos{Y: 2.4}, geom3d.Quat{}) }, 3},
		"moving the ground": {func(s sleepers) { s.Body(s.ground).SetPose(geom3d.Pos{Y: -1}, geom3d.Quat{}) }, 3},
		"its friction":      {func(s sleepers) { s.Shape(s.soleShape(s.ground)).SetFriction(0) }, 3},
		"its geometry":      {func(s sleepers) { s.Shape(s.soleShape(s.ground)).SetGeometry(gridMesh(1, 1, level)) }, 3},
		"gravity":           {func(s sleepers) { s.SetGravity(zAxis) }, 3},
		"SetNoSleep":        {func(s sleepers) { s.SetNoSleep(true) }, 3},
		"an explosion": {func(s sleepers) {
			s.Explode(physics3d.ExplosionDef{Position: geom3d.Pos{Y: 3}, Radius: 1.5, Impulse: 1})
		}, 2},
		"no force":         {func(s sleepers) { s.Body(s.lower).ApplyForce(geom3d.Vec{}) }, 0},
		"the same gravity": {func(s sleepers) { s.SetGravity(gravity) }, 0},
		"user data":        {func(s sleepers) { s.Body(s.lower).SetUserData(1) }, 0},
	} {
		s := newSleepers(t)
		c.call(s)
		if got := s.Counters().AwakeBodies; got != c.awake {
			t.Errorf("%s wakes %d bodies, want %d", name, got, c.awake)
		}
	}
}

func TestAStrikeWakesAWholeStackWhichThenSleepsAgain(t *testing.T) {
	s := newSleepers(t)
	s.crate(0, 3, 0)
	s.run(25)
	if !s.Body(s.lower).Awake() || s.Body(s.lone).Awake() {
		t.Errorf("the stack is awake: %v, and the lone crate: %v", s.Body(s.lower).Awake(), s.Body(s.lone).Awake())
	}
	s.run(90)
	if awake := s.Counters().AwakeBodies; awake != 0 {
		t.Errorf("%d bodies are still awake", awake)
	}
}

func TestOneBodyThatMayNotSleepKeepsItsIslandAwake(t *testing.T) {
	s := newSleepers(t)
	s.Body(s.upper).SetNoSleep(true)
	s.run(90)
	if !s.Body(s.lower).Awake() {
		t.Error("the crate under it sleeps")
	}
	s.Body(s.upper).SetNoSleep(false)
	s.run(40)
	if s.Body(s.lower).Awake() {
		t.Error("the stack does not sleep once it may")
	}
}

func TestASlowPlatformOrConveyorKeepsItsLoadAwake(t *testing.T) {
	creep := zAxis.Scale(0.02)
	for name, drive := range map[string]func(sleepers){
		"platform": func(s sleepers) {
			s.Body(s.ground).SetType(physics3d.Kinematic)
			s.Body(s.ground).SetVelocity(creep)
		},
		"conveyor": func(s sleepers) { s.Shape(s.soleShape(s.ground)).SetConveyorVelocity(creep) },
	} {
		s := newSleepers(t)
		drive(s)
		s.run(180)
		near(t, "the way on a "+name, s.Body(s.upper).Position().Z, 0.06, 0.005)
	}
}

func TestABodyThatIsMadeAsleepHangsUntilItIsWoken(t *testing.T) {
	w := onEarth(t)
	def := dynamicAt(0, 5, 0)
	def.Asleep = true
	crate := w.Body(w.add(def, unitCube, physics3d.ShapeDef{}))
	w.run(10)
	expectPlace(t, "the sleeper", crate.Position(), def.Position, 0)
	crate.Wake()
	w.run(30)
	near(t, "its speed", crate.Velocity().Y, -5, 1e-3)
}

func TestABodySleepsOnceAllItsPointsAreBelowItsOwnSleepSpeed(t *testing.T) {
	pole := geom3d.Capsule{A: xAxis.Scale(-5), B: xAxis.Scale(5), Radius: 0.1}
	upright := geom3d.RotationBetween(xAxis, yAxis)
	for name, c := range map[string]struct {
		def    physics3d.BodyDef
		sleeps bool
	}{
		"below the default":      {physics3d.BodyDef{Velocity: zAxis.Scale(0.04)}, true},
		"above the default":      {physics3d.BodyDef{Velocity: zAxis.Scale(0.06)}, false},
		"below its own":          {physics3d.BodyDef{Velocity: zAxis.Scale(0.19), SleepSpeed: physics.Some(0.2)}, true},
		"above its own":          {physics3d.BodyDef{Velocity: zAxis.Scale(0.21), SleepSpeed: physics.Some(0.2)}, false},
		"ends below its own":     {physics3d.BodyDef{Spin: zAxis.Scale(0.03), SleepSpeed: physics.Some(0.2)}, true},
		"ends above its own":     {physics3d.BodyDef{Spin: zAxis.Scale(0.05), SleepSpeed: physics.Some(0.2)}, false},
		"rolling below it":       {physics3d.BodyDef{Spin: yAxis.Scale(0.3), Rotation: upright}, true},
		"rolling above it":       {physics3d.BodyDef{Spin: yAxis.Scale(0.6), Rotation: upright}, false},
		"creeping, with 0":       {physics3d.BodyDef{Velocity: zAxis.Scale(0.001), SleepSpeed: physics.Some(0)}, false},
		"standing still, with 0": {physics3d.BodyDef{SleepSpeed: physics.Some(0)}, true},
	} {
		w := newTestWorld(t, physics3d.WorldDef{})
		c.def.Type = physics3d.Dynamic
		body := w.Body(w.add(c.def, pole, physics3d.ShapeDef{}))
		w.run(40)
		if body.Awake() == c.sleeps {
			t.Errorf("%s: it is awake: %v", name, body.Awake())
		}
	}
}

func TestANewSleepSpeedCountsFromTheNextStepAndANegativeOneIsRefused(t *testing.T) {
	w := newTestWorld(t, physics3d.WorldDef{})
	body := w.Body(w.crate(0, 0, 0))
	body.SetVelocity(zAxis)
	body.SetSleepSpeed(-1)
	w.run(40)
	if !errors.Is(w.LastMisuse(), physics.ErrInvalid) || body.SleepSpeed() != 0.05 || !body.Awake() {
		t.Errorf("after −1 it has %v, and is awake: %v; the misuse is %v", body.SleepSpeed(), body.Awake(), w.LastMisuse())
	}
	body.SetSleepSpeed(2)
	w.run(40)
	if body.SleepSpeed() != 2 || body.Awake() {
		t.Errorf("after 2 it has %v, and is awake: %v", body.SleepSpeed(), body.Awake())
	}
}
