package mesh

import (
	"math"

	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// path is a box, or a point, that moves in a straight line. It finds when it is in another box by the slab test.
type path struct {
	low, high point.Wide // the box at the start, padded
	inverse   point.Wide // of each component of the translation
	limit     float64    // the last fraction of the translation that is of interest
}

// span is the fractions of a path at which it enters and leaves a box. It misses if the first is the greater.
type span struct{ enter, leave float64 }

// candidate is a triangle whose box a path meets.
type candidate struct {
	index    int32
	vertices [3]Vec
	span     span
}

func newPath(box Box, translation Vec) path {
	low := box.Min.Wide()
	high := box.Max.Wide()
	// The padding is more than the test can lose to rounding, so a path that only touches a box still meets it.
	padding := point.Wide{X: paddingOf(low.X, high.X), Y: paddingOf(low.Y, high.Y), Z: paddingOf(low.Z, high.Z)}
	return path{
		low:     low.Sub(padding),
		high:    high.Add(padding),
		inverse: point.Wide{X: inverseOf(translation.X), Y: inverseOf(translation.Y), Z: inverseOf(translation.Z)},
		limit:   1,
	}
}

func paddingOf(low, high float64) float64 {
	return 1e-9 + float64(2e-15*max(math.Abs(low), math.Abs(high)))
}

// inverseOf returns 1/x. For 0 it returns a number that acts as infinity, and overflows with no float32.
func inverseOf(x float32) float64 {
	if x == 0 {
		return 1e200
	}
	return 1 / float64(x)
}

// span returns when the path is in a box. It enters no earlier than 0.
func (p *path) span(b *Box) span {
	s := span{enter: 0, leave: math.MaxFloat64}
	s = s.clip(float64(b.Min.X)-p.high.X, float64(b.Max.X)-p.low.X, p.inverse.X)
	s = s.clip(float64(b.Min.Y)-p.high.Y, float64(b.Max.Y)-p.low.Y, p.inverse.Y)
	return s.clip(float64(b.Min.Z)-p.high.Z, float64(b.Max.Z)-p.low.Z, p.inverse.Z)
}

// clip returns the part of a span in which the path has moved from low to high along one axis.
func (s span) clip(low, high, inverse float64) span {
	if inverse < 0 {
		low, high = high, low
	}
	if enter := low * inverse; enter > s.enter {
		s.enter = enter
	}
	if leave := high * inverse; leave < s.leave {
		s.leave = leave
	}
	return s
}

// meets reports whether a span has a part that is still of interest.
func (p *path) meets(s span) bool { return s.enter <= s.leave && s.enter <= p.limit }

// shorten lowers the limit. It keeps all that would round to the fraction, so that ties are still found.
func (p *path) shorten(fraction float32) {
	switch {
	case fraction < 0:
		p.limit = -1
	case fraction < 1:
		p.limit = min(p.limit, float64(math.Nextafter32(fraction, 1)))
	}
}

// offer visits a triangle if the path meets its box.
func (p *path) offer(index int32, vertices *[3]Vec, visit func(candidate)) {
	box := boxAround(vertices)
	if s := p.span(&box); p.meets(s) {
		visit(candidate{index: index, vertices: *vertices, span: s})
	}
}
