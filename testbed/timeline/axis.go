// Package timeline maps steps to pixels, and draws rulers, lanes and plots along them.
package timeline

import (
	"fmt"
	"math"
	"sort"
)

// leastSpan is the fewest steps that the view can be zoomed to.
const leastSpan = 12

// Axis is the part of a run that the timeline shows. The zero value shows all of it.
type Axis struct {
	first, last uint64 // of the run
	left, width int    // pixels
	// In steps after first, so that a run at a huge step count loses no precision.
	from, span, whole float64
	zoomed            bool
}

// Fit lays the axis over a run and some pixels. When it shows the whole run, it spans
// at least some steps, so that a young live scene fills it from the left.
func (x *Axis) Fit(first, last, least uint64, left, width int) {
	x.first = first
	x.last = last
	x.left = left
	x.width = max(width, 1)
	x.whole = float64(max(last-first, least, 1))
	x.zoomed = x.zoomed && x.span < x.whole
	if !x.zoomed {
		x.span = x.whole
	}
	x.from = min(max(x.from, 0), x.whole-x.span)
}

// Zoomed reports whether some of the run is out of view.
func (x *Axis) Zoomed() bool { return x.zoomed }

// ShowAll zooms all the way out.
func (x *Axis) ShowAll() {
	x.from = 0
	x.span = x.whole
	x.zoomed = false
}

// Zoom magnifies by a factor, keeping the step at a pixel there.
func (x *Axis) Zoom(pixel float32, factor float64) {
	along := x.along(pixel)
	at := x.from + along*x.span
	x.span = min(max(x.span/factor, leastSpan), x.whole)
	x.zoomed = x.span < x.whole
	x.moveTo(at - along*x.span)
}

// Frame zooms to some steps, with as many again on each side.
func (x *Axis) Frame(first, last uint64) {
	x.span = min(max(3*float64(last-first), 2*leastSpan), x.whole)
	x.zoomed = x.span < x.whole
	x.moveTo((x.offset(first) + x.offset(last) - x.span) / 2)
}

// Pan moves the steps right by some pixels.
func (x *Axis) Pan(pixels float32) { x.moveTo(x.from - float64(pixels)/float64(x.width)*x.span) }

// Reveal pans, if it must, to bring a step into view.
func (x *Axis) Reveal(step uint64) {
	at := x.offset(step)
	switch {
	case at > x.from+x.span:
		x.moveTo(at - 0.25*x.span)
	case at < x.from:
		x.moveTo(at - 0.75*x.span)
	}
}

// Share returns where the view starts and ends, as fractions of the whole.
func (x *Axis) Share() (from, to float64) { return x.from / x.whole, (x.from + x.span) / x.whole }

// CenterAt moves the middle of the view to where a pixel lies in the whole.
func (x *Axis) CenterAt(pixel float32) { x.moveTo(x.along(pixel)*x.whole - x.span/2) }

func (x *Axis) moveTo(from float64) { x.from = min(max(from, 0), x.whole-x.span) }

func (x *Axis) along(pixel float32) float64 {
	return min(max((float64(pixel)-float64(x.left))/float64(x.width), 0), 1)
}

func (x *Axis) offset(step uint64) float64 {
	if step < x.first {
		return -float64(x.first - step)
	}
	return float64(step - x.first)
}

// Visible returns the first and last steps of the run that are in view.
func (x *Axis) Visible() (first, last uint64) {
	return min(x.first+uint64(math.Ceil(x.from)), x.last), min(x.first+uint64(x.from+x.span), x.last)
}

// Shows reports whether a step is in view.
func (x *Axis) Shows(step uint64) bool {
	at := x.offset(step)
	return at >= x.from && at <= x.from+x.span
}

// Pixel returns where a step lies, held to the view.
func (x *Axis) Pixel(step uint64) int {
	share := min(max((x.offset(step)-x.from)/x.span, 0), 1)
	return x.left + int(share*float64(x.width)+0.5)
}

// Step returns the step of the run that is nearest to a pixel.
func (x *Axis) Step(pixel float32) uint64 {
	return min(x.first+uint64(x.from+x.along(pixel)*x.span+0.5), x.last)
}

// Pick returns the step near a pixel at which a series has a value: the nearest, or with peaks the one whose
// value is the greatest of those that share the pixel.
func (x *Axis) Pick(s *Series, pixel float32, peaks bool) (picked uint64, found bool) {
	const reach = 8 // pixels, since a long run is plotted only at its keyframes
	pointed := x.Step(pixel)
	distance := func(step uint64) uint64 { return max(step, pointed) - min(step, pointed) }
	near := Span{x.Step(pixel - 1), x.Step(pixel + 1)}
	var best float64
	for step, last := x.Step(pixel-reach), x.Step(pixel+reach); step <= last; step++ {
		value, _ := s.At(step)
		if math.IsNaN(value) {
			continue
		}
		better := !found || distance(step) < distance(picked)
		if peaks && found && near.Holds(step) && near.Holds(picked) && value != best {
			better = value > best
		}
		if better {
			picked = step
			best = value
			found = true
		}
	}
	return picked, found
}

// tick returns the least of 1, 2, 5, 10, 20… steps that is some pixels long.
func (x *Axis) tick(pixels int) uint64 {
	least := x.span * float64(pixels) / float64(x.width)
	decade := math.Pow(10, math.Floor(math.Log10(max(least, 1))))
	for _, times := range []float64{1, 2, 5} {
		if decade*times >= least {
			return uint64(decade * times)
		}
	}
	return uint64(decade * 10)
}

// Span is the steps from First to Last, both included.
type Span struct{ First, Last uint64 }

// Holds reports whether a step is in the span.
func (s Span) Holds(step uint64) bool { return step >= s.First && step <= s.Last }

// String reads like "step 7" or "steps 7 to 9".
func (s Span) String() string {
	if s.First == s.Last {
		return fmt.Sprintf("step %d", s.First)
	}
	return fmt.Sprintf("steps %d to %d", s.First, s.Last)
}

// Spans is a set of steps, as spans in order.
type Spans []Span

// CutFrom takes out a step and all after it.
func (s *Spans) CutFrom(step uint64) {
	kept := sort.Search(len(*s), func(i int) bool { return (*s)[i].First >= step })
	*s = (*s)[:kept]
	if kept > 0 {
		last := &(*s)[kept-1]
		last.Last = min(last.Last, step-1)
	}
}

// Add puts in a step that comes after all the others.
func (s *Spans) Add(step uint64) {
	if n := len(*s) - 1; n >= 0 && (*s)[n].Last+1 == step {
		(*s)[n].Last = step
	} else {
		*s = append(*s, Span{step, step})
	}
}
