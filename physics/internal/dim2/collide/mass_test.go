package collide_test

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
)

func TestMassAgreesWithClosedForms(t *testing.T) {
	const density = 3
	// The capsule is a box of 2 by 1 and two half discs of radius 0.5. Each of those has its centroid
	// 4r/3π past an end of the box.
	const discArea = math.Pi * 0.25
	const capsuleInertia = 2*(4+1)/12.0 + discArea*(0.25/2+1+2*4*0.5/(3*math.Pi))
	for name, c := range map[string]struct {
		shape         shape
		area, inertia float64
		center        geom.Pos
	}{
		"circle":   {newShape(2, geom.Vec{X: 1, Y: -3}), 4 * math.Pi, 8 * math.Pi, geom.Pos{X: 1, Y: -3}},
		"box":      {newBox(2, 1), 8, 8 * (16 + 4) / 12.0, geom.Pos{}},
		"triangle": {newShape(0, geom.Vec{}, geom.Vec{X: 3}, geom.Vec{Y: 6}), 9, 9 * (9 + 36) / 18.0, geom.Pos{X: 1, Y: 2}},
		"capsule":  {newShape(0.5, geom.Vec{X: -1}, geom.Vec{X: 1}), 2 + discArea, capsuleInertia, geom.Pos{}},
		"segment":  {newShape(0, geom.Vec{X: -1}, geom.Vec{X: 1}), 0, 0, geom.Pos{}},
	} {
		got := collide.MassOf(&c.shape.geometry, density)
		if !near(got.Mass, density*c.area, 1e-5) || !near(got.Inertia, density*c.inertia, 1e-5) || got.Center.Sub(c.center).Len() > 1e-6 {
			t.Errorf("a %s gives %+v, not a mass of %v at %v with an inertia of %v", name, got, density*c.area, c.center, density*c.inertia)
		}
	}
}

func TestTheMassOfTwoShapesAgreesWithIntegration(t *testing.T) {
	const everywhere = 100 + 100i
	g := newGenerator()
	for range 200 {
		shapes := []shape{g.shape(), g.shape()}
		var got collide.MassData
		var want moments
		for _, s := range shapes {
			got = got.Add(collide.MassOf(&s.geometry, 1))
			part := s.at(identity).integrate(-everywhere, everywhere)
			want.area += part.area
			want.first += part.first
			want.second += part.second
		}
		if want.area < 1e-9 {
			continue // Both are segments.
		}
		center := want.centroid()
		inertia := want.second - want.area*dot(center, center)
		if !near(got.Mass/want.area, 1, 1e-4) || !near(got.Inertia/inertia, 1, 2e-4) || length(complex(got.Center.X, got.Center.Y)-center) > 1e-4 {
			t.Fatalf("%v give %+v, not a mass of %v at %v with an inertia of %v", shapes, got, want.area, center, inertia)
		}
	}
}
