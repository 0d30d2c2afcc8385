package physics_test

import (
	"math"
	"regexp"
	"sync"

	"github.com/retrace/retrace/physics"
)

// span is the values that a number may have. The figures are written out, and not taken
// from the engine, so that a wrong tag or constant shows.
type span struct {
	lo, hi float64
	least  float64 // magnitude, where that is above 0
	// A value past a closed end has no meaning, and neither has one below 0 unless lo is.
	closedLo, closedHi bool
	usual              float64 // for where 0 will not do
}

func either(most float64) span { return span{lo: -most, hi: most} }
func upTo(most float64) span   { return span{hi: most} }

// A lower limit is tried under the highest upper one, and the reverse.
func lowerLimit(lo, hi float64) span { return span{lo: lo, hi: hi, closedHi: true, usual: lo} }
func upperLimit(lo, hi float64) span { return span{lo: lo, hi: hi, closedLo: true, usual: hi} }

var finiteSpan = either(math.Inf(1))

var spanPatterns = sync.OnceValue(func() (all []*regexp.Regexp) {
	for _, s := range spans {
		all = append(all, regexp.MustCompile(s.pattern))
	}
	return all
})

func spanOf(path string) (span, bool) {
	for i, pattern := range spanPatterns() {
		if pattern.MatchString(path) {
			return spans[i].span, true
		}
	}
	return span{}, false
}

// rounded returns the nearest finite value that a number can hold.
func (n number) rounded(x float64) float64 {
	if n.wide {
		return max(-math.MaxFloat64, min(x, math.MaxFloat64))
	}
	return float64(float32(max(-math.MaxFloat32, min(x, math.MaxFloat32))))
}

// next returns the value after x, upward for a direction of 1 and downward for −1.
func (n number) next(x float64, direction int) float64 {
	if n.wide {
		return math.Nextafter(x, math.Inf(direction))
	}
	return float64(math.Nextafter32(float32(x), float32(math.Inf(direction))))
}

// inward returns the value next to the end of a span, on the inside.
func (n number) inward(e edge) float64 {
	if e.outside > e.inside {
		return n.next(e.inside, -1)
	}
	return n.next(e.inside, 1)
}

// edge is the last value inside a span, and the first outside.
type edge struct{ inside, outside float64 }

func (s span) edges(n number) []edge {
	lo, hi := n.rounded(s.lo), n.rounded(s.hi)
	edges := []edge{{lo, n.next(lo, -1)}, {hi, n.next(hi, 1)}}
	if least := n.rounded(s.least); least > 0 {
		edges = append(edges, edge{least, n.next(least, -1)}, edge{-least, n.next(-least, 1)})
	}
	return edges
}

// refusal returns the kind of error that a value outside the span gets.
func (s span) refusal(x float64) error {
	if math.IsNaN(x) || math.IsInf(x, 0) || x < 0 && s.lo >= 0 || x < (s.lo+s.hi)/2 && s.closedLo || x > (s.lo+s.hi)/2 && s.closedHi {
		return physics.ErrInvalid
	}
	return physics.ErrLimit
}

// outside returns the values to be refused: the first, the farthest, and those not finite.
func (s span) outside(n number) []float64 {
	values := []float64{math.NaN(), math.Inf(1), math.Inf(-1)}
	for _, e := range s.edges(n) {
		if !math.IsInf(e.outside, 0) {
			values = append(values, e.outside, n.rounded(math.Copysign(math.Inf(1), e.outside)))
		}
	}
	return values
}
