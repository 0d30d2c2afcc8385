package sample

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics/internal/simd"
	"github.com/retrace/retrace/physics/internal/simd/sample/layout"
)

// allPairs returns batches that have every pair of some numbers. Both numbers change from lane to
// lane, so that a result in the wrong lane shows. Lanes that are left over have zeros.
func allPairs[T number](numbers []T) []layout.Arithmetic[T] {
	count := len(numbers) * len(numbers)
	batches := make([]layout.Arithmetic[T], count/simd.Width+1)
	for i := range count {
		batch, lane := &batches[i/simd.Width], i%simd.Width
		batch.A[lane] = numbers[(i+i/len(numbers))%len(numbers)]
		batch.B[lane] = numbers[i%len(numbers)]
		batch.Flag[lane] = int32(i % 3 % 2)
	}
	return batches
}

func checkNumbers[T number](t *testing.T, batches []layout.Arithmetic[T]) {
	for _, s := range batches {
		for l := range simd.Width {
			a, b := s.A[l], s.B[l]
			expect(t, "Plus", s.Plus[l], a+b, a, b)
			expect(t, "Minus", s.Minus[l], a-b, a, b)
			expect(t, "AtMost", s.AtMost[l], pick(a < b, a, b), a, b)
			expect(t, "AtLeast", s.AtLeast[l], pick(a > b, a, b), a, b)
			expect(t, "Choose by Below", s.IfBelow[l], pick(a < b, a, b), a, b)
			expect(t, "Choose by an integer", s.IfFlagged[l], pick(s.Flag[l] == 1, a, b), a, b)
			expect(t, "Clamp", s.Clamped[l], pick(a > -layout.Bound, min(a, layout.Bound), -layout.Bound), a)
			expectBit(t, "Below", s.Below, l, a < b, a, b)
		}
	}
}

func checkFloats[T float](t *testing.T, batches []layout.Arithmetic[T]) {
	checkNumbers(t, batches)
	for _, s := range batches {
		for l := range simd.Width {
			a, b := s.A[l], s.B[l]
			expect(t, "Times", s.Times[l], a*b, a, b)
			expect(t, "Over", s.Over[l], a/b, a, b)
			expect(t, "Sqrt", s.Sqrt[l], T(math.Sqrt(float64(a))), a)
			expect(t, "Abs", s.Abs[l], pick(math.Signbit(float64(a)), -a, a), a)
			expect(t, "Negate", s.Negate[l], -a, a)
			expect(t, "Times and then Minus", s.SquareMinusB[l], T(a*a)-b, a, b)
			expect(t, "Negate", s.MinusZero[l], T(math.Copysign(0, -1)), "the constant 0")
		}
	}
}

func TestEachOperationGivesTheBitsThatItIsDefinedTo(t *testing.T) {
	eachVersion(t, func(t *testing.T, kernels *Set) {
		e := &layout.Env{Float32s: allPairs(floats[float32]()), Float64s: allPairs(floats[float64]()), Int32s: allPairs(integers)}
		kernels.ComputeFloat32s(e, 0, len(e.Float32s))
		kernels.ComputeFloat64s(e, 0, len(e.Float64s))
		kernels.ComputeInt32s(e, 0, len(e.Int32s))
		t.Run("float32", func(t *testing.T) { checkFloats(t, e.Float32s) })
		t.Run("float64", func(t *testing.T) { checkFloats(t, e.Float64s) })
		t.Run("int32", func(t *testing.T) { checkNumbers(t, e.Int32s) })
	})
}

func TestConversionsAndConditionsWorkAcrossTypes(t *testing.T) {
	singles, doubles := floats[float32](), floats[float64]()
	count := len(singles) * len(doubles)
	eachVersion(t, func(t *testing.T, kernels *Set) {
		e := &layout.Env{Scale: 0.3, Shift: -7, Mixtures: make([]layout.Mixture, count/simd.Width+1)}
		for i := range count {
			batch, lane := &e.Mixtures[i/simd.Width], i%simd.Width
			batch.Float[lane] = singles[i%len(singles)]
			batch.Double[lane] = doubles[(i+i/len(singles))%len(doubles)]
			batch.Integer[lane] = integers[i%len(integers)]
		}
		kernels.MixTypes(e, 0, len(e.Mixtures))
		for _, s := range e.Mixtures {
			for l := range simd.Width {
				f, d, n := s.Float[l], s.Double[l], s.Integer[l]
				expect(t, "Widen", s.Widened[l], float64(f), f)
				expect(t, "Narrow", s.Narrowed[l], float32(d), d)
				expect(t, "ToFloat", s.Converted[l], float32(n), n)
				expect(t, "Times a parameter", s.Scaled[l], f*e.Scale, f)
				expect(t, "Plus a parameter", s.Shifted[l], n+e.Shift, n)
				expect(t, "ReadOnlyIf", s.Marked[l], pick(f < 0, n|simd.ReadOnly, n), n, f)
				expect(t, "Choose by a float64", s.ChosenByDouble[l], pick(d < 0, f, e.Scale), d, f)
				floatIsNegative, doubleIsNegative := f < 0, d < 0
				expectBit(t, "And", s.And, l, floatIsNegative && doubleIsNegative, f, d)
				expectBit(t, "Or", s.Or, l, floatIsNegative || doubleIsNegative, f, d)
				expectBit(t, "Not", s.Not, l, !floatIsNegative, f)
				expectBit(t, "Not and then And", s.Unless, l, floatIsNegative && !doubleIsNegative, f, d)
				expectBit(t, "IsReadOnly", s.IsReadOnly, l, n < 0, n)
			}
		}
	})
}
