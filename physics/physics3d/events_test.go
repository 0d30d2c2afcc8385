package physics3d_test

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// story steps the world, and returns its begins and ends in order, as in "begin 0-1, sensor end 2-1".
// The numbers are the slots of shapes.
func (w testWorld) story(steps int) string {
	w.t.Helper()
	var told []string
	tell := func(what string, events iter.Seq[physics3d.TouchEvent]) {
		for e := range events {
			told = append(told, fmt.Sprintf("%s %d-%d", what, e.ShapeA.Index(), e.ShapeB.Index()))
		}
	}
	for range steps {
		w.run(1)
		tell("end", w.ContactEnds())
		tell("sensor end", w.SensorEnds())
		tell("begin", w.ContactBegins())
		tell("sensor begin", w.SensorBegins())
	}
	return strings.Join(told, ", ")
}

func (w testWorld) expectStory(steps int, want string) {
	w.t.Helper()
	if got := w.story(steps); got != want {
		w.t.Errorf("the events are %q, want %q", got, want)
	}
}

func TestALandingHasOneBeginAndOneHitAndAJumpOneEnd(t *testing.T) {
	grounds := openGrounds()
	grounds["box"] = geom3d.Box(8, 1, 8).At(geom3d.Vec{Y: -1}, geom3d.Quat{})
	for name, shape := range grounds {
		w := onEarth(t)
		def := dynamicAt(1, 2.3, 0.5)
		def.UserData = 11
		ball := w.add(def, geom3d.Sphere{Radius: 0.5}, physics3d.ShapeDef{UserData: 12})
		ground := w.add(physics3d.BodyDef{UserData: 21}, shape, physics3d.ShapeDef{UserData: 22})
		want := physics3d.TouchEvent{
			ShapeA: w.soleShape(ball), BodyA: ball, BodyDataA: 11, ShapeDataA: 12,
			ShapeB: w.soleShape(ground), BodyB: ground, BodyDataB: 21, ShapeDataB: 22,
		}
		var begins []physics3d.TouchEvent
		var hits []physics3d.HitEvent
		for range 90 {
			w.run(1)
			begins = slices.AppendSeq(begins, w.ContactBegins())
			hits = slices.AppendSeq(hits, w.ContactHits())
		}
		if len(begins) != 1 || len(hits) != 1 || begins[0] != want || hits[0].TouchEvent != want {
			t.Fatalf("on a %s the begins are %+v, and the hits %+v", name, begins, hits)
		}
		near(t, "the speed of the hit", hits[0].Speed, 6, 0.2)
		expectVec(t, "its normal", hits[0].Normal, yAxis.Neg(), 1e-4)
		expectPlace(t, "its point", hits[0].Point, geom3d.Pos{X: 1, Z: 0.5}, 0.06)
		if other, ok := want.Other(ground); !ok || other != ball {
			t.Errorf("the other body is %v", other)
		}
		w.Body(ball).SetVelocity(yAxis.Scale(5))
		w.expectStory(20, "end 0-1")
	}
}

func TestAnEndThatACallCausesArrivesWithTheNextStepEvenAfterARestore(t *testing.T) {
	for name, c := range map[string]struct {
		call func(physics3d.Body, physics3d.Shape)
		want string
	}{
		"Body.Destroy":  {func(b physics3d.Body, _ physics3d.Shape) { b.Destroy() }, "end 0-1"},
		"Shape.Destroy": {func(_ physics3d.Body, s physics3d.Shape) { s.Destroy() }, "end 0-1"},
		"SetEnabled":    {func(b physics3d.Body, _ physics3d.Shape) { b.SetEnabled(false) }, "end 0-1"},
		"SetType":       {func(b physics3d.Body, _ physics3d.Shape) { b.SetType(physics3d.Kinematic) }, "end 0-1"},
		"SetPose":       {func(b physics3d.Body, _ physics3d.Shape) { b.SetPose(geom3d.Pos{Y: 9}, geom3d.Quat{}) }, "end 0-1"},
		"SetNoEvents":   {func(_ physics3d.Body, s physics3d.Shape) { s.SetNoEvents(true) }, "end 0-1"},
		"SetSensor":     {func(_ physics3d.Body, s physics3d.Shape) { s.SetSensor(true) }, "end 0-1, sensor begin 1-0"},
		"SetFilter":     {func(_ physics3d.Body, s physics3d.Shape) { s.SetFilter(physics3d.Filter{Category: 2}) }, "end 0-1, begin 0-1"},
		"SetFriction":   {func(_ physics3d.Body, s physics3d.Shape) { s.SetFriction(1) }, ""},
	} {
		t.Run(name, func(t *testing.T) {
			w := onEarth(t)
			w.add(physics3d.BodyDef{}, gridMesh(4, 1, level), physics3d.ShapeDef{})
			crate := w.crate(0, 0.5, 0)
			w.expectStory(60, "begin 0-1")
			c.call(w.Body(crate), w.Shape(w.soleShape(crate)))
			if ends := slices.Collect(w.ContactEnds()); len(ends) != 0 {
				t.Errorf("%v came before the step", ends)
			}
			twin := onEarth(t)
			twin.check(twin.Restore(w.snapshot()))
			w.expectStory(3, c.want)
			twin.expectStory(3, c.want)
		})
	}
}

func TestMovesNameAwakeBodiesAndTellOnceOfTheirSleep(t *testing.T) {
	w := onEarth(t)
	w.floor(physics3d.ShapeDef{})
	crate := w.crate(0, 1, 0)
	w.Body(crate).SetUserData(5)
	sleeps := 0
	for range 90 {
		wasAwake := w.Body(crate).Awake()
		w.run(1)
		var want []physics3d.MoveEvent
		if wasAwake {
			want = append(want, physics3d.MoveEvent{Body: crate, UserData: 5, Pose: w.Body(crate).Pose(), FellAsleep: !w.Body(crate).Awake()})
		}
		if got := slices.Collect(w.BodyMoves()); !slices.Equal(got, want) {
			t.Fatalf("the moves are %v, want %v", got, want)
		}
		if wasAwake && want[0].FellAsleep {
			sleeps++
		}
	}
	if sleeps != 1 {
		t.Errorf("it fell asleep %d times", sleeps)
	}
}

func TestASensorOfAnyKindSeesWhatCrossesItAtAnySpeedAndDoesNotSlowIt(t *testing.T) {
	sensors := openGrounds()
	delete(sensors, "plane") // nothing comes out of its far side
	sensors["plate"] = geom3d.Box(2, 0.01, 2)
	sensors["sphere"] = geom3d.Sphere{Radius: 0.5}
	sensors["capsule"] = geom3d.Capsule{A: xAxis, B: xAxis.Neg(), Radius: 0.2}
	sensors["hull"] = must(geom3d.NewCylinder(1, 0.1, 8))
	for name, sensor := range sensors {
		for _, speed := range []float32{-3, 3, -300, 300} {
			t.Run(fmt.Sprint(name, speed), func(t *testing.T) {
				w := inSpace(t)
				def := dynamicAt(0.1, -float64(min(max(speed, -1.5), 1.5)), 0.05)
				def.Velocity = yAxis.Scale(speed)
				pellet := w.Body(w.add(def, geom3d.Box(0.1, 0.1, 0.1), physics3d.ShapeDef{}))
				w.add(physics3d.BodyDef{}, sensor, physics3d.ShapeDef{Sensor: true})
				if speed*speed > 100 {
					w.expectStory(1, "sensor begin 1-0")
					w.expectStory(1, "sensor end 1-0")
					w.expectStory(3, "")
				} else {
					w.expectStory(60, "sensor begin 1-0, sensor end 1-0")
				}
				expectVec(t, "its velocity", pellet.Velocity(), def.Velocity, 0)
			})
		}
	}
}

func TestAMovingSensorSeesMeshesAndSleepersButNoOtherSensor(t *testing.T) {
	for _, speed := range []float32{4, 400} {
		w := onEarth(t)
		w.add(staticAt(0, 2, 0), gridMesh(2, 1, level), physics3d.ShapeDef{})
		w.add(staticAt(0, 3, 0), unitCube, physics3d.ShapeDef{Sensor: true})
		asleep := dynamicAt(0, 5, 0)
		asleep.Asleep = true
		sleeper := w.Body(w.add(asleep, unitCube, physics3d.ShapeDef{}))
		w.add(physics3d.BodyDef{Type: physics3d.Kinematic, Velocity: yAxis.Scale(speed)}, geom3d.Sphere{Radius: 0.2}, physics3d.ShapeDef{Sensor: true})
		got := strings.Split(w.story(100), ", ")
		slices.Sort(got)
		if want := []string{"sensor begin 3-0", "sensor begin 3-2", "sensor end 3-0", "sensor end 3-2"}; !slices.Equal(got, want) || sleeper.Awake() {
			t.Errorf("at %v m/s the events are %v, and the sleeper is awake: %v", speed, got, sleeper.Awake())
		}
	}
}

func TestABodyThatSleepsInASensorStaysInIt(t *testing.T) {
	w := onEarth(t)
	w.floor(physics3d.ShapeDef{NoEvents: true})
	sensor := w.add(physics3d.BodyDef{}, geom3d.Sphere{Radius: 2}, physics3d.ShapeDef{Sensor: true})
	crate := w.Body(w.crate(0, 0.5, 0))
	w.expectStory(90, "sensor begin 1-2")
	w.Body(sensor).SetPose(geom3d.Pos{Z: 9}, geom3d.Quat{})
	w.expectStory(2, "sensor end 1-2")
	if crate.Awake() {
		t.Error("the crate is awake")
	}
}

func TestFiltersSayWhatCollidesWithAMesh(t *testing.T) {
	type filter = physics3d.Filter
	for _, c := range []struct {
		ground, crate filter
		collide       bool
	}{
		{filter{}, filter{}, true},
		{filter{Category: 1 << 63}, filter{Mask: 1 << 63}, true},
		{filter{Category: 2}, filter{Mask: 1}, false},
		{filter{Mask: 2}, filter{}, false},
		{filter{Group: -1}, filter{Group: -1}, false},
		{filter{Group: -1}, filter{Group: -2}, true},
		{filter{Group: 1, Mask: 2}, filter{Group: 1}, true},
	} {
		for _, speed := range []float32{0, -200} {
			w := onEarth(t)
			w.add(physics3d.BodyDef{}, gridMesh(4, 1, level), physics3d.ShapeDef{Filter: c.ground})
			crate := w.Body(w.add(dynamicAt(0, 1, 0), unitCube, physics3d.ShapeDef{Filter: c.crate}))
			crate.SetVelocity(yAxis.Scale(speed))
			w.run(60)
			if stopped := crate.Position().Y > 0; stopped != c.collide {
				t.Errorf("%+v at %v m/s ends at %v", c, speed, crate.Position())
			}
		}
	}
}

func TestTheContactsOfARestingCrateCarryItsWeight(t *testing.T) {
	w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, NoSleep: true})
	floor := w.floor(physics3d.ShapeDef{})
	crate := w.crate(3, 0.5, 4)
	w.run(60)
	contacts := w.Body(crate).Contacts(nil)
	if len(contacts) != 1 || contacts[0].Count != 4 || contacts[0].BodyA != floor || contacts[0].Triangle != -1 {
		t.Fatalf("the contacts are %+v", contacts)
	}
	expectVec(t, "the normal", contacts[0].Normal, yAxis, 1e-5)
	for _, point := range contacts[0].Points {
		near(t, "a corner's force", point.NormalImpulse/(dt/4), 2.5, 0.1)
		near(t, "its way from the middle", point.Position.Sub(geom3d.Pos{X: 3, Z: 4}).Len(), 0.7071, 0.002)
		near(t, "its separation", point.Separation, 0, 0.002)
	}
}
