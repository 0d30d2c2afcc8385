package collide

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// eachSweep visits shapes that start apart, and the true separation at each fraction of their sweep.
func eachSweep(t *testing.T, seed uint64, count int, visit func(a, b specimen, sweep Sweep, separation func(float32) float32)) {
	d := newDice(seed)
	grounds := terrains(d)
	for i := range count {
		a, b := d.convex(), d.convex()
		sweep := Sweep{Start: d.poseAtGap(a, b, d.between(0.02, 1)), Turn: d.direction().Scale(d.between(0, 3))}
		sweep.Translation = a.Centroid.Sub(sweep.Start.Position).Add(d.vec(1.5)).Scale(d.between(0, 2))
		if i%4 == 0 {
			a = grounds[d.IntN(len(grounds))]
			sweep.Start = d.poseAtGap(a, b, d.between(0.02, 1))
			sweep.Translation = vec(d.between(-0.5, 0.5), d.between(-2, 0), d.between(-0.5, 0.5))
		}
		if i%5 == 0 {
			sweep.Turn = Vec{}
		}
		pieces := a.pieces()
		visit(a, b, sweep, func(fraction float32) float32 { return leastSeparationFrom(pieces, b.model(sweep.At(fraction)), 0.05) })
		if t.Failed() {
			t.Fatalf("case %d: %+v and %+v, %+v", i, a.geometry, b.geometry, sweep)
		}
	}
}

func TestTimesOfImpactAgreeWithBruteForce(t *testing.T) {
	impacts := 0
	eachSweep(t, 30, 500, func(a, b specimen, sweep Sweep, separation func(float32) float32) {
		fraction, normal := TimeOfImpact(a.Shape, b.Shape, sweep, 0)
		if deep := firstReach(16, -GrazeDepth-tolerance, func(share float32) float32 { return separation(share * fraction) }); deep <= 1 {
			t.Errorf("stopped at %v, but deep at %v of that", fraction, deep)
		}
		if touch, _ := TimeOfTouch(a.Shape, b.Shape, sweep); touch > fraction || touch < 1 && !near(separation(touch), 0, tuning.SpeculativeDistance/2) {
			t.Errorf("touches at %v, with a separation of %v, and stops at %v", touch, separation(touch), fraction)
		}
		if fraction == 1 {
			return
		}
		impacts++
		if got := separation(fraction); got > tuning.SpeculativeDistance/2 || !near(normal.Len(), 1, 1e-4) {
			t.Errorf("stopped at %v with a separation of %v and the normal %v", fraction, got, normal)
		}
		if a.Kind.IsConvex() && separationAlong(a.pieces()[0], b.model(sweep.At(fraction)), widen(normal)) < -1.1*tuning.LinearSlop {
			t.Errorf("the normal %v does not part them", normal)
		}
	})
	if impacts < 200 {
		t.Errorf("only %d impacts", impacts)
	}
}

func TestEntersAgreesWithBruteForce(t *testing.T) {
	eachSweep(t, 31, 200, func(a, b specimen, sweep Sweep, separation func(float32) float32) {
		enters := Enters(a.Shape, b.Shape, sweep)
		if !enters && firstReach(16, -GrazeDepth, separation) <= 1 || enters && firstReach(200, 0.01, separation) > 1 {
			t.Errorf("Enters is %v", enters)
		}
	})
}

func TestEntersWorksWhicheverShapeMoves(t *testing.T) {
	ball := sphere(0.1)
	for _, sensor := range []specimen{box(2, 0.05, 2), grid(4, 1, level), plane(up)} {
		for name, c := range map[string]struct {
			sweep Sweep
			want  bool
		}{
			"crossing":     {Sweep{Start: at(0.3, 1, 0), Translation: vec(0, -2, 0), Turn: vec(0, 0.5, 0.1)}, true},
			"falling back": {Sweep{Start: at(0.3, 1, 0), Translation: vec(0, -0.5, 0)}, false},
			"from inside":  {Sweep{Start: at(0.3, 0, 0), Translation: vec(0, -2, 0)}, false},
		} {
			mirrored := Sweep{Start: c.sweep.Start.Inverse(), Translation: c.sweep.Translation.Neg(), Turn: c.sweep.Turn}
			if Enters(sensor.Shape, ball.Shape, c.sweep) != c.want || Enters(ball.Shape, sensor.Shape, mirrored) != c.want {
				t.Errorf("a %v, %s: want %v", sensor.Kind, name, c.want)
			}
		}
	}
	// A flap swings through the ball, and ends clear of it.
	if swing := (Sweep{Start: at(-1, -1, 0), Turn: vec(0, 0, 2)}); !Enters(ball.Shape, grid(4, 1, level).Shape, swing) {
		t.Error("a turning mesh passes unseen")
	}
}

func TestNothingFastAndThinPassesAMesh(t *testing.T) {
	d := newDice(32)
	missiles := []specimen{sphere(0.005), box(0.5, 0.002, 0.5), boxHull(0.3, 0.001, 0.2), capsule(vec(0.5, 0, 0), 0.005), box(0.005, 0.005, 0.005)}
	for _, wall := range []specimen{grid(40, 0.5, level), field(2, 10, level), box(10, 0.001, 10), plane(up)} {
		for _, missile := range missiles {
			for i := range 60 {
				sweep := Sweep{Translation: d.vec(1).Sub(vec(0, 1.2, 0)).Unit().Scale(300.0 / 60), Turn: d.direction().Scale(d.between(0, math.Pi))}
				sweep.Start = Transform{vec(d.between(-1, 1), d.between(0.8, 1.5), d.between(-1, 1)), d.rotation()}
				if i%4 == 0 {
					// Straight at a vertex of the mesh.
					sweep.Start.Position, sweep.Translation = up, vec(0, -5, 0)
				}
				// It goes on pushing from wherever it is stopped, as if the solver did nothing.
				for step := range 4 {
					fraction, normal := TimeOfImpact(wall.Shape, missile.Shape, sweep, 0)
					sweep.Start = sweep.At(fraction)
					if sweep.Start.Position.Y <= 0 || fraction < 1 && step == 0 && normal.Y < 0.99 {
						t.Fatalf("%+v against a %v: at %v in step %d, with the normal %v", missile.geometry, wall.Kind, sweep.Start.Position, step, normal)
					}
					if fraction == 1 {
						break
					}
				}
			}
		}
	}
}

func TestAFastSliderIsNotStopped(t *testing.T) {
	floors := append(tiles(box(0.5, 0.5, 0.5), -0.5), tiles(skinOf(box(0.5, 0.5, 0.5)), -0.5)...)
	floors = append(floors, grid(40, 0.25, level), field(10, 1, level), plane(up))
	for _, s := range sliders() {
		for _, sunk := range []float32{-0.01, 0, 0.002, 0.03} {
			sweep := Sweep{Start: s.rest.moved(vec(-2, -sunk, -1.3)), Translation: vec(4, 0, 3), Turn: vec(0, 2, 0)}
			for _, floor := range floors {
				if fraction, _ := TimeOfImpact(floor.Shape, s.Shape, sweep, max(sunk, 0)); fraction < 1 && sunk < s.Inradius/2 {
					t.Fatalf("%s, %v deep in a %v, is stopped at %v", s.name, sunk, floor.Kind, fraction)
				}
			}
		}
	}
}

func TestARollingWheelIsNotStopped(t *testing.T) {
	wheel := prism(32, 0.3, 0.1)
	sweep := Sweep{Start: at(0, 0.299, 0).turned(vec(1, 0, 0), math.Pi/2), Translation: vec(0.9, 0, 0), Turn: vec(0, 0, -3)}
	for _, floor := range []specimen{grid(20, 0.25, level), plane(up)} {
		if fraction, _ := TimeOfImpact(floor.Shape, wheel.Shape, sweep, 0.001); fraction < 1 {
			t.Errorf("on a %v it is stopped at %v", floor.Kind, fraction)
		}
	}
}

func TestASweepFromBehindPassesAMesh(t *testing.T) {
	sweep := Sweep{Start: at(0, -1, 0), Translation: vec(0, 2, 0)}
	if fraction, _ := TimeOfImpact(grid(4, 1, level).Shape, sphere(0.2).Shape, sweep, 0); fraction != 1 {
		t.Errorf("stopped at %v", fraction)
	}
}

func TestASweepTurnsInTheStillFrame(t *testing.T) {
	sweep := Sweep{Transform{up, geom3d.AxisAngle(up, math.Pi/2)}, vec(2, 0, 0), vec(math.Pi, 0, 0)}
	if got := sweep.At(0.5).Apply(vec(1, 0, 0)); !nearVec(got, vec(1, 2, 0), 1e-6) {
		t.Errorf("got %v", got)
	}
}
