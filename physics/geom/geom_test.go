package geom

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestTrigonometryIsAccurateToAFloat32(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		angle := rapid.Float32Range(-1e8, 1e8).Draw(t, "angle")
		sin, cos := math.Sincos(float64(angle))
		if math.Abs(float64(Sin(angle))-sin) > 1e-7 || math.Abs(float64(Cos(angle))-cos) > 1e-7 {
			t.Fatalf("got %v and %v, want %v and %v", Sin(angle), Cos(angle), sin, cos)
		}
		x, y := rapid.Float32().Draw(t, "x"), rapid.Float32().Draw(t, "y")
		if want := math.Atan2(float64(y), float64(x)); y != 0 && math.Abs(float64(Atan2(y, x))-want) > 2e-7 {
			t.Fatalf("Atan2 is %v, want %v", Atan2(y, x), want)
		}
	})
}

func TestAFarOffsetIsHeldToRange(t *testing.T) {
	if got := (Pos{math.MaxFloat64, 1e7 + 0.25}).Sub(Pos{-math.MaxFloat64, 1e7}); got != (Vec{MaxOffset, 0.25}) {
		t.Errorf("got %v", got)
	}
}

func TestAHullIsConvexAndHoldsItsPoints(t *testing.T) {
	point := rapid.Custom(func(t *rapid.T) Vec {
		return Vec{float32(rapid.IntRange(-20, 20).Draw(t, "x")) / 4, float32(rapid.IntRange(-20, 20).Draw(t, "y")) / 4}
	})
	rapid.Check(t, func(t *rapid.T) {
		points := append(rapid.SliceOfN(point, 0, 5).Draw(t, "points"), Vec{}, Vec{Y: 1}, Vec{X: 1})
		hull, err := Hull(points)
		if err != nil {
			t.Fatal(err)
		}
		ring := hull.Vertices[:hull.Count]
		for i, a := range ring {
			b := ring[(i+1)%len(ring)]
			for _, p := range points {
				if Turn(a, b, p) < 0 || Turn(a, b, ring[(i+2)%len(ring)]) <= 0 {
					t.Fatalf("%v is outside %v, or a corner is flat", p, ring)
				}
			}
		}
	})
}

func TestHullSaysWhyItFails(t *testing.T) {
	var nonagon []Vec
	for i := range 9 {
		nonagon = append(nonagon, RotOf(float32(i)*0.69).Apply(Vec{X: 1}))
	}
	for reason, points := range map[string][]Vec{
		"no area": {{}, {1, 1}, {2, 2}}, "enclose no": nil, "9 corners": nonagon, "not finite": {{}, {1, 0}, {0, float32(math.Inf(1))}},
	} {
		if _, err := Hull(points); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("the error is %v, want %q", err, reason)
		}
	}
}
