package app

import (
	"image"
	"image/color"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/sceneview"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// picture is a run's world with its overlays, for the window or for a file.
type picture struct {
	overlay.Painter
	track      *session.Track
	stage      *sceneview.Renderer
	shows      func(overlay string) bool
	footprints *overlay.Footprints // may be nil
	covered    image.Rectangle     // by a message

	ghost      *physics.World // drawn over it as outlines, or nil
	ghostBlend render.Blend
}

func (p *picture) view() sceneview.View {
	return sceneview.View{Scene: p.track.Art, Camera: p.Camera, Blend: p.Blend, Scale: float32(p.Scale), Covered: p.covered}
}

// paint starts a layer with the picture.
func (p *picture) paint(x *ui.Context) {
	p.Canvas = x.Layer(p.Camera.View)
	p.stage.Draw(&p.List, p.World, p.view())
	if p.ghost != nil {
		// Faint, so that the objects which differ can stand out from it.
		first := len(p.Vertices)
		p.List.World(p.ghost, p.Camera, render.Style{Blend: p.ghostBlend, Scale: float32(p.Scale), Ghost: true})
		for i := first; i < len(p.Vertices); i++ {
			p.Vertices[i].Color.A = uint8(int(p.Vertices[i].Color.A) / 4)
		}
	}
	p.Draw(p.shows)
	if p.footprints != nil && p.shows(overlay.Trails) {
		p.Trails(p.footprints)
	}
	if p.shows(overlay.Drawing) {
		figures, _ := p.track.Run.Figures(p.World.StepCount()) // the list of calls reports a step that cannot be read
		p.Figures(figures)
	}
	if p.shows(overlay.Labels) {
		p.Names(p.track.Run)
	}
}

// mark draws over where an object is.
func mark(p *overlay.Painter, place inspect.Place, fill, edge color.NRGBA, width float32) {
	for _, shape := range place.Shapes {
		p.Outline(shape, fill, edge, width)
	}
	for _, point := range place.Points {
		p.Ring(point, 4*width, edge)
	}
	if place.Box != nil {
		p.Frame(*place.Box, edge)
	}
}

func (a *App) drawWorlds() {
	a.aimCamera()
	a.findDiffs()
	a.paintWorlds(&a.ui)
	a.drawShots()
	a.drawRateChartCross()
}

func (a *App) paintWorlds(x *ui.Context) {
	s := a.session
	inWindow := x == &a.ui // An exported picture has neither messages nor the rate chart.
	first, second := a.panes()
	var pictures [2]picture
	for i, t := range s.Tracks() {
		p := &pictures[i]
		p.World, p.Blend = s.Shown(i)
		p.track = t
		p.stage = &a.view.stages[i]
		p.shows = a.Settings.Shows
		p.Camera = a.view.camera
		if inWindow {
			p.covered = a.toast.at
		}
	}
	pa, pb := &pictures[0], &pictures[1]
	pa.footprints = &a.past.Footprints
	if second.Empty() {
		pa.ghost = pb.World
		pa.ghostBlend = pb.Blend
	}
	pa.paint(x)
	pb.Canvas = pa.Canvas
	if !second.Empty() {
		pb.Camera.View = second
		if pb.World != nil {
			pb.paint(x)
		} else {
			pb.Canvas = x.Layer(second)
			pb.Rect(second, render.Background)
			pb.Centered(second, ui.Dim, "B does not have this step")
		}
	}
	if pb.World != nil {
		a.markDiffs(&pb.Painter)
		if !second.Empty() {
			a.markDiffs(&pa.Painter)
			a.markSelection(pb)
		}
	}
	a.markSelection(pa)

	top := x.Layer(a.layout.World)
	if second.Empty() {
		view := pa.view()
		if inWindow && !a.Settings.HideRateChart {
			view.Rate = a.rateName()
		}
		pa.stage.DrawStatus(&top.List, pa.World, view)
		return
	}
	top.Rect(image.Rect(second.Min.X-top.Px(1), second.Min.Y, second.Min.X+top.Px(1), second.Max.Y), ui.Rule)
	for i, pane := range []image.Rectangle{first, second} {
		row := ui.CutTop(new(pane.Inset(top.Px(8))), top.Px(24))
		row = ui.CutLeft(&row, top.Width(ui.Data, s.Tracks()[i].Name)+top.Px(36))
		top.Card(row, ui.Rule)
		drawTrackName(top, ui.Inset(row, top.Px(8), 0), i, s.Tracks()[i].Name)
	}
}

func (a *App) markSelection(p *picture) {
	place := inspect.Locate(p.World, a.selected)
	if box, ok := place.Bounds(p.World); ok {
		mark(&p.Painter, place, ui.Fade(ui.Ink, 30), ui.Ink, 2)
		// The caption would overprint that of a labelled body, or of a tool that waits.
		labelled := a.selected.Kind == "body" && p.shows(overlay.Labels) && p.track.Run.Label(p.World, a.selected) != ""
		if a.session.Paused() && !labelled && len(a.session.Shots()) == 0 {
			p.Canvas = p.Layer(p.Camera.View)
			p.Caption(box, a.selected.String(), ui.Ink)
		}
	}
}

// drawTrackName writes a run's letter in its color, and a text after it.
func drawTrackName(c *ui.Canvas, row image.Rectangle, track int, text string) {
	letter := ui.Strong.In([]color.NRGBA{ui.Accent, ui.Differs}[track])
	c.Label(ui.CutLeft(&row, c.Px(17)), letter, "AB"[track:track+1])
	c.Label(row, ui.Data, text)
}
