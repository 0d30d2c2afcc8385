package point

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

type rational [3]*big.Rat

func rationalOf(v Vec) rational {
	of := func(x float32) *big.Rat { return new(big.Rat).SetFloat64(float64(x)) }
	return rational{of(v.X), of(v.Y), of(v.Z)}
}

func offsetOf(from, to Vec) (offset rational) {
	a, b := rationalOf(from), rationalOf(to)
	for i := range offset {
		offset[i] = new(big.Rat).Sub(b[i], a[i])
	}
	return offset
}

// signOfTripleProduct returns the sign of a·(b×c).
func signOfTripleProduct(a, b, c rational) int {
	sum := new(big.Rat)
	for i := range a {
		j, k := (i+1)%3, (i+2)%3
		term := new(big.Rat).Mul(b[j], c[k])
		term.Sub(term, new(big.Rat).Mul(b[k], c[j]))
		sum.Add(sum, term.Mul(term, a[i]))
	}
	return sum.Sign()
}

// awkwardPoints returns points of very different sizes that are in the plane x = y, or one step of float32 off it.
func awkwardPoints(r *rand.Rand) (points [4]Vec) {
	number := func() float32 { return float32(math.Ldexp(float64(r.Int32N(1<<24)-1<<23), r.IntN(80)-70)) }
	for i := range points {
		x := number()
		points[i] = Vec{x, x, number()}
		if r.IntN(6) == 0 {
			points[i].Y = math.Nextafter32(x, 0)
		}
	}
	return points
}

func TestSidesAndWindingsAreExact(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var signs [3]int
	wrongIfRounded := 0
	for range 4000 {
		p := awkwardPoints(r)
		plane := PlaneThrough(p[0], p[1], p[2])
		want := signOfTripleProduct(offsetOf(p[0], p[3]), offsetOf(p[0], p[1]), offsetOf(p[0], p[2]))
		if got := plane.Side(p[3]); got != want {
			t.Fatalf("the side of %v is %d, want %d", p, got, want)
		}
		signs[want+1]++
		if rounded := plane.Normal().Dot(p[0].To(p[3])); rounded*float64(want) <= 0 && want != 0 {
			wrongIfRounded++
		}
		want = signOfTripleProduct(rationalOf(p[1]), offsetOf(p[0], p[3]), offsetOf(p[0], p[2]))
		if got := Winding(p[0], p[1], p[2], p[3]); got != want {
			t.Fatalf("the winding of %v is %d, want %d", p, got, want)
		}
	}
	if min(signs[0], signs[1], signs[2], wrongIfRounded) < 20 {
		t.Errorf("the cases are too easy: their signs are %v, and float64 gets %d wrong", signs, wrongIfRounded)
	}
}

func TestAnEdgeWindsCounterClockwiseAsSeenAlongTheLine(t *testing.T) {
	// One who looks down from +z sees x to the right and y up.
	if got := Winding(Vec{Z: 5}, Vec{Z: -1}, Vec{X: 1}, Vec{Y: 1}); got != 1 {
		t.Errorf("the winding is %d", got)
	}
}
