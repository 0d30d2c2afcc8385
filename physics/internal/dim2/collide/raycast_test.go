package collide_test

import (
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
)

// lowestOnPath steps along a path up to a fraction, and returns the least value of a distance on the way.
func lowestOnPath(steps int, upTo float64, distanceAt func(t float64) float64) float64 {
	lowest := distanceAt(0)
	for i := 1; i <= steps; i++ {
		lowest = min(lowest, distanceAt(upTo*float64(i)/float64(steps)))
	}
	return lowest
}

func TestARayHitsWhereSteppingFirstFindsTheSurface(t *testing.T) {
	g := newGenerator()
	hits := 0
	for range 2000 {
		s, origin := g.shape(), g.point(2)
		translation := g.point(1).Sub(origin).Scale(1.5)
		solid := s.at(identity)
		distanceAt := func(t float64) float64 { return solid.distanceTo(toVec(origin) + scaled(toVec(translation), t)) }
		fraction, normal, hit := s.RayCast(origin, translation)
		fail := func(why string) {
			t.Fatalf("%s: a ray from %v along %v at %v gives %v, %v, %v", why, origin, translation, s, fraction, normal, hit)
		}

		switch {
		case distanceAt(0) < 0:
			if hit {
				fail("it starts inside")
			}
		case !hit:
			// A segment has no inside for steps to find, so the whole ray is tried as a shape.
			ray := newShape(0, origin, origin.Add(translation))
			if distance, _ := separation(solid, ray.at(identity)); distance < -1e-4 {
				fail("it passes through")
			}
		default:
			hits++
			point := toVec(origin.AddScaled(translation, fraction))
			if !near(solid.distanceTo(point), 0, 2e-5) || lowestOnPath(100, float64(fraction), distanceAt) < -2e-5 {
				fail("that is not the first point of the surface")
			}
			if !near(dot(point, toVec(normal)), solid.support(toVec(normal)), 2e-5) || normal.Dot(translation) > 0 {
				fail("that is not the normal there")
			}
		}
	}
	if hits < 500 {
		t.Errorf("only %d rays hit", hits)
	}
}

func TestARayAimedAtAVertexDoesNotSlipBetweenItsEdges(t *testing.T) {
	g := newGenerator()
	box := newBox(0.7, 0.3)
	for range 1000 {
		pose := collide.Transform{Rotation: g.rotation()}
		var points []geom.Vec
		for _, p := range box.Points[:box.Count] {
			points = append(points, pose.Apply(p))
		}
		origin := points[0].Scale(float32(g.between(2, 10)))
		if _, _, hit := newShape(0, points...).RayCast(origin, origin.Neg()); !hit {
			t.Fatalf("a ray from %v to the middle of %v does not hit", origin, points)
		}
	}
}

func TestALongRayHitsASmallCircle(t *testing.T) {
	// The ray passes 6 mm from the center, so it enters 8 mm before it draws level.
	fraction, _, hit := newCircle(0.01).RayCast(geom.Vec{X: -1000, Y: 0.006}, geom.Vec{X: 2000})
	if !hit || !near(float64(fraction)*2000, 999.992, 2e-4) {
		t.Errorf("got %v, %v", fraction, hit)
	}
}
