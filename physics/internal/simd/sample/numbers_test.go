package sample

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/internal/simd/sample/layout"
)

type (
	float  interface{ float32 | float64 }
	number interface{ int32 | float }
)

// eachVersion runs a test on each version of the kernels.
func eachVersion(t *testing.T, test func(t *testing.T, kernels *Set)) {
	for name, kernels := range Versions() {
		t.Run(name, func(t *testing.T) { test(t, kernels) })
	}
}

// floats returns special numbers of both sizes and both signs, and some ordinary ones. Their count
// is odd, so that each comes to every lane when they are paired.
func floats[T float]() []T {
	magnitudes := []float64{
		0, 1, 2, 0.1, layout.Bound, math.Inf(1),
		math.SmallestNonzeroFloat32, 0x1p-126 - 0x1p-149, 0x1p-126, math.MaxFloat32,
		math.SmallestNonzeroFloat64, 0x1p-1022, math.MaxFloat64,
		1 + 0x1p-23, 1 + 0x1p-52,
		1 + 0x1p-24, 1 + 3*0x1p-24, 0x1p-150, 0x1p128 - 0x1p103, // each lies halfway between two float32
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range 12 {
		magnitudes = append(magnitudes, math.Exp(3*r.NormFloat64()))
	}
	all := []T{T(math.NaN())}
	for _, x := range magnitudes {
		all = append(all, T(x), -T(x))
	}
	return all
}

// integers has the ends of the range, and numbers that a float32 cannot hold. Their count is odd too.
var integers = []int32{0, 1, -1, 2, 3, 4, -4, 1<<24 + 1, 1<<24 + 3, -1<<24 - 1, math.MaxInt32, math.MinInt32, math.MinInt32 + 1}

// isSame reports whether two numbers have the same bits. Processors differ in the bits of a NaN, so
// any two of those count as the same.
func isSame[T number](a, b T) bool {
	x, y := float64(a), float64(b)
	return math.Float64bits(x) == math.Float64bits(y) || math.IsNaN(x) && math.IsNaN(y)
}

// expect fails the test unless an operation on some inputs gave the bits that it should.
func expect[T number](t *testing.T, operation string, got, want T, inputs ...any) {
	t.Helper()
	if !isSame(got, want) {
		t.Fatalf("%s of %v is %v, want %v", operation, inputs, got, want)
	}
}

// expectBit is [expect] for a condition that was stored as a lane's bit.
func expectBit(t *testing.T, operation string, bits uint8, lane int, want bool, inputs ...any) {
	t.Helper()
	if got := bits>>lane&1 == 1; got != want {
		t.Fatalf("%s of %v is %v, want %v", operation, inputs, got, want)
	}
}

func pick[T number](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
