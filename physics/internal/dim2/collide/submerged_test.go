package collide_test

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
)

func TestTheSubmergedPartOfACircleIsACircularSegment(t *testing.T) {
	circle := newCircle(1)
	for _, surface := range []float64{-0.9, -0.5, 0, 0.25, 0.99, 1} {
		halfChord := math.Sqrt(1 - surface*surface)
		wantArea := math.Acos(-surface) + surface*halfChord
		wantY := -2 * halfChord * halfChord * halfChord / (3 * wantArea)
		area, centroid := circle.SubmergedArea(geom.RotOf(1), geom.Vec{X: -9, Y: -9}, geom.Vec{X: 9, Y: float32(surface)})
		if !near(float64(area), wantArea, 1e-5) || length(toVec(centroid)-complex(0, wantY)) > 1e-4 {
			t.Errorf("up to %v it has an area of %v at %v, not %v at a height of %v", surface, area, centroid, wantArea, wantY)
		}
	}
}

func TestTheSubmergedAreaAgreesWithIntegration(t *testing.T) {
	g := newGenerator()
	wet := 0
	for range 800 {
		s, rotation := g.shape(), g.rotation()
		center := g.point(0.7)
		half := fromVec(complex(g.between(0.05, 1.5), g.between(0.05, 1.5)))
		lower, upper := center.Sub(half), center.Add(half)
		want := s.at(collide.Transform{Rotation: rotation}).integrate(toVec(lower), toVec(upper))
		area, centroid := s.SubmergedArea(rotation, lower, upper)
		// The moment is compared, since the centroid of a sliver is ill conditioned.
		moment := scaled(toVec(centroid), float64(area))
		if !near(float64(area), want.area, 1e-4) || length(moment-want.first) > 1e-4 {
			t.Fatalf("%v at %v in %v to %v has %v at %v, not %v at %v", s, rotation, lower, upper, area, centroid, want.area, want.centroid())
		}
		if want.area > 0.01 {
			wet++
		}
	}
	if wet < 400 {
		t.Errorf("only %d shapes are wet", wet)
	}
}
