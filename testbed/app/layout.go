package app

import (
	"image"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/testbed/ui"
)

// MinSize is the smallest window, in points, that the panels are made for.
var MinSize = image.Pt(1024, 640)

// MaxSide is the longest side, in points, that a window opens with.
const MaxSide = 8192

// Fits reports whether a window can open with a size.
func Fits(size image.Point) bool {
	return size.X >= MinSize.X && size.Y >= MinSize.Y && max(size.X, size.Y) <= MaxSide
}

// Sizes in points.
const (
	toolbarHeight   = 38
	bannerHeight    = 72
	sidebarWidth    = 236
	transportHeight = 36
	overviewHeight  = 7
	rulerHeight     = 19
	barHeight       = 16
	laneHeight      = 12
	statusHeight    = 24
	gutterWidth     = 150 // left of the timeline, for the names of its rows
)

// Arrangement is what the panels have to hold.
type Arrangement struct {
	Comparing bool
	Plots     int
	Match     bool    // netplay has the room of the inspector and the timeline
	Hidden    bool    // the world fills the window
	Split     float64 // the inspector's share of its column; 0 for the usual
}

func (a *App) arrangement() Arrangement {
	r := Arrangement{Comparing: a.session.Diff() != nil, Plots: len(a.plots.Pinned), Match: a.match != nil, Hidden: a.hidePanels, Split: a.inspector.split}
	if r.Comparing {
		r.Plots++
	}
	return r
}

// Layout is where the panels are, in pixels. They tile the window.
type Layout struct {
	Scale float64 // pixels per point

	Toolbar, Banner, Sidebar, World, Inspector, Tape, Transport, Timeline, Status image.Rectangle

	// Track is the part of Timeline that maps to steps. The rest are its rows.
	Track, Overview, Ruler, Bar, Calls, Events, Plots image.Rectangle
	Lanes                                             [physics.PartCount]image.Rectangle
}

// ScaleFor returns the pixels per point for a window of a size, on a display of a scale.
func ScaleFor(size image.Point, display float64) float64 {
	fit := func(room image.Point) float64 {
		return math.Floor(4*min(float64(size.X)/float64(room.X), float64(size.Y)/float64(room.Y))) / 4
	}
	// A large screen that claims a scale of 1 would get text too small to read, and a
	// small one that claims 2 would have no room for the panels.
	return max(min(display, fit(MinSize)), fit(image.Pt(1520, 840)), 1)
}

// NewLayout docks the panels in a window of a size in pixels, on a display of a scale.
func NewLayout(size image.Point, display float64, r Arrangement) Layout {
	l := Layout{Scale: ScaleFor(size, display), World: image.Rectangle{Max: size}}
	if r.Hidden {
		return l
	}
	px := (&ui.Context{Scale: l.Scale}).Px
	l.Toolbar = ui.CutTop(&l.World, px(toolbarHeight))
	if r.Match {
		l.Transport = ui.CutBottom(&l.World, px(transportHeight))
		l.Sidebar = ui.CutLeft(&l.World, px(sidebarWidth))
		return l
	}
	lanes := 0
	if r.Comparing {
		l.Banner, lanes = ui.CutTop(&l.World, px(bannerHeight)), int(physics.PartCount)
	}
	l.Status = ui.CutBottom(&l.World, px(statusHeight))

	plots := r.Plots * min(max(size.Y/7/(r.Plots+1), px(28)), px(60))
	l.Timeline = ui.CutBottom(&l.World, px(overviewHeight)+px(rulerHeight)+px(barHeight)+(2+lanes)*px(laneHeight)+plots+px(2)+px(6))
	l.Track = l.Timeline
	ui.CutLeft(&l.Track, px(gutterWidth))
	ui.CutRight(&l.Track, px(24))
	if ui.CutBottom(&l.Track, px(6)); r.Plots > 0 {
		ui.CutRight(&l.Track, px(44)) // for their scales
	}
	rows := l.Track
	l.Overview, l.Ruler, l.Bar = ui.CutTop(&rows, px(overviewHeight)), ui.CutTop(&rows, px(rulerHeight)), ui.CutTop(&rows, px(barHeight))
	ui.CutTop(&rows, px(2))
	l.Calls, l.Events = ui.CutTop(&rows, px(laneHeight)), ui.CutTop(&rows, px(laneHeight))
	for part := range lanes {
		l.Lanes[part] = ui.CutTop(&rows, px(laneHeight))
	}
	l.Plots = rows

	l.Transport = ui.CutBottom(&l.World, px(transportHeight))
	l.Sidebar = ui.CutLeft(&l.World, px(sidebarWidth))
	l.Tape = ui.CutRight(&l.World, min(max(size.X/4, px(310)), px(420)))
	if r.Split == 0 {
		r.Split = 0.64
	}
	l.Inspector = ui.CutTop(&l.Tape, int(r.Split*float64(l.Tape.Dy())))
	return l
}

// dock fills a panel, with a rule along one side, and returns the rest.
func dock(c *ui.Canvas, r image.Rectangle, side func(*image.Rectangle, int) image.Rectangle) image.Rectangle {
	c.Rect(side(&r, c.Px(1)), ui.Rule)
	c.Rect(r, ui.Panel)
	return r
}
