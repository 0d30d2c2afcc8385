package ui

import (
	"image"

	"github.com/retrace/retrace/render"
)

// CutTop takes a strip of at most n pixels from the top of r, and returns it.
func CutTop(r *image.Rectangle, n int) image.Rectangle {
	strip := *r
	r.Min.Y = min(r.Min.Y+max(n, 0), r.Max.Y)
	strip.Max.Y = r.Min.Y
	return strip
}

// CutBottom is like [CutTop], from the bottom.
func CutBottom(r *image.Rectangle, n int) image.Rectangle {
	kept := CutTop(r, r.Dy()-n)
	strip := *r
	*r = kept
	return strip
}

// CutLeft is like [CutTop], from the left.
func CutLeft(r *image.Rectangle, n int) image.Rectangle {
	strip := *r
	r.Min.X = min(r.Min.X+max(n, 0), r.Max.X)
	strip.Max.X = r.Min.X
	return strip
}

// CutRight is like [CutTop], from the right.
func CutRight(r *image.Rectangle, n int) image.Rectangle {
	kept := CutLeft(r, r.Dx()-n)
	strip := *r
	*r = kept
	return strip
}

// Inset returns r less some pixels on each side.
func Inset(r image.Rectangle, x, y int) image.Rectangle {
	CutLeft(&r, x)
	CutRight(&r, x)
	CutTop(&r, y)
	CutBottom(&r, y)
	return r
}

// Middle returns a rectangle of a size in the middle of r, and no larger than r.
func Middle(r image.Rectangle, width, height int) image.Rectangle {
	return Inset(r, (r.Dx()-width)/2, (r.Dy()-height)/2)
}

// Pt returns a pixel's corner as a point to draw at.
func Pt(x, y int) render.Point { return render.Point{X: float32(x), Y: float32(y)} }

// Center returns the middle of r.
func Center(r image.Rectangle) render.Point { return Pt((r.Min.X+r.Max.X)/2, (r.Min.Y+r.Max.Y)/2) }
