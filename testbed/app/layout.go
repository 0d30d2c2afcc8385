package app

import (
	"image"
	"math"

	"github.com/retrace/retrace/physics"
)

// MinSize is the smallest window, in points, that the panels are made for.
var MinSize = image.Pt(1024, 640)

// Sizes in points.
const (
	toolbarHeight   = 42
	sidebarWidth    = 232
	transportHeight = 40
	rulerHeight     = 20
	barHeight       = 18
	laneHeight      = 14
	statusHeight    = 26
	gutterWidth     = 84 // left of the timeline, for the names of lanes
	margin          = 14
)

// Layout is where the panels are, in pixels. They tile the window.
type Layout struct {
	Scale                                                float64 // pixels per point
	Toolbar, Sidebar, World, Transport, Timeline, Status image.Rectangle
	// Track is the part of Timeline that maps to steps: the ruler, the bar that
	// stands for the run, and any lanes.
	Track image.Rectangle
}

// NewLayout docks the panels in a window of a size in pixels, on a display of a
// scale. With hidden panels the world fills it.
func NewLayout(size image.Point, scale float64, lanes, hidden bool) Layout {
	scale = max(scale, 1)
	// A large screen that claims a scale of 1 would get text too small to read.
	roomy := min(float64(size.X)/1520, float64(size.Y)/840)
	l := Layout{Scale: max(scale, math.Floor(roomy*4)/4), World: image.Rectangle{Max: size}}
	if hidden {
		return l
	}
	timeline := l.px(rulerHeight) + l.px(barHeight) + l.px(10)
	if lanes {
		timeline += l.px(4) + int(physics.PartCount)*l.px(laneHeight)
	}
	l.Toolbar = cutTop(&l.World, l.px(toolbarHeight))
	l.Status = cutBottom(&l.World, l.px(statusHeight))
	l.Timeline = cutBottom(&l.World, timeline)
	l.Transport = cutBottom(&l.World, l.px(transportHeight))
	l.Sidebar = cutLeft(&l.World, l.px(sidebarWidth))

	l.Track = l.Timeline
	cutLeft(&l.Track, l.px(gutterWidth))
	cutRight(&l.Track, l.px(margin+6))
	cutBottom(&l.Track, l.px(10))
	return l
}

// Lane returns the row of the timeline that shows a hash part.
func (l Layout) Lane(part physics.Part) image.Rectangle {
	r := l.Track
	cutTop(&r, l.px(rulerHeight)+l.px(barHeight)+l.px(4)+int(part)*l.px(laneHeight))
	return cutTop(&r, l.px(laneHeight))
}

func (l Layout) px(points float64) int { return int(points*l.Scale + 0.5) }

// Each of these takes a strip of at most n pixels from one side of r, and returns it.

func cutTop(r *image.Rectangle, n int) image.Rectangle {
	strip := *r
	r.Min.Y = min(r.Min.Y+n, r.Max.Y)
	strip.Max.Y = r.Min.Y
	return strip
}

func cutBottom(r *image.Rectangle, n int) image.Rectangle {
	kept := cutTop(r, max(r.Dy()-n, 0))
	strip := *r
	*r = kept
	return strip
}

func cutLeft(r *image.Rectangle, n int) image.Rectangle {
	strip := *r
	r.Min.X = min(r.Min.X+n, r.Max.X)
	strip.Max.X = r.Min.X
	return strip
}

func cutRight(r *image.Rectangle, n int) image.Rectangle {
	kept := cutLeft(r, max(r.Dx()-n, 0))
	strip := *r
	*r = kept
	return strip
}

// inset returns r less some pixels on each side.
func inset(r image.Rectangle, x, y int) image.Rectangle {
	cutLeft(&r, x)
	cutRight(&r, x)
	cutTop(&r, y)
	cutBottom(&r, y)
	return r
}
