package physics_test

import (
	"math"
	"regexp"
	"sync"

	"github.com/retrace/retrace/physics"
)

// validRange is the values that a number may have. A value outside it gets ErrLimit, unless it
// has no meaning at all, and gets ErrInvalid.
type validRange struct {
	lo, hi       float64
	minMagnitude float64 // if it is above 0, the range has a hole around 0
	// A value past a closed end has no meaning. Nor has a negative one, unless lo is negative.
	closedLo, closedHi bool
	sample             float64 // a value to call with, where 0 will not do
}

func plusOrMinus(most float64) validRange { return validRange{lo: -most, hi: most} }
func upTo(most float64) validRange        { return validRange{hi: most} }

// lowerLimit and upperLimit are the ranges of a pair whose first may not be above its second.
// Each one's sample is at its far end, so that the other can be tried over its whole range.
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

// rangeOf looks up the path of a [floatArg] in validRanges.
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

// inward returns the value next to the end of a range, on the inside.
func (n floatArg) inward(e boundary) float64 {
	if e.outside > e.inside {
		return n.next(e.inside, -1)
	}
	return n.next(e.inside, 1)
}

// boundary is the last value inside a range, and the first outside.
type boundary struct{ inside, outside float64 }

func (r validRange) boundaries(n floatArg) []boundary {
	lo, hi := n.rounded(r.lo), n.rounded(r.hi)
	all := []boundary{{lo, n.next(lo, -1)}, {hi, n.next(hi, 1)}}
	if least := n.rounded(r.minMagnitude); least > 0 {
		all = append(all, boundary{least, n.next(least, -1)}, boundary{-least, n.next(-least, 1)})
	}
	return all
}

// refusal returns the kind of error that a value outside the range gets.
func (r validRange) refusal(x float64) error {
	middle := (r.lo + r.hi) / 2
	notFinite := math.IsNaN(x) || math.IsInf(x, 0)
	wrongSign := x < 0 && r.lo >= 0
	pastClosedEnd := x < middle && r.closedLo || x > middle && r.closedHi
	if notFinite || wrongSign || pastClosedEnd {
		return physics.ErrInvalid
	}
	return physics.ErrLimit
}

// outside returns the values to be refused: the first, the farthest, and those not finite.
func (r validRange) outside(n floatArg) []float64 {
	values := []float64{math.NaN(), math.Inf(1), math.Inf(-1)}
	for _, e := range r.boundaries(n) {
		if !math.IsInf(e.outside, 0) {
			values = append(values, e.outside, n.rounded(math.Copysign(math.Inf(1), e.outside)))
		}
	}
	return values
}
