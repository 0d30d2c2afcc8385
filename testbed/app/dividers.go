package app

import (
	"image"
	"math"

	"github.com/retrace/retrace/testbed/settings"
	"github.com/retrace/retrace/testbed/ui"
)

// dividerWidth is how wide, in points, the strip is by which an edge is dragged. It lies
// inside a panel, so that all of the world can be clicked.
const dividerWidth = 5

// dividers is the edges of the panels that the user can drag.
type dividers struct{ sidebar, inspector, fields, plots ui.Divider }

// edge is a divider as it lies in one layout.
type edge struct {
	*ui.Divider
	strip image.Rectangle // empty if the layout has no such edge
	// move sets the edge some pixels to the right of where it is, or below.
	move  func(d *settings.Dividers, by int)
	reset func(d *settings.Dividers)
}

func (a *App) edges() []edge {
	l, plots := a.layout, a.arrangement().Plots
	width := l.px(dividerWidth)
	points := func(pixels int) int { return max(int(math.Round(float64(pixels)/l.Scale)), 1) }
	column := l.Inspector.Union(l.Tape)
	var abovePlots image.Rectangle
	if plots > 0 && !l.Plots.Empty() {
		abovePlots = ui.CutTop(new(l.Transport), width)
	}
	return []edge{{
		Divider: &a.dividers.sidebar,
		strip:   ui.CutRight(new(l.Sidebar), width),
		move:    func(d *settings.Dividers, by int) { d.SidebarWidth = points(l.Sidebar.Dx() + by) },
		reset:   func(d *settings.Dividers) { d.SidebarWidth = 0 },
	}, {
		Divider: &a.dividers.inspector,
		strip:   ui.CutLeft(new(column), width),
		move:    func(d *settings.Dividers, by int) { d.InspectorWidth = points(column.Dx() - by) },
		reset:   func(d *settings.Dividers) { d.InspectorWidth = 0 },
	}, {
		Divider: &a.dividers.fields,
		strip:   ui.CutTop(new(l.Tape), width),
		move: func(d *settings.Dividers, by int) {
			d.FieldsShare = min(float64(max(l.Inspector.Dy()+by, 1))/float64(column.Dy()), 1)
		},
		reset: func(d *settings.Dividers) { d.FieldsShare = 0 },
	}, {
		Divider: &a.dividers.plots,
		strip:   abovePlots,
		move:    func(d *settings.Dividers, by int) { d.PlotHeight = points((l.Plots.Dy() - by) / plots) },
		reset:   func(d *settings.Dividers) { d.PlotHeight = 0 },
	}}
}

// layOut docks the panels, with their edges where the user drags them.
func (a *App) layOut(c *ui.Canvas) {
	arrange := func() { a.layout = NewLayout(c.In.Size, c.In.Scale, a.arrangement()) }
	arrange()
	for i, e := range a.edges() {
		by, action := e.Drag(c, e.strip)
		if by != 0 {
			e.move(&a.Settings.Dividers, by)
			// The layout may stop the edge short of the pointer. Remember where it stopped, or
			// the panel would grow as soon as there was room.
			arrange()
			a.edges()[i].move(&a.Settings.Dividers, 0)
		}
		if action == ui.DividerReset {
			e.reset(&a.Settings.Dividers)
		}
		if action == ui.DividerReset || action == ui.DividerReleased {
			a.keepSettings()
		}
	}
	arrange()
	a.dockWelcome(c)
}

func (a *App) drawDividers(c *ui.Canvas) {
	for _, e := range a.edges() {
		if !e.strip.Empty() {
			e.Draw(c, e.strip)
		}
	}
}
