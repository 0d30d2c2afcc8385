package collide

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/limit"
)

func TestAABBsAreTight(t *testing.T) {
	d := newDice(40)
	grounds := terrains(d)
	center := geom3d.Pos{X: 1e7, Y: -3, Z: 20}
	for i := range 500 {
		s, pose := d.convex(), Transform{Rotation: d.rotation()}
		if i < len(grounds) {
			s = grounds[i]
		}
		bounds := s.AABB(center, pose.Rotation)
		lower, upper := components(bounds.Min.Sub(center)), components(bounds.Max.Sub(center))
		for k, axis := range unitAxes {
			low, high := math.Inf(1), math.Inf(-1)
			for _, piece := range s.pieces() {
				pieceLow, pieceHigh := piece.span(widen(pose.Rotation.Undo(axis)))
				low, high = min(low, pieceLow-piece.radius), max(high, pieceHigh+piece.radius)
			}
			below, above := float32(low)-lower[k], upper[k]-float32(high)
			if min(below, above) < -1e-5 || s.Kind.IsConvex() && max(below, above) > 1e-5 {
				t.Fatalf("%+v spans %v to %v, and its box %v to %v", s.geometry, low, high, lower[k], upper[k])
			}
		}
	}
}

func TestAPlaneIsASlab(t *testing.T) {
	const reach = limit.LocalLength
	want := geom3d.Bounds{Min: geom3d.Pos{X: -reach, Y: 0.1 - reach, Z: -reach}, Max: geom3d.Pos{X: reach, Y: 0.1, Z: reach}}
	if got := plane(up).AABB(geom3d.Pos{Y: 0.1}, geom3d.NoRot()); got != want {
		t.Errorf("got %v", got)
	}
}

func TestExtentsBoundTheShape(t *testing.T) {
	d := newDice(41)
	for range 300 {
		s := d.convex()
		var farthest float64
		for _, p := range s.pieces()[0].points {
			farthest = max(farthest, length(p))
		}
		if !near(s.MaxExtent, float32(farthest), 1e-5) || !near(s.Inradius, offSurface(s.pieces(), s.Centroid), 1e-5) {
			t.Fatalf("%+v", *s.Shape)
		}
	}
}

func TestPrecedence(t *testing.T) {
	order := []specimen{grid(1, 0.1, level), box(9, 1, 9), boxHull(1, 1, 1), box(0.1, 0.1, 0.1), capsule(up, 1), sphere(5)}
	for i, a := range order {
		for k, b := range order {
			if a.Precedes(b.Shape) != (i < k) {
				t.Errorf("shapes %d and %d", i, k)
			}
		}
	}
}

func TestProjectedAreaIsThatOfTheShadow(t *testing.T) {
	const samples, reach = 150, 1.8
	d := newDice(42)
	for range 16 {
		s, direction := d.convex(), d.direction()
		first, second := direction.Tangents()
		hits := 0
		for i := range samples * samples {
			u, v := float32(i%samples)/samples*2-1, float32(i/samples)/samples*2-1
			origin := s.Centroid.AddScaled(first, u*reach).AddScaled(second, v*reach).AddScaled(direction, -3)
			if _, found := s.RayCast(origin, direction.Scale(6)); found {
				hits++
			}
		}
		want := float32(hits) * 4 * reach * reach / (samples * samples)
		if got := s.ProjectedArea(direction); !near(got, want, 0.01+0.02*want) {
			t.Errorf("%+v: got %v, want %v", s.geometry, got, want)
		}
	}
}
