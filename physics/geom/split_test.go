package geom_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func outlineOf(xy ...float32) (points []geom.Vec) {
	for p := range slices.Chunk(xy, 2) {
		points = append(points, geom.Vec{X: p[0], Y: p[1]})
	}
	return points
}

func measure(points []geom.Vec) (area, perimeter float64) {
	for i, a := range points {
		b := points[(i+1)%len(points)]
		area += geom.Turn(points[0], a, b) / 2
		perimeter += float64(b.Sub(a).Len())
	}
	return math.Abs(area), perimeter
}

// locate says whether p is inside an outline, and whether it is too near a side to tell.
func locate(points []geom.Vec, p geom.Vec) (inside, near bool) {
	for i, a := range points {
		b := points[(i+1)%len(points)]
		turn := geom.Turn(a, b, p)
		// A ray from p along +x crosses an odd number of sides if p is inside.
		spansY := (a.Y > p.Y) != (b.Y > p.Y)
		liesToTheRight := (turn > 0) == (b.Y > a.Y)
		if spansY && liesToTheRight {
			inside = !inside
		}
		near = near || math.Abs(turn) < geom.MinEdge*float64(b.Sub(a).Len())
	}
	return inside, near
}

// tangle draws points of a small grid, so that many are in line, and reverses
// stretches of their path until no two sides cross.
func tangle(t *rapid.T) []geom.Vec {
	var points []geom.Vec
	for _, n := range rapid.SliceOfNDistinct(rapid.IntRange(0, 399), 3, 24, rapid.ID).Draw(t, "cells") {
		points = append(points, geom.Vec{X: float32(n%20 - 10), Y: float32(n/20 - 10)})
	}
	for again := true; again; {
		again = false
		for i := range points {
			for j := i + 2; j < len(points); j++ {
				a := points[i]
				b := points[i+1]
				c := points[j]
				d := points[(j+1)%len(points)]
				if a.Sub(c).Len()+b.Sub(d).Len() < a.Sub(b).Len()+c.Sub(d).Len()-1e-4 {
					slices.Reverse(points[i+1 : j+1])
					again = true
				}
			}
		}
	}
	if area, _ := measure(points); area == 0 {
		t.Skip("the points are in line")
	}
	return points
}

func star(t *rapid.T) (points []geom.Vec) {
	radii := rapid.SliceOfN(rapid.Float32Range(1, 10), 3, 60).Draw(t, "radii")
	for i, r := range radii {
		points = append(points, geom.RotOf(2*math.Pi*float32(i)/float32(len(radii))).Apply(geom.Vec{X: r}))
	}
	return points
}

func skyline(t *rapid.T) []geom.Vec {
	heights := rapid.SliceOfN(rapid.IntRange(1, 5), 1, 16).Draw(t, "heights")
	points := outlineOf(float32(len(heights)-8), 0, -8, 0)
	for i, h := range heights {
		points = append(points, outlineOf(float32(i-8), float32(h), float32(i-7), float32(h))...)
	}
	return points
}

func TestSplitTilesAnOutlineWithShapes(t *testing.T) {
	for name, draw := range map[string]func(*rapid.T) []geom.Vec{"tangle": tangle, "star": star, "skyline": skyline} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			outline := draw(t)
			turn := geom.RotOf(rapid.Float32Range(0, 7).Draw(t, "angle"))
			for i, p := range outline {
				outline[i] = turn.Apply(p)
			}
			if rapid.Bool().Draw(t, "reversed") {
				slices.Reverse(outline)
			}
			given := slices.Clone(outline)
			pieces, err := geom.Split(outline)
			if err != nil || !slices.Equal(outline, given) {
				t.Fatalf("%v became %v, with %v", given, outline, err)
			}
			checkTiling(t, pieces, outline)
		}))
	}
}

// checkTiling checks that the engine takes each piece as convex, and that they cover the area once.
func checkTiling(t rapid.TB, pieces []geom.Polygon, outline []geom.Vec, holes ...[]geom.Vec) {
	w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 1, Shapes: len(pieces), Contacts: 1}})
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	body, _ := w.CreateBody(physics.BodyDef{})
	var sum float64
	for _, piece := range pieces {
		if _, err := w.CreateShape(body, piece, physics.ShapeDef{}); err != nil {
			t.Fatal(err)
		}
		area, _ := measure(piece.Vertices[:piece.Count])
		sum += area
	}
	want, perimeter := measure(outline)
	for _, hole := range holes {
		area, _ := measure(hole)
		want -= area
	}
	if math.Abs(sum-want) > 1e-4*perimeter {
		t.Fatalf("the pieces have an area of %v, want %v", sum, want)
	}
	for n := range 900 {
		p := geom.Vec{X: float32(n%30) - 14.63, Y: float32(n/30) - 14.29}
		inside, unsure := locate(outline, p)
		for _, hole := range holes {
			in, near := locate(hole, p)
			inside = inside && !in
			unsure = unsure || near
		}
		covers := 0
		for _, piece := range pieces {
			in, near := locate(piece.Vertices[:piece.Count], p)
			unsure = unsure || near
			if in {
				covers++
			}
		}
		if !unsure && (covers > 1 || inside != (covers == 1)) {
			t.Fatalf("%v is in %d pieces; inside the outline: %v", p, covers, inside)
		}
	}
}

func TestSplitMakesFewPieces(t *testing.T) {
	var disc []geom.Vec
	for i := range 32 {
		disc = append(disc, geom.RotOf(float32(i)*math.Pi/16).Apply(geom.Vec{X: 1}))
	}
	for name, c := range map[string]struct {
		outline []geom.Vec
		want    int
	}{
		"a closed square with a point on a side": {outlineOf(0, 0, 1, 0, 2, 0, 2, 2, 0, 2, 0, 0), 1},
		"an L":                                   {outlineOf(0, 0, 3, 0, 3, 1, 1, 1, 1, 3, 0, 3), 2},
		"a T":                                    {outlineOf(1, 0, 2, 0, 2, 2, 3, 2, 3, 3, 0, 3, 0, 2, 1, 2), 2},
		"a U":                                    {outlineOf(0, 0, 3, 0, 3, 3, 2, 3, 2, 1, 1, 1, 1, 3, 0, 3), 3},
		"a disc of 32 corners":                   {disc, 5},
	} {
		if pieces, err := geom.Split(c.outline); len(pieces) != c.want {
			t.Errorf("%s gives %d pieces and %v, want %d", name, len(pieces), err, c.want)
		}
	}
}

func TestSplitSaysWhatIsWrongWithAnOutline(t *testing.T) {
	for _, c := range []struct {
		outline []geom.Vec
		want    string
	}{
		{nil, "no area"},
		{outlineOf(0, 0, 1, 1, 3, 3, 2, 2), "no area"},
		{outlineOf(0, 0, 1e-4, 0, 0, 1e-4), "no area"},
		{outlineOf(0, 0, 1, 0, float32(math.NaN()), 1), "point 2, {NaN 1}, is not finite"},
		{outlineOf(0, float32(math.Inf(-1)), 1, 0, 0, 1), "point 0"},
		{outlineOf(0, 0, 1, 1, 1, 0, 0, 1), "crosses itself"},
		{outlineOf(0, 0, 4, 0, 4, 2, 2, 0.0005, 0, 2), "touches itself"},
		{outlineOf(0, 0, 2, 0, 2, 2, 2, 5, 2, 2, 0, 2), "touches itself"},
	} {
		if pieces, err := geom.Split(c.outline); pieces != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v gives %v, want %q", c.outline, err, c.want)
		}
	}
}
