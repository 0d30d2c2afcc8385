package physics_test

import (
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestATouchGivesTheOtherBodyFromEitherSide(t *testing.T) {
	w := onEarth(t)
	bystander := w.bareBody(physics.BodyDef{})
	chain, err := w.CreateChain(w.bareBody(physics.BodyDef{}), physics.ChainDef{Points: []geom.Vec{{X: -1}, {X: 1}}})
	w.check(err)
	ground := w.Chain(chain).Body()
	ball := w.add(dynamicAt(0, 0.5), geom.Circle{Radius: 0.5}, physics.ShapeDef{})
	w.run(1)

	touches := 0
	for touch := range w.ContactBegins() {
		touches++
		for body, want := range map[physics.BodyID]physics.BodyID{ground: ball, ball: ground, bystander: {}} {
			if other, ok := touch.Other(body); other != want || ok != (body != bystander) {
				t.Errorf("body %d touched body %d, %v", body.Index(), other.Index(), ok)
			}
		}
	}
	w.Chain(chain).Destroy()
	if touches != 1 || w.Chain(chain).Body() != (physics.BodyID{}) {
		t.Errorf("%d touches, and a chain that is gone has body %d", touches, w.Chain(chain).Body().Index())
	}
}

func TestAHitHasItsPointNormalAndSpeedUnlessEventsAreOff(t *testing.T) {
	w := onEarth(t)
	ball := w.add(dynamicAt(2, 5.5), geom.Circle{Radius: 0.5}, physics.ShapeDef{})
	w.add(dynamicAt(9, 5.5), geom.Circle{Radius: 0.5}, physics.ShapeDef{NoEvents: true})
	w.floor()
	var hits []physics.HitEvent
	var begins []physics.TouchEvent
	for range 120 {
		w.run(1)
		hits = slices.AppendSeq(hits, w.ContactHits())
		begins = slices.AppendSeq(begins, w.ContactBegins())
	}
	if len(hits) != 1 || len(begins) != 1 || hits[0].TouchEvent != begins[0] || hits[0].BodyA != ball {
		t.Fatalf("the hits are %+v, and the begins %+v", hits, begins)
	}
	near(t, "speed", hits[0].Speed, 10, 0.2)
	near(t, "normal", hits[0].Normal.Y, -1, 1e-6)
	near(t, "point", hits[0].Point.Sub(geom.Pos{X: 2}).Len(), 0, 0.05)
}

func TestEveryBeginGetsExactlyOneEnd(t *testing.T) {
	type shapePair [2]physics.ShapeID
	for seed := range walkCount() {
		w := startWalk(t, seed)
		touching := map[shapePair]bool{}
		begins := 0
		readEvents := func() {
			for _, e := range slices.Concat(slices.Collect(w.ContactEnds()), slices.Collect(w.SensorEnds())) {
				if !touching[shapePair{e.ShapeA, e.ShapeB}] {
					t.Fatalf("walk %d, step %d: %+v ends and never began", seed, w.StepCount(), e)
				}
				delete(touching, shapePair{e.ShapeA, e.ShapeB})
			}
			for _, e := range slices.Concat(slices.Collect(w.ContactBegins()), slices.Collect(w.SensorBegins())) {
				if touching[shapePair{e.ShapeA, e.ShapeB}] {
					t.Fatalf("walk %d, step %d: %+v begins twice", seed, w.StepCount(), e)
				}
				touching[shapePair{e.ShapeA, e.ShapeB}] = true
				begins++
			}
		}
		for range 450 {
			w.frame()
			readEvents()
		}
		for id := range w.Bodies() {
			w.Body(id).Destroy()
		}
		w.run(1)
		readEvents()
		if len(touching) != 0 || begins < 100 {
			t.Errorf("walk %d: of %d begins, %d never ended", seed, begins, len(touching))
		}
	}
}
