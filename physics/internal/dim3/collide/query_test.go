package collide

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

func TestClosestPointsAgreeWithBruteForce(t *testing.T) {
	eachPair(t, 20, 4500, func(d dice, a, b specimen, pose Transform) {
		if d.IntN(2) == 0 {
			a, b, pose = b, a, pose.Inverse()
		}
		modelA, modelB := a.model(at(0, 0, 0)), b.model(pose)
		want := float32(trueSeparation(modelA, modelB))
		hit, found := a.ClosestTo(b.Shape, pose, 100)
		along := float32(separationAlong(modelA, modelB, widen(hit.Normal)))
		if !found || !near(hit.Separation, want, 2e-4) || !near(along, want, 2e-3) || !near(hit.Normal.Len(), 1, 1e-4) || hit.Triangle != -1 {
			t.Errorf("%+v, and %v along its normal; want %v", hit, along, want)
		}
		onB := hit.Point.AddScaled(hit.Normal, hit.Separation)
		if want > 1e-4 && max(offSurface([]model{modelA}, hit.Point), offSurface([]model{modelB}, onB)) > 1e-4 {
			t.Errorf("%+v does not join the surfaces", hit)
		}
		if _, found := a.ClosestTo(b.Shape, pose, want-0.01); found {
			t.Errorf("found within less than %v", want)
		}
		checkSeparation(t, Separation(a.Shape, b.Shape, pose), want)
	})
}

// checkSeparation checks a result of [Separation] against the true one.
func checkSeparation(t *testing.T, got, want float32) {
	t.Helper()
	const rounding = 2e-4
	if got > 1 || got < min(want, MaxSlack)-rounding || got > want+rounding {
		t.Errorf("Separation is %v, at a separation of %v", got, want)
	}
}

func TestClosestTrianglesAgreeWithBruteForce(t *testing.T) {
	d := newDice(21)
	for _, a := range terrains(d) {
		pieces := a.pieces()
		for range 100 {
			b := d.convex()
			pose := Transform{d.vec(3).Mul(vec(1.5, 0.7, 1.5)), d.rotation()}
			hit, found := a.ClosestTo(b.Shape, pose, 1e9)
			want := leastSeparationFrom(pieces, b.model(pose), float64(hit.Separation)+0.1)
			named := float32(trueSeparation(pieces[hit.Triangle], b.model(pose)))
			if !found || !near(hit.Separation, want, 2e-4) || !near(named, want, 2e-4) {
				t.Fatalf("%+v at %v: %+v, want %v", b.geometry, pose, hit, want)
			}
			back, _ := b.ClosestTo(a.Shape, pose.Inverse(), 1e9)
			if !near(back.Separation, want, 2e-4) || want > 0 && offSurface(b.pieces(), back.Point) > 2e-4 {
				t.Fatalf("the other way around: %+v, want %v", back, want)
			}
			checkSeparation(t, Separation(a.Shape, b.Shape, pose), want)
			checkSeparation(t, Separation(b.Shape, a.Shape, pose.Inverse()), want)
		}
	}
}

func TestPointQueriesAgreeWithBruteForce(t *testing.T) {
	d := newDice(22)
	for range 2000 {
		s := d.convex()
		p := s.Centroid.Add(d.vec(0.7))
		want := leastSeparationFrom(s.pieces(), pointModel(widen(p), 0), 10)
		if hit, found := s.ClosestToPoint(p, 10); !found || !near(hit.Separation, want, 1e-4) || offSurface(s.pieces(), hit.Point) > 1e-4 {
			t.Fatalf("%+v and %v: %+v, want %v", s.geometry, p, hit, want)
		}
		if !near(want, 0, 1e-5) && s.Contains(p) != (want < 0) {
			t.Fatalf("%+v and %v, at a distance of %v", s.geometry, p, want)
		}
	}
	if ground := plane(up); !ground.Contains(vec(9, -9, 9)) || ground.Contains(up) || grid(2, 1, level).Contains(Vec{}) {
		t.Error("a plane is solid below, and a mesh has no inside")
	}
}

// firstReach returns the first of some even fractions at which a separation is below a target, or 2.
func firstReach(samples int, target float32, separation func(fraction float32) float32) float32 {
	for i := range samples + 1 {
		if fraction := float32(i) / float32(samples); separation(fraction) < target {
			return fraction
		}
	}
	return 2
}

func TestRaysAgreeWithBruteForce(t *testing.T) {
	d := newDice(23)
	hits := 0
	for i := range 1200 {
		s, origin, translation := d.convex(), d.vec(2), d.vec(3)
		if i%2 == 0 {
			translation = s.Centroid.Add(d.vec(0.3)).Sub(origin).Scale(d.between(0.5, 2))
		}
		if i%5 == 0 {
			s, origin, translation = d.aligned(), d.alignedPose().Position, unitAxes[d.IntN(3)].Scale(2)
		}
		pieces := s.pieces()
		distance := func(fraction float32) float32 {
			return leastSeparationFrom(pieces, pointModel(widen(origin.AddScaled(translation, fraction)), 0), 0.1)
		}
		inside := firstReach(40, -1e-4, distance)
		hit, found := s.RayCast(origin, translation)
		switch {
		case !found && inside <= 1 && distance(0) > 1e-5, found && inside == 0:
			t.Errorf("hit %v, and the ray is inside at %v", found, inside)
		case found:
			hits++
			outside := leastSeparationFrom(pieces, pointModel(widen(hit.Point.AddScaled(hit.Normal, 0.05)), 0), 1)
			if hit.Fraction > inside || !near(outside, 0.05, 1e-4) || !nearVec(hit.Point, origin.AddScaled(translation, hit.Fraction), 1e-4) {
				t.Errorf("%+v, and the ray is inside at %v", hit, inside)
			}
		}
		if t.Failed() {
			t.Fatalf("%+v, from %v by %v", s.geometry, origin, translation)
		}
	}
	if hits < 300 {
		t.Errorf("only %d rays hit", hits)
	}
}

func TestRaysDownGridLinesAllHit(t *testing.T) {
	for _, ground := range []specimen{grid(8, 0.5, hills), field(8, 0.5, hills)} {
		for i := range 17 * 17 {
			x, z := float32(i%17-8)/4, float32(i/17-8)/4
			hit, found := ground.RayCast(vec(x, 2, z), vec(0, -4, 0))
			if !found || !near(hit.Point.Y, hills(x, z), 0.02) || hit.Normal.Y < 0.9 || hit.Triangle < 0 {
				t.Fatalf("a %v at %v, %v: %+v", ground.Kind, x, z, hit)
			}
		}
	}
	if hit, found := plane(up).RayCast(vec(1, 2, 3), vec(8, -8, 0)); !found || hit.Point != vec(3, 0, 3) || hit.Normal != up {
		t.Errorf("a plane: %+v", hit)
	}
}

func TestShapeCastsAgreeWithBruteForce(t *testing.T) {
	const target = tuning.LinearSlop
	d := newDice(24)
	grounds := terrains(d)
	hits := 0
	for i := range 400 {
		a, b := d.convex(), d.convex()
		start := d.poseAtGap(a, b, d.between(0.1, 2))
		translation := a.Centroid.Sub(start.Apply(b.Centroid)).Add(d.vec(1.5))
		if i%4 == 0 {
			a = grounds[d.IntN(len(grounds))]
			start = d.poseAtGap(a, b, d.between(0.1, 1))
			translation = vec(d.between(-1, 1), -1, d.between(-1, 1))
		}
		pieces := a.pieces()
		separation := func(fraction float32) float32 {
			return leastSeparationFrom(pieces, b.model(start.moved(translation.Scale(fraction))), 0.05)
		}
		reached := firstReach(12, target-tolerance, separation)
		hit, found := a.ShapeCast(b.Shape, start, translation, target)
		if found {
			hits++
		}
		if found && (hit.Fraction > reached || !near(separation(hit.Fraction), target, 1.1*tolerance) || offSurface(pieces, hit.Point) > 1e-4) || !found && reached <= 1 {
			t.Fatalf("case %d: %v, %+v; it is near at %v", i, found, hit, reached)
		}
	}
	if hits < 150 {
		t.Errorf("only %d casts hit", hits)
	}
}

func TestACapsuleIsStoppedByAWallAtItsHead(t *testing.T) {
	wall := box(0.5, 0.9, 2).placed(vec(2.5, 2.1, 0), at(0, 0, 0).Rotation, Vec{})
	for _, a := range []specimen{wall, skinOf(wall)} {
		hit, found := a.ShapeCast(capsule(vec(0, 0.5, 0), 0.5).Shape, at(0, 1, 0), vec(4, 0, 0), 0)
		if !found || !near(hit.Fraction, 0.375, 2e-4) || !nearVec(hit.Normal, vec(-1, 0, 0), 1e-3) {
			t.Errorf("a %v: %+v", a.Kind, hit)
		}
	}
}

func TestACastThatStartsNearHitsOnlyIfItCloses(t *testing.T) {
	const target = tuning.LinearSlop
	for _, floor := range []specimen{box(9, 1, 9).placed(vec(0, -1, 0), at(0, 0, 0).Rotation, Vec{}), plane(up), grid(20, 0.5, level)} {
		for _, s := range sliders() {
			start := s.rest.moved(vec(0.1, target/2, 0.2))
			for _, away := range []Vec{vec(2, 0, 1), vec(1, 1, 0), {}} {
				if hit, found := floor.ShapeCast(s.Shape, start, away, target); found {
					t.Errorf("%s by %v over a %v: %+v", s.name, away, floor.Kind, hit)
				}
			}
			hit, found := floor.ShapeCast(s.Shape, start, vec(1, -0.1, 0), target)
			if !found || hit.Fraction != 0 || !nearVec(hit.Normal, up, 1e-3) {
				t.Errorf("%s into a %v: %v, %+v", s.name, floor.Kind, found, hit)
			}
		}
	}
}

func TestACastAtLevelGroundHitsItsFront(t *testing.T) {
	d := newDice(25)
	floor := grid(30, 0.3, level)
	for range 500 {
		b := d.convex()
		start := d.poseAtGap(floor, b, 0.5)
		hit, found := floor.ShapeCast(b.Shape, start, vec(d.between(-1, 1), -1, d.between(-1, 1)), tuning.LinearSlop)
		if !found || hit.Normal != up || !near(hit.Fraction, 0.495, 1e-4) {
			t.Fatalf("%+v from %+v: %+v", b.geometry, start, hit)
		}
	}
}

func TestALongCastIsPrecise(t *testing.T) {
	ball, cube := sphere(0.1), box(0.5, 0.5, 0.5)
	for _, reach := range []float32{1e3, 1e6, 1e9} {
		hit, found := cube.ShapeCast(ball.Shape, at(-reach/2, 0.55, 0), vec(reach, 0, 0), 0)
		if !found || !nearVec(hit.Point, vec(-0.5, 0.5, 0), 1e-3) || !near(hit.Normal.X, -float32(math.Sqrt(0.75)), 0.01) {
			t.Errorf("over %v m: %v, %+v", reach, found, hit)
		}
	}
}
