package app

import (
	"image"
	"math"
	"math/bits"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/settings"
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
	findHeight      = 36
	bannerHeight    = 90
	sidebarWidth    = 236
	transportHeight = 36
	overviewHeight  = 9
	rulerHeight     = 19
	barHeight       = 16
	laneHeight      = 13
	statusHeight    = 24
	sourceHeight    = 140 // unless the window is tall
	gutterWidth     = 150 // left of the timeline, for the names of its rows
)

// The least room, in points, that a divider leaves to each panel.
const (
	leastSidebar   = 216
	leastInspector = 270
	leastWorld     = 240
	leastTimeline  = 640 // of its width
	leastColumn    = 170 // of the height of the world and the sidebar
	leastHalf      = 80  // of the fields, or of the calls
	leastPlot      = 30
	leastSource    = 100
)

// Arrangement is what the panels have to hold.
type Arrangement struct {
	Comparing            bool
	Lanes                physics.PartSet // the hash parts that have a lane
	Plots                int
	Players              int // whose inputs have a lane; there is always one
	Finding, ShowsSource bool
	Match                bool // netplay has the room of the inspector and the timeline
	Hidden               bool // the world fills the window
	settings.Dividers
}

// Layout is where the panels are, in pixels. They tile the window.
type Layout struct {
	Scale float64 // pixels per point

	Toolbar, Find, Banner, Sidebar, Welcome, World, Source, Inspector, CallList, Transport, Status image.Rectangle
	panel.TimelineRows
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
	l.Toolbar = ui.CutTop(&l.World, l.px(toolbarHeight))
	if r.Match {
		l.Transport = ui.CutBottom(&l.World, l.px(transportHeight))
		l.dockSidebar(r)
		return l
	}
	l.Status = ui.CutBottom(&l.World, l.px(statusHeight))
	if r.Finding {
		l.Find = ui.CutTop(&l.World, l.px(findHeight))
	}
	if r.Comparing {
		// The answer is in the fields and the calls, so their column runs down beside the timeline.
		l.Banner = ui.CutTop(&l.World, l.px(bannerHeight))
		l.dockInspector(r, leastTimeline)
		l.dockTimeline(r)
	} else {
		l.dockTimeline(r)
		l.dockInspector(r, leastSidebar+leastWorld)
	}
	l.dockSidebar(r)
	if r.ShowsSource {
		usual := min(max(l.World.Dy()*3/10, l.px(sourceHeight)), l.World.Dy()*9/20)
		l.Source = ui.CutBottom(&l.World, l.share(r.SourceHeight, usual, leastSource, l.World.Dy()*3/4))
	}
	return l
}

func (l *Layout) px(points int) int { return int(float64(points)*l.Scale + 0.5) }

// share returns the pixels for a panel: the size that the user chose, or else the usual one,
// held to a range. If there is no room for the least, the most wins.
func (l *Layout) share(chosenPoints, usualPixels, leastPoints, mostPixels int) int {
	wanted := usualPixels
	if chosenPoints > 0 {
		wanted = l.px(min(chosenPoints, MaxSide))
	}
	return min(max(wanted, l.px(leastPoints)), mostPixels)
}

func (l *Layout) dockSidebar(r Arrangement) {
	width := l.share(r.SidebarWidth, l.px(sidebarWidth), leastSidebar, l.World.Dx()-l.px(leastWorld))
	l.Sidebar = ui.CutLeft(&l.World, width)
}

// dockInspector leaves at least some points to the left of the inspector's column.
func (l *Layout) dockInspector(r Arrangement, leave int) {
	usual := min(max(l.World.Dx()/4, l.px(310)), l.px(420))
	l.CallList = ui.CutRight(&l.World, l.share(r.InspectorWidth, usual, leastInspector, l.World.Dx()-l.px(leave)))
	fields := min(r.FieldsShare, 1)
	switch {
	case fields > 0:
	case r.Comparing:
		fields = 0.5
	default:
		fields = 0.64
	}
	height := int(fields*float64(l.CallList.Dy()) + 0.5)
	l.Inspector = ui.CutTop(&l.CallList, l.share(0, height, leastHalf, l.CallList.Dy()-l.px(leastHalf)))
}

// dockTimeline docks the timeline, with the transport above it.
func (l *Layout) dockTimeline(r Arrangement) {
	const gap, foot = 2, 6
	lanes := 3 + bits.OnesCount8(uint8(r.Lanes))
	height := l.px(overviewHeight) + l.px(rulerHeight) + l.px(barHeight) + l.px(gap) + lanes*l.px(laneHeight) + l.px(foot)
	spare := l.World.Dy() - height - l.px(transportHeight) - l.px(leastColumn) - r.Plots*l.px(leastPlot)
	morePlayers := max(min(r.Players-1, spare/l.px(laneHeight), len(l.Inputs)-1), 0)
	height += morePlayers * l.px(laneHeight)
	if r.Plots > 0 {
		usual := min(l.Status.Max.Y/7/(r.Plots+1), l.px(60))
		room := l.World.Dy() - height - l.px(transportHeight) - l.px(leastColumn)
		height += r.Plots * l.share(r.PlotHeight, usual, leastPlot, max(room/r.Plots, l.px(leastPlot)))
	}
	l.Timeline = ui.CutBottom(&l.World, height)
	l.Transport = ui.CutBottom(&l.World, l.px(transportHeight))

	l.Track = l.Timeline
	ui.CutLeft(&l.Track, l.px(gutterWidth))
	ui.CutRight(&l.Track, l.px(24))
	ui.CutBottom(&l.Track, l.px(foot))
	if r.Plots > 0 {
		ui.CutRight(&l.Track, l.px(44)) // for their scales
	}
	rows := l.Track
	l.Overview = ui.CutTop(&rows, l.px(overviewHeight))
	l.Ruler = ui.CutTop(&rows, l.px(rulerHeight))
	l.Bar = ui.CutTop(&rows, l.px(barHeight))
	ui.CutTop(&rows, l.px(gap))
	l.Calls = ui.CutTop(&rows, l.px(laneHeight))
	l.Events = ui.CutTop(&rows, l.px(laneHeight))
	for i := range 1 + morePlayers {
		l.Inputs[i] = ui.CutTop(&rows, l.px(laneHeight))
	}
	for part := range physics.PartCount {
		if r.Lanes.Has(part) {
			l.Lanes[part] = ui.CutTop(&rows, l.px(laneHeight))
		}
	}
	l.Plots = rows
}

// dockWelcome takes a height from the top of the world, but leaves that a third of its room.
func (l *Layout) dockWelcome(height int) {
	l.Welcome = ui.CutTop(&l.World, min(height, l.World.Dy()*2/3))
}
