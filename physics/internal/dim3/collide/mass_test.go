package collide

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
)

func (s specimen) mass(density float32) MassData { return MassOf(&s.geometry, s.asset, density) }

func checkMass(t *testing.T, got, want MassData, within float64) {
	t.Helper()
	worst := max(math.Abs(got.Mass-want.Mass)/want.Mass, float64(got.Center.Sub(want.Center).Len()))
	for i := range 9 {
		worst = max(worst, math.Abs(got.Inertia[i/3][i%3]-want.Inertia[i/3][i%3])/want.Inertia[0][0])
	}
	if !(worst <= within) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func moments(x, y, z float64) [3][3]float64 { return [3][3]float64{{x, 0, 0}, {0, y, 0}, {0, 0, z}} }

func TestKnownMasses(t *testing.T) {
	checkMass(t, capsule(vec(0, 0.5, 0), 0.5).mass(1), MassData{Mass: 1.30900, Inertia: moments(0.395972, 0.150535, 0.395972)}, 1e-5)
	checkMass(t, sphere(1).mass(3), MassData{Mass: 4 * math.Pi, Inertia: moments(1.6*math.Pi, 1.6*math.Pi, 1.6*math.Pi)}, 1e-12)
	checkMass(t, box(0.1, 0.025, 0.1).mass(500), MassData{Mass: 1, Inertia: moments(1/282.35, 1.0/150, 1/282.35)}, 2e-5)

	var row MassData
	for y := range 3 {
		row = row.Add(box(0.5, 0.5, 0.5).placed(vec(0, float32(y), 0), geom3d.NoRot(), Vec{}).mass(1))
	}
	checkMass(t, row, MassData{Mass: 3, Center: geom3d.Pos{Y: 1}, Inertia: moments(2.5, 0.5, 2.5)}, 1e-12)
	if got := row.Add(plane(up).mass(1)).Add(grid(1, 1, level).mass(1)); got != row {
		t.Errorf("a plane and a mesh weigh something: %v", got)
	}
}

func TestMassIsTheSumOfItsParts(t *testing.T) {
	const samples = 50
	d := newDice(50)
	for _, s := range []specimen{capsule(vec(0.3, 0.4, 0), 0.4), box(0.3, 0.7, 0.5), d.rock(12, 0.9), prism(5, 0.5, 0.7)} {
		s = s.placed(d.vec(1), d.rotation(), Vec{})
		var want MassData
		for i := range samples * samples * samples {
			cell := vec(float32(i%samples), float32(i/samples%samples), float32(i/samples/samples))
			if p := s.Centroid.AddScaled(cell, 2.0/samples).Sub(vec(1, 1, 1)); s.Contains(p) {
				want = want.Add(MassData{Mass: 16.0 / (samples * samples * samples), Center: geom3d.Pos{}.Add(p)})
			}
		}
		checkMass(t, s.mass(2), want, 0.02)
	}
}
