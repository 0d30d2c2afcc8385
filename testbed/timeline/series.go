package timeline

import "math"

// Series is a number over the steps of a run, known at some of them.
type Series struct {
	first  uint64
	values []float64 // by step from first
	known  []bool
}

// NewSeries returns an empty series for a run that starts at a step.
func NewSeries(first uint64) *Series { return &Series{first: first} }

// Set notes the value at a step. NaN says that there is none, as before an object is made.
func (s *Series) Set(step uint64, value float64) {
	if step < s.first {
		return
	}
	i := int(step - s.first)
	if more := i + 1 - len(s.values); more > 0 {
		s.values = append(s.values, make([]float64, more)...)
		s.known = append(s.known, make([]bool, more)...)
	}
	s.values[i] = value
	s.known[i] = true
}

// At returns the value at a step, and whether it has been set.
func (s *Series) At(step uint64) (value float64, known bool) {
	if i := step - s.first; i < uint64(len(s.known)) && s.known[i] {
		return s.values[i], true
	}
	return math.NaN(), false
}
