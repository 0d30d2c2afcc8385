package collide

import (
	"math"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// checkForm checks what the engine relies on in any result.
func checkForm(t *testing.T, r *Result) {
	t.Helper()
	if !(r.Slack >= 0 && r.Slack <= 1) || r.Count > 0 && r.Slack > MaxSlack || r.Separation != r.Separation {
		t.Errorf("slack %v and separation %v with %d manifolds", r.Slack, r.Separation, r.Count)
	}
	var features []uint32
	for _, m := range r.Manifolds[:r.Count] {
		if m.Count < 1 || !near(m.Normal.Len(), 1, 1e-5) {
			t.Errorf("%d points with the normal %v", m.Count, m.Normal)
		}
		for i, p := range m.Points {
			if i >= m.Count {
				if p != (Point{}) || m.Features[i] != 0 {
					t.Errorf("unused point %d is not zero", i)
				}
				continue
			}
			if !(p.Local.Len() <= 1e6 && near(p.Plane, 0, 1e6)) {
				t.Errorf("point %v is out of range", p)
			}
			if slices.Contains(features, m.Features[i]) {
				t.Errorf("two points are named %#x", m.Features[i])
			}
			features = append(features, m.Features[i])
		}
	}
}

// checkPoints checks that each point is on B's core, and that its plane passes through A's surface under it.
func checkPoints(t *testing.T, r *Result, pieces []model, b specimen, pose Transform, within float32) {
	t.Helper()
	core := b.model(pose)
	core.radius = 0
	deepest := float32(far)
	for _, m := range r.Manifolds[:r.Count] {
		for i := range m.Count {
			separation := m.separationAt(i, b, pose)
			deepest = min(deepest, separation)
			onB := pose.Apply(m.Points[i].Local)
			// A normal may be tilted a little from that of a point, which shifts it sideways.
			allowed := within + 0.11*(float32(math.Abs(float64(separation)))+b.Radius)
			if separation > 0 {
				allowed += tuning.SpeculativeDistance // Edges that are apart need not cross.
			}
			if off := offSurface([]model{core}, onB); off > allowed {
				t.Errorf("point %d is %v off B", i, off)
			}
			if off := offSurface(pieces, onB.AddScaled(m.Normal, -separation-b.Radius)); off > allowed {
				t.Errorf("point %d, at a separation of %v, is %v off A", i, separation, off)
			}
			if separation > tuning.SpeculativeDistance+MaxHeadroom+1e-5 {
				t.Errorf("point %d has a separation of %v", i, separation)
			}
		}
	}
	if r.Count > 0 && deepest > tuning.SpeculativeDistance+1e-5 {
		t.Errorf("no point touches: the deepest is at %v", deepest)
	}
	if r.Count > 0 && !near(deepest, r.Separation, 1e-5) {
		t.Errorf("the deepest point is at %v, and the result says %v", deepest, r.Separation)
	}
}

// checkAgainstOracle checks the result of two convex shapes. Its normal may be worse than the best by a margin.
func checkAgainstOracle(t *testing.T, r *Result, a, b specimen, pose Transform, margin float32) {
	t.Helper()
	checkForm(t, r)
	modelA, modelB := a.model(at(0, 0, 0)), b.model(pose)
	want := float32(trueSeparation(modelA, modelB))
	if r.Count == 0 {
		// Polytopes that only graze, or are nearest at a vertex and an edge, need not touch.
		mustTouch := float32(tuning.SpeculativeDistance - tolerance)
		if !b.isRound() {
			mustTouch = -GrazeDepth
		}
		if want < mustTouch || r.Separation > want+tolerance {
			t.Errorf("no points and a bound of %v, at a separation of %v", r.Separation, want)
		}
		return
	}

	if want > -0.1 {
		checkPoints(t, r, []model{modelA}, b, pose, tuning.LinearSlop)
	}
	along := float32(separationAlong(modelA, modelB, widen(r.Manifolds[0].Normal)))
	if b.isRound() || want < 0 {
		if !near(along, want, margin) || !near(r.Separation, along, 4*tolerance) {
			t.Errorf("separation %v, and %v along the normal; want %v", r.Separation, along, want)
		}
	} else if along < -margin || r.Separation < along-tolerance {
		t.Errorf("separation %v, and %v along the normal, for shapes %v apart", r.Separation, along, want)
	}
}

func TestManifoldsAgreeWithBruteForce(t *testing.T) {
	touching := 0
	eachPair(t, 1, 6000, func(_ dice, a, b specimen, pose Transform) {
		r := collide(a, b, pose, Vec{})
		checkAgainstOracle(t, r, a, b, pose, 3*tolerance)
		touching += r.Count
	})
	if touching < 3000 {
		t.Errorf("only %d pairs touched", touching)
	}
}

func TestLargeHullsAgreeWithBruteForce(t *testing.T) {
	d := newDice(2)
	shapes := []specimen{d.rock(64, 1), d.rock(32, 1), prism(32, 1, 0.3), prism(32, 0.9, 0.5)}
	for i := range 60 {
		a, b := shapes[d.IntN(4)], shapes[d.IntN(4)]
		pose := d.poseAtGap(a, b, d.between(-0.1, 0.01))
		if i%4 == 0 {
			a, b = shapes[2], shapes[3]
			pose = at(d.between(-0.3, 0.3), 0.799, 0).turned(up, d.between(0, 1))
		}
		checkAgainstOracle(t, collide(a, b, pose, Vec{}), a, b, pose, 3*tolerance)
	}
}

func TestCachedAxisFollowsAMovingPair(t *testing.T) {
	eachPair(t, 3, 450, func(d dice, a, b specimen, pose Transform) {
		var r Result
		velocity, axis := d.vec(0.01), d.direction()
		for range 10 {
			r.Collide(a.Shape, b.Shape, pose, r.Axis, Vec{})
			// A kept axis is the best of those near it, which is all that a shallow overlap needs.
			checkAgainstOracle(t, &r, a, b, pose, 3*tolerance+0.2*min(a.Inradius, b.Inradius))
			pose = pose.moved(velocity).turned(axis, 0.02)
		}
	})
}

func TestForgedAxesAreSafe(t *testing.T) {
	eachPair(t, 4, 1500, func(d dice, a, b specimen, pose Transform) {
		forged := d.Uint32()
		if d.IntN(4) > 0 {
			forged &= touchingBit | 0x30f0f
		}
		var r Result
		r.Collide(a.Shape, b.Shape, pose, forged, Vec{})
		checkAgainstOracle(t, &r, a, b, pose, 3*tolerance+0.2*min(a.Inradius, b.Inradius))
	})
}

func TestSlackOfAPairApartKeepsThemApart(t *testing.T) {
	eachPair(t, 5, 900, func(_ dice, a, b specimen, pose Transform) {
		r := collide(a, b, pose, Vec{})
		gap := float32(trueSeparation(a.model(at(0, 0, 0)), b.model(pose)))
		if r.Count == 0 && r.Slack > minSlack && r.Slack > gap+GrazeDepth+tolerance {
			t.Errorf("slack %v at a gap of %v", r.Slack, gap)
		}
	})
}

// cubes is a unit cube in each of its forms.
func cubes() map[string]specimen {
	return map[string]specimen{"box": box(0.5, 0.5, 0.5), "hull": boxHull(0.5, 0.5, 0.5)}
}

func TestStackedCubesKeepFourNamedPoints(t *testing.T) {
	d := newDice(6)
	for lowerName, lower := range cubes() {
		for upperName, upper := range cubes() {
			for _, rest := range []Transform{at(0, 0.999, 0), at(0.5, 0.999, 0), at(0.3, 0.999, -0.2), at(0, 0.999, 0).turned(up, 0.6)} {
				first := collide(lower, upper, rest, Vec{}).Manifolds[0]
				slices.Sort(first.Features[:])
				for range 100 {
					m := collide(lower, upper, rest.moved(d.vec(1e-4)).turned(d.direction(), 2e-5), Vec{}).Manifolds[0]
					slices.Sort(m.Features[:])
					if m.Count != 4 || m.Features != first.Features || !nearVec(m.Normal, up, 1e-4) {
						t.Fatalf("%s on %s at %v: %+v, and before %+v", upperName, lowerName, rest, m, first)
					}
				}
			}
		}
	}
}

func TestPointsKeepTheirNamesWhenTheReferenceFaceChanges(t *testing.T) {
	for name, cube := range cubes() {
		// Tipped one way, the upper cube's corner is on the lower's face. Tipped the other, the reverse.
		var names [2][MaxPoints]uint32
		for i, tip := range []float32{0.005, -0.005} {
			m := collide(cube, cube, at(0.5, 0.999, 0.4).turned(vec(1, 0, -1), tip), Vec{}).Manifolds[0]
			if isA := m.Normal == up; m.Count != 4 || isA != (i == 1) {
				t.Fatalf("%s tipped by %v: %+v", name, tip, m)
			}
			names[i] = m.Features
			slices.Sort(names[i][:])
		}
		if names[0] != names[1] {
			t.Errorf("%s: %x and %x", name, names[0], names[1])
		}
	}
}

// areaOf returns the area that four points span, in any order.
func areaOf(m *Manifold) (area float32) {
	for _, order := range [...][4]int{{0, 1, 2, 3}, {0, 2, 1, 3}, {0, 3, 1, 2}} {
		first := m.Points[order[0]].Local.Sub(m.Points[order[1]].Local)
		second := m.Points[order[2]].Local.Sub(m.Points[order[3]].Local)
		area = max(area, first.Cross(second).Len()/2)
	}
	return area
}

func TestAWideFaceKeepsItsDeepestPointAndItsArea(t *testing.T) {
	d := newDice(7)
	drum := prism(32, 1, 0.5)
	for _, ground := range []specimen{box(5, 0.5, 5).placed(vec(0, -0.5, 0), geom3d.NoRot(), Vec{}), plane(up), grid(20, 0.2, level)} {
		for range 30 {
			pose := at(0, 0.495, 0).turned(up, d.between(0, 7)).turned(d.direction(), 0.004)
			r := collide(ground, drum, pose, Vec{})
			lowest, _ := drum.model(pose).span(widen(up))
			// The largest square in the circle has an area of 2.
			if m := &r.Manifolds[0]; r.Count != 1 || m.Count != 4 || areaOf(m) < 1.8 || !near(r.Separation, float32(lowest), tolerance) {
				t.Fatalf("on a %v: area %v, lowest %v: %+v", ground.Kind, areaOf(m), lowest, r)
			}
		}
	}
}

func TestALyingCapsuleHasTwoPoints(t *testing.T) {
	lying := capsule(vec(1, 0, 0), 0.25)
	diagonal := float32(0.5 + 0.249*math.Sqrt2/2)
	for name, c := range map[string]struct {
		a    specimen
		pose Transform
		span float32
	}{
		"on a wide box":     {box(5, 0.5, 5), at(0, 0.749, 0), 2},
		"on a narrow hull":  {boxHull(0.5, 0.5, 0.5), at(0, 0.749, 0), 1},
		"over a ledge":      {box(0.5, 0.5, 0.5), at(1, 0.749, 0).turned(vec(0, 0, 1), -0.01), 0.5},
		"along an edge":     {box(0.5, 0.5, 0.5), at(0, diagonal, diagonal), 1},
		"on another":        {capsule(vec(1.5, 0, 0), 0.25), at(1, 0.499, 0), 1.5},
		"on a plane":        {plane(up), at(0, 0.249, 0), 2},
		"on many triangles": {grid(20, 0.3, level), at(0.1, 0.249, 0).turned(up, 0.4), 2},
	} {
		r := collide(c.a, lying, c.pose, Vec{})
		if m := &r.Manifolds[0]; r.Count != 1 || m.Count != 2 || !near(m.Points[0].Local.Sub(m.Points[1].Local).Len(), c.span, 0.01) {
			t.Errorf("%s: %+v", name, r)
		}
	}
}

func TestAPlaneTouchesTheLowestVertex(t *testing.T) {
	d := newDice(8)
	for range 500 {
		a, b := plane(up).placed(d.vec(1), d.rotation(), d.vec(1)), d.convex()
		pose := Transform{d.vec(1.5), d.rotation()}
		normal := a.geometry.Extent
		want := float32(separationAlong(pointModel(widen(a.geometry.Offset.Sub(a.center)), 0), b.model(pose), widen(normal)))
		r := collide(a, b, pose, Vec{})
		checkForm(t, r)
		if (r.Count > 0) != (want < tuning.SpeculativeDistance) || !near(r.Separation, want, tolerance) {
			t.Fatalf("want a separation of %v: %+v", want, r)
		}
		for i := range r.Manifolds[0].Count {
			if m := &r.Manifolds[0]; !nearVec(m.Normal, normal, 1e-5) || !near(m.Points[i].Plane, normal.Dot(a.origin), 1e-5) {
				t.Fatalf("want the plane of %+v: %+v", a.geometry, m)
			}
		}
	}
}
