package collide_test

import (
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
)

func TestTheAABBAndTheWidthReachAsFarAsTheShape(t *testing.T) {
	g := newGenerator()
	for range 1000 {
		s, rotation := g.shape(), g.rotation()
		solid := s.at(collide.Transform{Rotation: rotation})
		center := geom.Pos{X: 1e9, Y: -7}
		box := s.AABB(center, rotation)
		for direction, got := range map[vec]float64{
			1: box.Max.X - center.X, -1: center.X - box.Min.X,
			1i: box.Max.Y - center.Y, -1i: center.Y - box.Min.Y,
		} {
			if want := solid.support(direction); !near(got, want, 1e-6) {
				t.Fatalf("%v at %v reaches %v toward %v, and its box %v", s, rotation, want, direction, got)
			}
		}

		direction := g.direction()
		want := s.at(identity).support(direction*1i) + s.at(identity).support(direction*-1i)
		if got := s.Width(fromVec(direction)); !near(float64(got), want, 1e-6) {
			t.Fatalf("%v is %v wide across %v, not %v", s, want, direction, got)
		}
	}
}

func TestTheInradiusIsTheDepthOfTheCentroid(t *testing.T) {
	g := newGenerator()
	for range 1000 {
		s := g.shape()
		if want := -s.at(identity).distanceTo(toVec(s.Centroid)); !near(float64(s.Inradius), want, 1e-6) {
			t.Fatalf("%v has the inradius %v, not %v", s, want, s.Inradius)
		}
	}
}
