package physics_test

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestATowerStandsAndSleeps(t *testing.T) {
	w := onEarth(t)
	w.floor()
	var top physics.BodyID
	for i := range 15 {
		top = w.crate(0.02*float64(1-i%2*2), float64(i)+0.5)
	}
	w.run(600)
	above(t, "top box", w.Body(top).Position().Y, 14.4)
	if awake := w.Counters().AwakeBodies; awake != 0 {
		t.Errorf("%d boxes are still awake", awake)
	}
}

func TestAPyramidStandsAndSleepsWithinTwoSeconds(t *testing.T) {
	w := onEarth(t)
	w.floor()
	top := w.pyramid(20)
	for w.Counters().AwakeBodies > 0 && w.StepCount() <= 120 {
		w.run(1)
	}
	near(t, "steps until asleep", float64(w.StepCount()), 75, 45)
	above(t, "top box", w.Body(top).Position().Y, 19.4)
}

func TestAHeavyBoxRestsOnALightOne(t *testing.T) {
	w := onEarth(t)
	w.floor()
	w.crate(0, 0.5)
	heavy := w.add(dynamicAt(0, 2.5), geom.Box(0.5, 0.5), physics.ShapeDef{Density: physics.Some(100)})
	w.run(300)
	above(t, "heavy box", w.Body(heavy).Position().Y, 1.43)
}

func TestEveryKindOfShapeRestsOnEveryKindOfGround(t *testing.T) {
	triangle, err := geom.Hull([]geom.Vec{{X: -0.5, Y: -0.3}, {X: 0.5, Y: -0.3}, {Y: 0.4}})
	if err != nil {
		t.Fatal(err)
	}
	left, right := geom.Vec{X: -5}, geom.Vec{X: 5}
	grounds := []geom.Shape{
		geom.Segment{A: left, B: right}, geom.Segment{A: right, B: left},
		geom.Capsule{A: geom.Vec{X: -5, Y: -1}, B: geom.Vec{X: 5, Y: -1}, Radius: 1},
		geom.Box(5, 1).At(geom.Vec{Y: -1}, 0), geom.Box(5, 1).At(geom.Vec{Y: -1.5}, 0).Rounded(0.5),
	}
	shapes := []geom.Shape{
		geom.Circle{Radius: 0.3}, geom.Capsule{A: geom.Vec{X: -1}, B: geom.Vec{X: 1}, Radius: 0.3},
		geom.Box(0.7, 0.3), geom.Box(0.7, 0.1).Rounded(0.2), triangle,
	}
	for _, ground := range grounds {
		for _, shape := range shapes {
			w := onEarth(t)
			def := dynamicAt(1, 2)
			w.add(physics.BodyDef{}, ground, physics.ShapeDef{})
			def.Angle = 0.2
			def.AngularDamping = 1
			body := w.Body(w.add(def, shape, physics.ShapeDef{}))
			w.run(240)
			if y := body.Position().Y; math.Abs(y-0.3) > 0.005 || body.Awake() {
				t.Errorf("%+v on %+v is at height %v, awake: %v", shape, ground, y, body.Awake())
			}
		}
	}
}

func TestAStackFarFromTheOriginBehavesAsAtTheOrigin(t *testing.T) {
	settle := func(origin geom.Pos) (offsets []geom.Vec) {
		w := onEarth(t)
		w.add(staticAt(origin.X, origin.Y-1), geom.Box(20, 1), physics.ShapeDef{})
		for i := range 10 {
			w.crate(origin.X+0.03125*float64(i%3), origin.Y+0.625+1.125*float64(i))
		}
		w.run(300)
		for id := range w.Bodies() {
			offsets = append(offsets, w.Body(id).Position().Sub(origin))
		}
		return offsets
	}
	here, there := settle(geom.Pos{}), settle(geom.Pos{X: 1e7, Y: -1e7})
	for i := range here {
		near(t, "difference", here[i].Sub(there[i]).Len(), 0, 0.001)
	}
}

func TestABodyWithMoreContactsThanColorsHoldsThemAll(t *testing.T) {
	w := onEarth(t)
	w.floor()
	w.add(dynamicAt(0, 0.5), geom.Box(60, 0.5), physics.ShapeDef{})
	var boxes []physics.BodyID
	for i := range 80 {
		boxes = append(boxes, w.crate(1.4*float64(i-40), 2))
	}
	w.run(120)
	for _, box := range boxes {
		if y := w.Body(box).Position().Y; math.Abs(y-1.5) > 0.01 {
			t.Errorf("box %d is at height %v", box.Index(), y)
		}
	}
}
