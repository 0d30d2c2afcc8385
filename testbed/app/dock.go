package app

import (
	"image"
	"math"

	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/settings"
	"github.com/retrace/retrace/testbed/ui"
)

// dividerWidth is how wide, in points, the strip is by which an edge is dragged. It lies
// inside a panel, so that all of the world can be clicked.
const dividerWidth = 5

// dock lays the panels out in each frame, and lets the user drag their edges or hide them all.
type dock struct {
	prefs *preferences
	toast *panel.Toast

	hidden   bool
	contents Arrangement
	layout   Layout
	dividers struct{ sidebar, inspector, fields, plots, source ui.Divider }
}

// edge is a divider as it lies in one layout.
type edge struct {
	*ui.Divider
	strip image.Rectangle // empty if the layout has no such edge
	// move sets the edge some pixels to the right of where it is, or below.
	move  func(s *settings.Dividers, by int)
	reset func(s *settings.Dividers)
}

func (d *dock) toggleHidden() {
	d.hidden = !d.hidden
	if d.hidden {
		d.toast.SayUntil("Tab brings the panels back.", func() bool { return !d.hidden })
	}
}

// layOut docks the panels for some contents, with their edges where the user drags them.
func (d *dock) layOut(c *ui.Canvas, contents Arrangement) {
	d.contents = contents
	d.arrange(c.In)
	places := &d.prefs.Dividers
	for i, e := range d.edges() {
		by, action := e.Drag(c, e.strip)
		if by != 0 {
			e.move(places, by)
			// The layout may stop the edge short of the pointer. Remember where it stopped, or
			// the panel would grow as soon as there was room.
			d.arrange(c.In)
			d.edges()[i].move(places, 0)
		}
		if action == ui.DividerReset {
			e.reset(places)
		}
		if action == ui.DividerReset || action == ui.DividerReleased {
			d.prefs.save()
		}
	}
	d.arrange(c.In)
}

func (d *dock) arrange(in ui.Input) {
	d.contents.Hidden = d.hidden
	d.contents.Dividers = d.prefs.Dividers
	d.layout = NewLayout(in.Size, in.Scale, d.contents)
}

func (d *dock) edges() []edge {
	l := d.layout
	plots := d.contents.Plots
	width := l.px(dividerWidth)
	points := func(pixels int) int { return max(int(math.Round(float64(pixels)/l.Scale)), 1) }
	column := l.Inspector.Union(l.CallList)
	var abovePlots image.Rectangle
	if plots > 0 && !l.Plots.Empty() {
		abovePlots = ui.CutTop(new(l.Transport), width)
	}
	return []edge{{
		Divider: &d.dividers.sidebar,
		strip:   ui.CutRight(new(l.Sidebar), width),
		move:    func(s *settings.Dividers, by int) { s.SidebarWidth = points(l.Sidebar.Dx() + by) },
		reset:   func(s *settings.Dividers) { s.SidebarWidth = 0 },
	}, {
		Divider: &d.dividers.inspector,
		strip:   ui.CutLeft(new(column), width),
		move:    func(s *settings.Dividers, by int) { s.InspectorWidth = points(column.Dx() - by) },
		reset:   func(s *settings.Dividers) { s.InspectorWidth = 0 },
	}, {
		Divider: &d.dividers.fields,
		strip:   ui.CutTop(new(l.CallList), width),
		move: func(s *settings.Dividers, by int) {
			s.FieldsShare = min(float64(max(l.Inspector.Dy()+by, 1))/float64(column.Dy()), 1)
		},
		reset: func(s *settings.Dividers) { s.FieldsShare = 0 },
	}, {
		Divider: &d.dividers.plots,
		strip:   abovePlots,
		move:    func(s *settings.Dividers, by int) { s.PlotHeight = points((l.Plots.Dy() - by) / plots) },
		reset:   func(s *settings.Dividers) { s.PlotHeight = 0 },
	}, {
		Divider: &d.dividers.source,
		strip:   ui.CutTop(new(l.Source), width),
		move:    func(s *settings.Dividers, by int) { s.SourceHeight = points(l.Source.Dy() - by) },
		reset:   func(s *settings.Dividers) { s.SourceHeight = 0 },
	}}
}

func (d *dock) drawDividers(c *ui.Canvas) {
	for _, e := range d.edges() {
		if !e.strip.Empty() {
			e.Draw(c, e.strip)
		}
	}
}
