package physics_test

import (
	"math"
	"regexp"
	"sync"

	"github.com/retrace/retrace/physics"
)

// validRange is the values that a number may have. The figures are written out, and not taken
// from the engine, so that a wrong tag or constant shows.
type validRange struct {
	lo, hi       float64
	minMagnitude float64 // magnitude, where that is above 0
	// A value past a closed end has no meaning, and neither has one below 0 unless lo is.
	closedLo, closedHi bool
	sample             float64 // for where 0 will not do
}

func plusOrMinus(most float64) validRange { return validRange{lo: -most, hi: most} }
func upTo(most float64) validRange        { return validRange{hi: most} }

// A lower limit is tried under the highest upper one, and the reverse.
func lowerLimit(lo, hi float64) validRange {
	return validRange{lo: lo, hi: hi, closedHi: true, sample: lo}
}
func upperLimit(lo, hi float64) validRange {
	return validRange{lo: lo, hi: hi, closedLo: true, sample: hi}
}

var anyFinite = plusOrMinus(math.Inf(1))

var rangePatterns = sync.OnceValue(func() (all []*regexp.Regexp) {
	for _, s := range validRanges {
		all = append(all, regexp.MustCompile(s.pattern))
	}
	return all
})

func rangeOf(path string) (validRange, bool) {
	for i, pattern := range rangePatterns() {
		if pattern.MatchString(path) {
			return validRanges[i].validRange, true
		}
	}
	return validRange{}, false
}

// rounded returns the nearest finite value that a number can hold.
func (n floatArg) rounded(x float64) float64 {
	if n.isFloat64 {
		return max(-math.MaxFloat64, min(x, math.MaxFloat64))
	}
	return float64(float32(max(-math.MaxFloat32, min(x, math.MaxFloat32))))
}

// next returns the value after x, upward for a direction of 1 and downward for −1.
func (n floatArg) next(x float64, direction int) float64 {
	if n.isFloat64 {
		return math.Nextafter(x, math.Inf(direction))
	}
	return float64(math.Nextafter32(float32(x), float32(math.Inf(direction))))
}

// inward returns the value next to the end of a span, on the inside.
func (n floatArg) inward(e boundary) float64 {
	if e.outside > e.inside {
		return n.next(e.inside, -1)
	}
	return n.next(e.inside, 1)
}

// boundary is the last value inside a span, and the first outside.
type boundary struct{ inside, outside float64 }

func (s validRange) boundaries(n floatArg) []boundary {
	lo, hi := n.rounded(s.lo), n.rounded(s.hi)
	edges := []boundary{{lo, n.next(lo, -1)}, {hi, n.next(hi, 1)}}
	if least := n.rounded(s.minMagnitude); least > 0 {
		edges = append(edges, boundary{least, n.next(least, -1)}, boundary{-least, n.next(-least, 1)})
	}
	return edges
}

// refusal returns the kind of error that a value outside the span gets.
func (s validRange) refusal(x float64) error {
	if math.IsNaN(x) || math.IsInf(x, 0) || x < 0 && s.lo >= 0 || x < (s.lo+s.hi)/2 && s.closedLo || x > (s.lo+s.hi)/2 && s.closedHi {
		return physics.ErrInvalid
	}
	return physics.ErrLimit
}

// outside returns the values to be refused: the first, the farthest, and those not finite.
func (s validRange) outside(n floatArg) []float64 {
	values := []float64{math.NaN(), math.Inf(1), math.Inf(-1)}
	for _, e := range s.boundaries(n) {
		if !math.IsInf(e.outside, 0) {
			values = append(values, e.outside, n.rounded(math.Copysign(math.Inf(1), e.outside)))
		}
	}
	return values
}
