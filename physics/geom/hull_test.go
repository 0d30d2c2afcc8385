package geom

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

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
		"no area":    {{}, {1, 1}, {2, 2}},
		"enclose no": nil,
		"9 corners":  nonagon,
		"not finite": {{}, {1, 0}, {0, float32(math.Inf(1))}},
	} {
		if _, err := Hull(points); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("the error is %v, want %q", err, reason)
		}
	}
}
