package kernel

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// Between equal numbers, every instruction set must choose the second. Go's min and max choose by
// the sign of a zero instead, and so do some processors' instructions.
func TestEveryKernelChoosesTheSecondOfTwoEqualNumbers(t *testing.T) {
	minusZero, tiny := math.Float32frombits(1<<31), math.Float32frombits(1)
	cases := [lanes.Width]struct{ a, b, lesser, greater float32 }{
		{0, minusZero, minusZero, minusZero},
		{minusZero, 0, 0, 0},
		{0, 0, 0, 0},
		{minusZero, minusZero, minusZero, minusZero},
		{1, 2, 1, 2},
		{2, -1, -1, 2},
		{tiny, minusZero, minusZero, tiny},
		{-tiny, 0, -tiny, 0},
	}
	for name, set := range map[string]*Set{"plain": &Plain, "fastest": Fastest()} {
		e := &lanes.Env{Samples: make([]lanes.Sample, 1)}
		s := &e.Samples[0]
		for lane, c := range cases {
			s.A[lane], s.B[lane] = c.a, c.b
		}
		set.CompareSamples(e, 0, 1)
		for lane, c := range cases {
			expect := func(operation string, got, want float32) {
				if math.Float32bits(got) != math.Float32bits(want) {
					t.Errorf("%s kernels: %s of %v and %v is %v, want %v", name, operation, c.a, c.b, got, want)
				}
			}
			expect("the lesser", s.Lesser[lane], c.lesser)
			expect("the greater", s.Greater[lane], c.greater)
			expect("the lesser in float64", s.WideLesser[lane], c.lesser)
			expect("the greater in float64", s.WideGreater[lane], c.greater)
			expect("the first if it is below", s.Chosen[lane], c.lesser)
		}
	}
}
