package geom_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/geom"
)

func rectangle(left, bottom, right, top float32) []geom.Vec {
	return outlineOf(left, bottom, right, bottom, right, top, left, top)
}

// touchingHoles puts a hole in most squares of a grid from −6 to 6. Their corners are corners of the
// squares or middles of their sides, so they touch each other and the rim in every way.
func touchingHoles(rng *rand.Rand) (holes [][]geom.Vec) {
	around := outlineOf(0, 0, 1.5, 0, 3, 0, 3, 1.5, 3, 3, 1.5, 3, 0, 3, 0, 1.5)
	for square := range 16 {
		var hole []geom.Vec
		for _, p := range around {
			if rng.IntN(2) == 0 {
				hole = append(hole, p.Add(geom.Vec{X: float32(square%4*3 - 6), Y: float32(square/4*3 - 6)}))
			}
		}
		if area, _ := measure(hole); area > 0 && rng.IntN(4) > 0 {
			holes = append(holes, hole)
		}
	}
	return holes
}

// jagged returns a star whose corners are between two distances from its center. The first is toward +x.
func jagged(rng *rand.Rand, center geom.Vec, corners int, near, far float32) (points []geom.Vec) {
	for i := range corners {
		reach := geom.Vec{X: near + (far-near)*rng.Float32()}
		points = append(points, center.Add(geom.RotOf(2*math.Pi*float32(i)/float32(corners)).Apply(reach)))
	}
	return points
}

// disguise returns the same loop with points repeated and added in line, from any start, either way round.
func disguise(rng *rand.Rand, loop []geom.Vec) (points []geom.Vec) {
	start := rng.IntN(len(loop))
	for i := range loop {
		p := loop[(start+i)%len(loop)]
		points = append(points, p)
		switch rng.IntN(6) {
		case 0:
			points = append(points, p)
		case 1:
			points = append(points, p.Lerp(loop[(start+i+1)%len(loop)], 0.5))
		}
	}
	if rng.IntN(2) == 0 {
		slices.Reverse(points)
	}
	return points
}

// turnAll turns half of all figures by any angle, so that points which were in line are so only nearly.
func turnAll(rng *rand.Rand, loops ...[]geom.Vec) {
	turn := geom.RotOf(float32(rng.IntN(2)) * 7 * rng.Float32())
	for _, loop := range loops {
		for i, p := range loop {
			loop[i] = turn.Apply(p)
		}
	}
}

func TestSplitWithHolesTilesWhatIsBetweenThem(t *testing.T) {
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 0))
		margin := float32(rng.IntN(2))
		outline := rectangle(-6-margin, -6, 6, 6+margin)
		holes := touchingHoles(rng)
		if seed%3 == 0 {
			outline = jagged(rng, geom.Vec{}, 12+rng.IntN(20), 8, 14)
			holes = nil
			for n := range 1 + rng.IntN(9) {
				holes = append(holes, jagged(rng, geom.Vec{X: float32(n%3*3 - 3), Y: float32(n/3*3 - 3)}, 3+rng.IntN(9), 0.3, 1.45))
			}
		}
		outline = disguise(rng, outline)
		for i, hole := range holes {
			holes[i] = disguise(rng, hole)
		}
		turnAll(rng, append(holes, outline)...)
		given := slices.Concat(append(holes, outline)...)
		pieces, err := geom.SplitWithHoles(outline, holes...)
		if err != nil || !slices.Equal(given, slices.Concat(append(holes, outline)...)) {
			t.Fatalf("seed %d: the points have changed, or %v", seed, err)
		}
		checkTiling(t, pieces, outline, holes...)
	}
}

func TestSplitFollowsCutsToHoles(t *testing.T) {
	for seed := range uint64(150) {
		rng := rand.New(rand.NewPCG(seed, 1))
		outline := rectangle(-7, -7, 7, 7)
		path := slices.Clone(outline[:2])
		var holes [][]geom.Vec
		// Each row has a cut from the right side to a hole, and may have one from there to a second.
		for y := float32(-4); y <= 4; y += 4 {
			first := jagged(rng, geom.Vec{X: 3, Y: y}, 8, 0.4, 1.9)
			second := jagged(rng, geom.Vec{X: -3, Y: y}, 3+rng.IntN(6), 0.4, 1.9)
			if rng.IntN(2) == 0 {
				slices.Reverse(first[1:])
			}
			holes = append(holes, first)
			door := []geom.Vec{{X: 7, Y: y}}
			path = slices.Concat(path, door, first[:5])
			if rng.IntN(2) == 0 {
				holes = append(holes, second)
				path = slices.Concat(path, second, second[:1])
			}
			path = slices.Concat(path, first[4:], first[:1], door)
		}
		path = disguise(rng, append(path, outline[2:]...))
		turnAll(rng, append(holes, outline, path)...)
		pieces, err := geom.Split(path)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		checkTiling(t, pieces, outline, holes...)
	}
}

func TestAFrameIsFourPieces(t *testing.T) {
	fromLists, err := geom.SplitWithHoles(rectangle(0, 0, 3, 3), rectangle(1, 1, 2, 2))
	if len(fromLists) != 4 {
		t.Errorf("a list gives %d pieces and %v", len(fromLists), err)
	}
	fromCut, err := geom.Split(outlineOf(0, 0, 3, 0, 3, 3, 0, 3, 0, 0, 1, 1, 1, 2, 2, 2, 2, 1, 1, 1))
	if len(fromCut) != 4 {
		t.Errorf("a cut gives %d pieces and %v", len(fromCut), err)
	}
}

// Points of a small grid in any order are mostly bad input, and otherwise as degenerate as can be.
func TestSplitRefusesAScribbleOrTilesIt(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	scribble := func() (points []geom.Vec) {
		for range 3 + rng.IntN(2) {
			points = append(points, geom.Vec{X: float32(3*rng.IntN(5) - 6), Y: float32(3*rng.IntN(5) - 6)})
		}
		return points
	}
	tiled := 0
	for range 4000 {
		outline := rectangle(-6, -6, 6, 6)
		holes := [][]geom.Vec{scribble(), scribble()}
		pieces, err := geom.SplitWithHoles(outline, holes...)
		switch {
		case err == nil:
			tiled++
			checkTiling(t, pieces, outline, holes...)
		case !strings.Contains(err.Error(), "hole "):
			t.Fatalf("the holes %v give %v", holes, err)
		}
	}
	if tiled < 50 {
		t.Errorf("only %d were tiled", tiled)
	}
}

func TestSplitWithHolesSaysWhichIsWrong(t *testing.T) {
	good := rectangle(1, 1, 4, 4)
	for _, c := range []struct {
		hole []geom.Vec
		want string
	}{
		{nil, "hole 1 encloses no area"},
		{outlineOf(5, 5, 6, 6, 7, 7), "hole 1 encloses no area"},
		{outlineOf(5, 5, 6, float32(math.NaN())), "hole 1: point 1, {6 NaN}, is not finite"},
		{outlineOf(5, 5, 5, 5, 6, 6, 6, 5, 5, 6), "hole 1 crosses itself: the side of hole 1 from point 3 to point 4 crosses the side of hole 1 from point 0 to point 2"},
		{rectangle(8, 5, 11, 6), "hole 1 crosses the outline"},
		{rectangle(3, 3, 5, 5), "hole 1 crosses hole 0"},
		{rectangle(11, 5, 12, 6), "hole 1 is outside the outline"},
		{rectangle(10, 5, 12, 6), "hole 1 is outside the outline"},
		{rectangle(-1, -1, 11, 11), "hole 1 is outside the outline"},
		{rectangle(2, 2, 3, 3), "hole 1 overlaps hole 0"},
		{rectangle(3, 1, 5, 4), "hole 1 overlaps hole 0"},
		{good, "hole 1 overlaps hole 0"},
		{rectangle(4.0005, 2, 5, 3), "hole 1 nearly touches hole 0"},
	} {
		pieces, err := geom.SplitWithHoles(rectangle(0, 0, 10, 10), good, c.hole)
		if pieces != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v gives %v, want %q", c.hole, err, c.want)
		}
	}
	if _, err := geom.SplitWithHoles(good, good); err == nil || !strings.Contains(err.Error(), "leave no area") {
		t.Errorf("a hole that fills the outline gives %v", err)
	}
}
