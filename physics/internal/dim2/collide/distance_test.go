package collide_test

import (
	"testing"

	"github.com/retrace/retrace/physics/geom"
)

func TestClosestToAgreesWithASearchOverAllDirections(t *testing.T) {
	g := newGenerator()
	for range 3000 {
		a, b, pose := g.shape(), g.shape(), g.pose(1.5)
		solidA, solidB := a.at(identity), b.at(pose)
		want, _ := separation(solidA, solidB)
		got := a.ClosestTo(b.Convex, pose)

		coreDistance := want + solidA.radius + solidB.radius
		if coreDistance < -1e-4 && (got.Normal != geom.Vec{} || got.Separation != -a.Radius-b.Radius) {
			t.Fatalf("the cores of %v and %v at %v overlap, and give %+v", a, b, pose, got)
		}
		if coreDistance < 1e-3 {
			continue
		}
		point, normal := toVec(got.Point), toVec(got.Normal)
		across := point + scaled(normal, want)
		for name, off := range map[string]float64{
			"the separation":                  float64(got.Separation) - want,
			"the separation along the normal": separationAlong(solidA, solidB, normal) - want,
			"the point on A":                  solidA.distanceTo(point),
			"the point on B":                  solidB.distanceTo(across),
		} {
			if !near(off, 0, 1e-4) {
				t.Fatalf("%s is off by %v: %v and %v at %v give %+v", name, off, a, b, pose, got)
			}
		}
	}
}

func TestSegmentsOnOneLineAreAsFarApartAsTheirEnds(t *testing.T) {
	segment := newShape(0, geom.Vec{X: -1}, geom.Vec{X: 1})
	if got := segment.ClosestTo(segment.Convex, at(3, 0)); got.Separation != 1 || got.Normal != (geom.Vec{X: 1}) {
		t.Errorf("got %+v", got)
	}
}

func TestSignedDistanceLeadsToTheNearestPointOfTheSurface(t *testing.T) {
	g := newGenerator()
	for range 10000 {
		s, p := g.shape(), g.point(1.2)
		solid := s.at(identity)
		want := solid.distanceTo(toVec(p))
		got, normal := s.SignedDistance(p)
		onSurface := toVec(p.AddScaled(normal, -got))
		if !near(float64(got), want, 1e-5) || !near(solid.distanceTo(onSurface), 0, 1e-5) {
			t.Fatalf("%v is %v from %v, not %v along %v", p, want, s, got, normal)
		}
		if !near(want, 0, 1e-5) && s.Contains(p) != (want < 0) {
			t.Fatalf("%v is %v from %v, and Contains says %v", p, want, s, s.Contains(p))
		}
	}
}

func TestTheLipOfAStepIsLevelGroundUnlessItIsWellRounded(t *testing.T) {
	const maxBevel = 0.1
	up := geom.Vec{Y: 1}
	for _, radius := range []float32{0, 0.05, 0.2} {
		box := newBox(1, 1)
		step := newShape(radius, box.Points[:box.Count]...)
		corner := step.ClosestToPoint(geom.Vec{X: 2, Y: 2})
		want := up
		if radius > maxBevel {
			want = corner.Normal
		}
		if got := step.GroundNormal(corner, up, maxBevel); got != want {
			t.Errorf("with a radius of %v the normal is %v, not %v", radius, got, want)
		}
	}
}
