// Package scan finds the samples that a convex polygon covers, a row at a time. The picture and the
// shadow maps both use it.
//
// Samples lie at whole coordinates. One on a left or a top edge is inside, and one on a right or a
// bottom edge is not, so polygons that share an edge neither overlap nor leave a gap.
package scan

import "github.com/retrace/retrace/render/render3d/internal/space"

// MaxRows is the height of the tallest window.
const MaxRows = 128

// Point is a corner of a polygon.
type Point struct{ X, Y float64 }

// Rect is the samples from Left up to Right, and from Top up to Bottom.
type Rect struct{ Left, Top, Right, Bottom int32 }

// Empty reports whether r has no samples.
func (r Rect) Empty() bool { return r.Left >= r.Right || r.Top >= r.Bottom }

// Intersect returns the samples that are in both rectangles.
func (r Rect) Intersect(s Rect) Rect {
	return Rect{max(r.Left, s.Left), max(r.Top, s.Top), min(r.Right, s.Right), min(r.Bottom, s.Bottom)}
}

// Within returns the samples of r that lie in the box from low up to high.
func (r Rect) Within(low, high Point) Rect {
	return Rect{
		Ceil(low.X, r.Left, r.Right), Ceil(low.Y, r.Top, r.Bottom),
		Ceil(high.X, r.Left, r.Right), Ceil(high.Y, r.Top, r.Bottom),
	}
}

// Ceil returns the first whole number at or after v, held to a range.
func Ceil(v float64, low, high int32) int32 {
	// A conversion rounds towards zero, so the distance from the high end is rounded down.
	return high - int32(space.Clamp(float64(high)-v, 0, float64(high-low)))
}

// Spans holds the rows of one polygon.
type Spans struct {
	// crossings holds, by row, where the rising and the falling edge cross it.
	crossings [MaxRows][2]int32
}

// Scan finds the spans of a polygon within a window, and returns its rows. The corners may go round
// either way.
func (s *Spans) Scan(corners []Point, window Rect) (top, bottom int32) {
	top, bottom = window.Bottom, window.Top
	right := float64(window.Right)
	width := float64(window.Right - window.Left)
	previous := corners[len(corners)-1]
	previousRow := Ceil(previous.Y, window.Top, window.Bottom)
	for _, corner := range corners {
		row := Ceil(corner.Y, window.Top, window.Bottom)
		// An edge is always walked downwards, so the two polygons that share it round alike.
		upper, lower := previous, corner
		first, end := previousRow, row
		side := 0
		if first > end {
			upper, lower = lower, upper
			first, end = end, first
			side = 1
		}
		previous = corner
		previousRow = row
		if first == end {
			continue
		}
		top = min(top, first)
		bottom = max(bottom, end)
		slope := (lower.X - upper.X) / (lower.Y - upper.Y)
		fromRight := right - upper.X - (float64(first)-upper.Y)*slope
		for y := first; y < end; y++ {
			s.crossings[y&(MaxRows-1)][side&1] = window.Right - int32(space.Clamp(fromRight, 0, width))
			fromRight -= slope
		}
	}
	return top, bottom
}

// Row returns the samples from left up to right that the polygon covers in one of its rows.
func (s *Spans) Row(y int32) (left, right int32) {
	pair := &s.crossings[y&(MaxRows-1)]
	return min(pair[0], pair[1]), max(pair[0], pair[1])
}
