package physics_test

import (
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestWhatIsDrivenSlowlyKeepsMoving(t *testing.T) {
	travel := func(b physics.Body) float64 { return b.Position().X }
	turn := func(b physics.Body) float64 { return float64(b.Angle()) }
	for name, c := range map[string]struct {
		drive   func(w testWorld, ground, body physics.BodyID, speed float32)
		measure func(physics.Body) float64
	}{
		"a prismatic joint": {func(w testWorld, ground, body physics.BodyID, speed float32) {
			w.joint(physics.PrismaticDef{A: ground, B: body, Motor: true, MotorSpeed: speed, MaxForce: 100})
		}, travel},
		"a revolute joint": {func(w testWorld, ground, body physics.BodyID, speed float32) {
			w.joint(physics.RevoluteDef{A: ground, B: body, Motor: true, MotorSpeed: speed, MaxTorque: 100})
		}, turn},
		"a wheel": {func(w testWorld, ground, body physics.BodyID, speed float32) {
			w.joint(physics.WheelDef{A: ground, B: body, Spring: physics.Spring{Hertz: 5, DampingRatio: 1}, Motor: true, MotorSpeed: speed, MaxTorque: 100})
		}, turn},
		"a conveyor": {func(w testWorld, _, _ physics.BodyID, speed float32) {
			w.add(staticAt(0, -1.5), geom.Box(9, 1), physics.ShapeDef{ConveyorSpeed: speed})
		}, travel},
		"a current": {func(w testWorld, _, _ physics.BodyID, speed float32) {
			w.volume(physics.VolumeDef{Bounds: boundsOf(-9, -9, 9, 9), Flow: geom.Vec{X: speed}})
		}, travel},
	} {
		for _, speed := range []float32{0.05, 0.03, -0.004} {
			w := onEarth(t)
			ground := w.bareBody(physics.BodyDef{})
			body := w.crate(0, 0)
			c.drive(w, ground, body, speed)
			w.run(600)
			near(t, name+": the share of its way", c.measure(w.Body(body))/float64(10*speed), 1, 0.06)
		}
	}
}

func TestAStalledMotorSleeps(t *testing.T) {
	w := onEarth(t)
	ground := w.bareBody(physics.BodyDef{})
	body := w.crate(0, 0)
	w.joint(physics.PrismaticDef{A: ground, B: body, Motor: true, MotorSpeed: 0.03, MaxForce: 10, Limit: true, Upper: 0.06})
	w.run(240)
	near(t, "where it stopped", w.Body(body).Position().X, 0.06, 0.005)
	if w.Body(body).Awake() {
		t.Error("it is still awake")
	}
}

func TestBoxesWakeAndFallWhenTheirFloorIsDestroyed(t *testing.T) {
	w := onEarth(t)
	floor := w.floor()
	boxes := []physics.BodyID{w.crate(0, 0.5), w.crate(0, 1.5), w.crate(5, 0.5)}
	w.run(120)
	if w.Counters().AwakeBodies != 0 {
		t.Fatal("the boxes did not fall asleep")
	}
	w.Body(floor).Destroy()
	w.run(60)
	for i, start := range []float64{0.5, 1.5, 0.5} {
		near(t, "fall", start-w.Body(boxes[i]).Position().Y, 5, 0.05)
	}
}

func TestAnIslandSleepsAndWakesWholeAndAlone(t *testing.T) {
	w := onEarth(t)
	w.floor()
	bottom := w.Body(w.crate(0, 0.5))
	top := w.Body(w.crate(0, 1.5))
	aside := w.Body(w.crate(5, 0.5))
	for range 90 {
		top.Wake()
		w.run(1)
	}
	if !bottom.Awake() || aside.Awake() {
		t.Errorf("under a box that is kept awake, awake: %v; away from it, awake: %v", bottom.Awake(), aside.Awake())
	}
	w.run(40)
	if bottom.Awake() || top.Awake() {
		t.Fatal("the stack did not fall asleep once it was left alone")
	}
	top.ApplyImpulse(geom.Vec{X: 0.1})
	if !bottom.Awake() || aside.Awake() {
		t.Errorf("after a nudge, the box below is awake: %v; the one aside: %v", bottom.Awake(), aside.Awake())
	}
}

func TestASlowKinematicPlatformCarriesItsLoadWithoutSleeping(t *testing.T) {
	w := onEarth(t)
	def := physics.BodyDef{Type: physics.Kinematic, Position: geom.Pos{Y: -0.5}, Velocity: geom.Vec{X: 0.02, Y: 0.01}}
	w.add(def, geom.Box(2, 0.5), physics.ShapeDef{})
	box := w.Body(w.crate(0, 0.5))
	w.run(600)
	near(t, "x", box.Position().X, 0.2, 0.005)
	near(t, "y", box.Position().Y, 0.6, 0.005)
}

func TestWhateverTakesAFloorAwayEndsItsContactOnceAndWakesItsLoad(t *testing.T) {
	for name, change := range map[string]func(physics.Body, physics.Shape){
		"destroy":  func(b physics.Body, _ physics.Shape) { b.Destroy() },
		"disable":  func(b physics.Body, _ physics.Shape) { b.SetEnabled(false) },
		"teleport": func(b physics.Body, _ physics.Shape) { b.SetPose(geom.Pos{X: 500}, 0) },
		"refilter": func(_ physics.Body, s physics.Shape) { s.SetFilter(physics.Filter{Mask: 2}) },
		"reshape":  func(_ physics.Body, s physics.Shape) { s.SetGeometry(geom.Circle{Center: geom.Vec{X: 9}, Radius: 1}) },
		"sensor":   func(_ physics.Body, s physics.Shape) { s.SetSensor(true) },
		"retype": func(b physics.Body, _ physics.Shape) {
			b.SetType(physics.Kinematic)
			b.SetVelocity(geom.Vec{Y: -20})
		},
	} {
		w := onEarth(t)
		floor := w.floor()
		box := w.crate(0, 0.5)
		w.Body(floor).SetUserData(7)
		w.shapeOf(box).SetUserData(8)
		w.run(60)
		change(w.Body(floor), w.shapeOf(floor))
		open := 1
		for range 30 {
			w.run(1)
			open += len(slices.Collect(w.ContactBegins()))
			for e := range w.ContactEnds() {
				open--
				if e.BodyA != floor || e.BodyDataA != 7 || e.ShapeDataB != 8 {
					t.Errorf("%s: the end is %+v", name, e)
				}
			}
		}
		near(t, name+": contacts left open", float64(open), 0, 0)
		near(t, name+": speed of the load", w.Body(box).Velocity().Y, -5, 0.01)
	}
}

func TestOneSleeplessBodyKeepsOnlyItsIslandAwake(t *testing.T) {
	w := onEarth(t)
	w.floor()
	under, sleepless, aside := w.crate(0, 0.5), w.crate(0, 1.5), w.crate(5, 0.5)
	w.Body(sleepless).SetNoSleep(true)
	asleep := 0
	for range 90 {
		w.run(1)
		for e := range w.BodyMoves() {
			if e.FellAsleep && e.Body == aside {
				asleep++
			}
		}
	}
	moves := slices.Collect(w.BodyMoves())
	if asleep != 1 || len(moves) != 2 || moves[0].Body != under || moves[0].Pose != w.Body(under).Pose() {
		t.Errorf("the box aside fell asleep %d times, and the moves are %+v", asleep, moves)
	}
}

func TestASleeperWakesForWhatWouldMoveIt(t *testing.T) {
	// Each sets a scene for a box that was made asleep at (0, 0.5), and returns the change.
	for name, scene := range map[string]func(w testWorld, box physics.BodyID) func(){
		"its floor goes": func(w testWorld, _ physics.BodyID) func() { return w.Body(w.floor()).Destroy },
		"a door moves into it": func(w testWorld, _ physics.BodyID) func() {
			door := w.Body(w.add(staticAt(9, 0.5), geom.Box(0.5, 0.5), physics.ShapeDef{}))
			return func() { door.SetPose(geom.Pos{X: 0.7, Y: 0.5}, 0) }
		},
		"it gains a weight on its hinge": func(w testWorld, box physics.BodyID) func() {
			w.joint(physics.RevoluteDef{A: w.bareBody(staticAt(0, 0.5)), B: box})
			return func() {
				w.check(errorOf(w.CreateShape(box, geom.Circle{Center: geom.Vec{X: 2}, Radius: 0.5}, physics.ShapeDef{})))
			}
		},
	} {
		w := onEarth(t)
		def := dynamicAt(0, 0.5)
		def.Asleep = true
		box := w.add(def, geom.Box(0.5, 0.5), physics.ShapeDef{})
		change := scene(w, box)
		w.run(5)
		before := w.Body(box).Awake()
		change()
		if before || !w.Body(box).Awake() {
			t.Errorf("when %s, awake goes from %v to %v", name, before, w.Body(box).Awake())
		}
	}
}
