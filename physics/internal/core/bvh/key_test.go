package bvh

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestKeysBracketTheirCoordinateAndKeepItsOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	special := []float64{0, math.SmallestNonzeroFloat64, math.SmallestNonzeroFloat32, 1, MaxCoordinate, math.MaxFloat64}
	random := func() float64 {
		x := math.Ldexp(r.Float64(), r.IntN(300)-160)
		if r.IntN(4) == 0 {
			x = special[r.IntN(len(special))]
		}
		return math.Copysign(x, r.NormFloat64())
	}
	for range 20000 {
		a, b := random(), random()
		below, above := float64(Coordinate(KeyBelow(a))), float64(Coordinate(KeyAbove(a)))
		if math.Abs(a) <= MaxCoordinate && (below > a || above < a) {
			t.Fatalf("%v is not between %v and %v", a, below, above)
		}
		if a <= b && KeyBelow(a) > KeyAbove(b) {
			t.Fatalf("the keys of %v and %v are out of order", a, b)
		}
		if a > b && KeyBelow(a)+RoundingMargin <= KeyAbove(b) {
			t.Fatalf("a side at %v seems sure to reach one at %v", b, a)
		}
	}
}
