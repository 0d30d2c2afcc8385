package collide_test

import (
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

func TestAShapeCastStopsWhereSteppingFirstFindsItsTarget(t *testing.T) {
	g := newGenerator()
	hits := 0
	for range 400 {
		still, moving := g.shape(), g.shape()
		target := g.between(tuning.LinearSlop, 0.05)
		start := g.poseAtSeparation(still, moving, g.between(0.1, 2))
		sweep := collide.Sweep{Start: start, Translation: g.point(2).Sub(start.Position)}
		separationAt := separationDuring(still, moving, sweep)
		fraction, closest, hit := still.ShapeCast(moving.Convex, start, sweep.Translation, float32(target))
		fail := func(why string) {
			t.Fatalf("%s: %v on %+v at %v, to within %v, gives %v, %+v, %v", why, moving, sweep, still, target, fraction, closest, hit)
		}

		if !hit {
			if lowestOnPath(40, 1, separationAt) < target-1e-4 {
				fail("it comes nearer than that")
			}
			continue
		}
		hits++
		reached := separationAt(float64(fraction))
		if reached > target+0.1*tuning.LinearSlop+1e-5 || lowestOnPath(10, float64(fraction), separationAt) < target-1e-4 {
			fail("that is not when it first comes that near")
		}
		if !near(float64(closest.Separation), reached, 1e-4) {
			fail("that is not the separation then")
		}
	}
	if hits < 100 {
		t.Errorf("only %d casts hit", hits)
	}
}

func TestACastThatStartsAtItsTargetHitsOnlyIfItCloses(t *testing.T) {
	ground, box := newBox(5, 1), newBox(0.5, 0.5)
	for translation, want := range map[geom.Vec]bool{{Y: -1}: true, {X: 1}: false, {Y: 1}: false} {
		fraction, _, hit := ground.ShapeCast(box.Convex, at(0, 1.505), translation, 0.01)
		if hit != want || fraction != 0 {
			t.Errorf("along %v it gives %v, %v", translation, fraction, hit)
		}
	}
}

func TestAPointCastStopsAboutASkinFromTheSurface(t *testing.T) {
	const skin = 0.01
	g := newGenerator()
	hits := 0
	for range 2000 {
		s, origin := g.shape(), g.point(2)
		translation := g.point(1).Sub(origin)
		solid := s.at(identity)
		distanceAt := func(t float64) float64 { return solid.distanceTo(toVec(origin) + scaled(toVec(translation), t)) }
		fraction, _, hit := s.PointCast(origin, translation, skin)

		correct := false
		switch {
		case distanceAt(0) < 0:
			correct = !hit
		case distanceAt(0) < 1.5*skin:
			correct = fraction == 0
		case hit:
			hits++
			correct = distanceAt(float64(fraction)) < 1.5*skin+1e-5 && lowestOnPath(50, float64(fraction), distanceAt) > skin-1e-5
		default:
			correct = lowestOnPath(200, 1, distanceAt) > skin-1e-5
		}
		if !correct {
			t.Fatalf("a point from %v along %v at %v gives %v, %v", origin, translation, s, fraction, hit)
		}
	}
	if hits < 400 {
		t.Errorf("only %d casts hit", hits)
	}
}
