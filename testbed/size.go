package testbed

import (
	"image"
	"math"

	"github.com/retrace/retrace/testbed/app"
)

var (
	defaultSize = image.Pt(1280, 800)
	// desktopMargin is the points that a window's frame, a menu bar and a task bar take from the screen.
	desktopMargin = image.Pt(32, 112)
)

// monitor is a screen's size in points, and its pixels per point.
type monitor struct {
	size  image.Point
	scale float64
}

// smallestWindow returns the least size in points that the user may give the window. On a
// scaled screen that has no room for [app.MinSize], the panels are drawn at a smaller scale.
func (m monitor) smallestWindow() image.Point {
	points := func(pixels int) int { return int(math.Ceil(float64(pixels) / m.scale)) }
	unscaled := image.Pt(points(app.MinSize.X), points(app.MinSize.Y))
	fitting := smaller(app.MinSize, m.size.Sub(desktopMargin))
	return smaller(larger(fitting, unscaled), m.size)
}

// openingSize returns the remembered size, or the default for none, cut down to fit.
func (m monitor) openingSize(remembered image.Point) image.Point {
	if remembered.X <= 0 || remembered.Y <= 0 {
		remembered = defaultSize
	}
	return larger(smaller(remembered, m.size.Sub(desktopMargin)), m.smallestWindow())
}

func smaller(a, b image.Point) image.Point { return image.Pt(min(a.X, b.X), min(a.Y, b.Y)) }
func larger(a, b image.Point) image.Point  { return image.Pt(max(a.X, b.X), max(a.Y, b.Y)) }
