package app

import (
	"fmt"
	"image"
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
	"github.com/retrace/retrace/testbed/view"
)

// worldPane is the middle of the window. It decides what the viewport shows there and what
// a press means, which is the same for every engine.
type worldPane struct {
	work       *workspace
	ui         *ui.Context
	layout     *Layout
	prefs      *preferences
	toast      *panel.Toast
	sideBySide func() bool

	drag drag
}

// drag is what the left button and the gamepads are doing in the world.
type drag struct {
	pressedAt render.Point
	holding   bool
	orbiting  bool        // the press turns the camera
	clicking  bool        // and has not moved yet, so its release will select
	repeated  bool        // the press is where the one before was
	grabbed   bool        // the session has been told of this press
	pad       kit.Buttons // in the frame before
}

// panes returns where run A is drawn, and where run B is if that is beside it.
func (p *worldPane) panes() (first, second image.Rectangle) {
	first = p.layout.World
	if p.work.session.Diff() != nil && p.sideBySide() {
		second = ui.CutRight(&first, first.Dx()/2)
	}
	return first, second
}

// Following implements [panel.Follower].
func (p *worldPane) Following() bool { return p.work.viewport.Followed() != inspect.Object{} }

// ToggleFollowing keeps the camera on the selection, or lets go of it.
func (p *worldPane) ToggleFollowing() {
	work := p.work
	switch {
	case p.Following():
		work.viewport.Unfollow()
	case work.selection.Empty():
		work.askForSelection()
	default:
		placed := work.viewport.Follow(work.subject(0), work.selection.Object)
		if !placed {
			p.toast.Say(fmt.Sprintf("The camera cannot follow %s, which has no place at this step.", work.selection.Object))
		}
	}
}

// aim places the camera. Once the playhead has arrived, it shows a selection that asks for that.
func (p *worldPane) aim() {
	work := p.work
	// A camera that followed a body which the pointer pulls would chase it for ever.
	if p.drag.holding && p.drag.grabbed {
		work.viewport.Unfollow()
	}
	first, _ := p.panes()
	seeking := work.session.Seeking()
	work.viewport.Aim(work.subject(0), first, seeking)
	if work.selection.Revealing() != inspect.NoReveal && !seeking {
		p.revealSelection()
	}
}

func (p *worldPane) revealSelection() {
	work := p.work
	how := view.InView
	if work.selection.Revealing() == inspect.RevealCloseUp {
		how = view.CloseUp
	}
	work.selection.Reveal(inspect.NoReveal)
	inA := work.viewport.Reveal(p.ui, work.subject(0), work.selection.Object, how)
	if b := work.subject(1); !inA && b.World != nil {
		work.viewport.Reveal(p.ui, b, work.selection.Object, how)
	}
}

// input moves the camera and selects, and returns what is left for the scene. A press on
// a panel never reaches the world, but a drag that began in the world may leave it.
func (p *worldPane) input(pad kit.Buttons, overPanel bool) session.Controls {
	p.aim()
	in := p.ui.In
	s := p.work.session
	d := &p.drag
	covered := overPanel || in.Over(p.toast.Area()) || in.Over(p.rateChartCross())
	pointer := view.Pointer{At: in.Pointer, Over: in.Over(p.layout.World) && !covered}
	first, second := p.panes()
	if in.Over(second) {
		pointer.At.X -= float32(second.Min.X - first.Min.X)
	}
	pointer.Pressed = pointer.Over && in.Left.Pressed
	d.holding = (d.holding || pointer.Pressed) && in.Left.Held
	pointer.Holding = d.holding
	pointer.MayDrag = s.Scene() != nil && !s.Paused()

	c := p.work.viewport.Input(p.ui, p.work.subject(0), pointer)
	p.click(pointer, in.Over(second))
	// In the past a grab branches the run, so a click that only selects is not one.
	playingLive := s.AtHead() && !s.Paused()
	c.Grab = d.holding && !d.orbiting && !d.grabbed && (playingLive || p.leftLastPress())
	if c.Grab {
		d.grabbed = true
		p.explainGrab(c)
	}
	c.Holding = d.holding
	c.Held = sceneButtons(p.ui, in.Held) | pad
	c.Pressed = sceneButtons(p.ui, in.Pressed) | pad&^d.pad
	d.pad = pad
	return c
}

// click selects at a press. One that may turn the camera selects at its release instead, and only if it has not.
func (p *worldPane) click(pointer view.Pointer, inPaneOfB bool) {
	d := &p.drag
	d.orbiting = p.work.viewport.Orbiting()
	if pointer.Pressed {
		d.repeated = !p.leftLastPress()
		d.pressedAt = p.ui.In.Pointer
		d.grabbed = false
		d.clicking = true
	}
	d.clicking = d.clicking && !p.leftLastPress()
	if d.clicking && !d.orbiting {
		d.clicking = false
		p.selectAt(pointer.At, inPaneOfB)
	}
}

// sceneButtons returns the buttons that some keys stand for, unless a shortcut or a field has the keys.
func sceneButtons(x *ui.Context, keys []ui.Key) (buttons kit.Buttons) {
	if x.In.Control || x.Focused() != nil {
		return 0
	}
	for _, k := range keys {
		buttons |= kit.KeyButtons(string(k))
	}
	return buttons
}

// leftLastPress reports whether the pointer has left the place of the last press in the world.
func (p *worldPane) leftLastPress() bool {
	return geom.Vec(p.ui.In.Pointer).Sub(geom.Vec(p.drag.pressedAt)).Len() > float32(p.ui.Px(view.ClickSlop))
}

// selectAt selects what is at a point. Another click there goes on to what is behind.
func (p *worldPane) selectAt(at render.Point, inPaneOfB bool) {
	work := p.work
	reach := p.ui.Px(5)
	found := work.viewport.Pick(work.subject(0), at, reach)
	if b := work.subject(1); b.World != nil && (inPaneOfB || len(found) == 0) {
		found = work.viewport.Pick(b, at, reach)
	}
	switch {
	case len(found) == 0:
		work.selection.Clear()
	case !p.drag.repeated:
		work.selection.Object = found[0]
	default:
		next := slices.Index(found, work.selection.Object) + 1
		work.selection.Object = found[next%len(found)]
	}
}

// explainGrab says why a body will not follow the pointer.
func (p *worldPane) explainGrab(c session.Controls) {
	s := p.work.session
	switch {
	case !s.HitsBody(c):
	case s.Diff() != nil:
		p.toast.Say("Runs cannot be changed while they are compared. A right drag pans.")
	case s.Scene() == nil:
		p.toast.Say("A recorded run cannot be changed, but “Simulate from here” makes a live world of it. A right drag pans.")
	case s.Paused():
		p.toast.SayUntil("Paused. Press P to play, and then drag.", func() bool { return !s.Paused() })
	}
}

// draw draws the worlds in the window, with what no exported picture has: room for a message,
// the presses that wait, and the rate chart, which is about this window's frames.
func (p *worldPane) draw() {
	s := p.work.session
	p.aim()
	p.work.differences.Refresh(s)
	picture := p.picture()
	picture.Covered = p.toast.Area()
	if !p.prefs.HideRateChart {
		picture.Rate = rateName(s)
	}
	if s.Paused() && s.Scene() != nil {
		picture.Waiting = s.AimedPresses()
	}
	p.drawPanes(p.ui, picture)

	cross := p.rateChartCross()
	if cross.Empty() {
		return
	}
	c := p.ui.Layer(p.layout.World)
	if c.Glyph(cross, ui.IconCross, ui.Faint, "Close the chart. The View menu brings it back.") {
		c.Later(p.toggleRateChart)
	}
}

// image draws the worlds in software, as they are shown.
func (p *worldPane) image() *image.RGBA {
	var x ui.Context
	x.Begin(ui.Input{Size: p.ui.In.Size}.Idle(), p.layout.Scale)
	p.drawPanes(&x, p.picture())
	img := image.NewRGBA(p.layout.World)
	render.Rasterize(img, x.Lists()...)
	return img
}

// picture returns what the picture of either run has.
func (p *worldPane) picture() view.Picture {
	s := p.work.session
	return view.Picture{
		Overlays:   p.prefs.Shows,
		Highlights: view.Highlights{Bodies: p.work.differences.Bodies, Others: p.work.differences.Others},
		Selected:   p.work.selection.Object,
		// The name would overprint that of a tool that waits.
		NameSelected: s.Paused() && len(s.AimedPresses()) == 0,
	}
}

// drawPanes draws run A, and any run B over it or beside it.
func (p *worldPane) drawPanes(x *ui.Context, common view.Picture) {
	viewport := p.work.viewport
	a, b := common, common
	a.Pane, b.Pane = p.panes()
	a.Subject = p.work.subject(0)
	b.Subject = p.work.subject(1)
	a.Trails = true
	if b.Pane.Empty() {
		a.Ghost = b.Subject
		a.Status = true
		viewport.Draw(x, a)
		return
	}

	viewport.Draw(x, a)
	if b.World != nil {
		viewport.Draw(x, b)
	} else {
		c := x.Layer(b.Pane)
		c.Rect(b.Pane, render.Background)
		c.Centered(b.Pane, ui.Dim, "B does not have this step")
	}
	c := x.Layer(p.layout.World)
	c.Rect(image.Rect(b.Pane.Min.X-c.Px(1), b.Pane.Min.Y, b.Pane.Min.X+c.Px(1), b.Pane.Max.Y), ui.Rule)
	for track, pane := range []image.Rectangle{a.Pane, b.Pane} {
		panel.DrawPaneName(c, pane, track, p.work.session.Tracks()[track].Name)
	}
}

func (p *worldPane) toggleRateChart() { p.prefs.flip(&p.prefs.HideRateChart) }

// rateChartCross returns where the button that closes the chart is, or nothing.
func (p *worldPane) rateChartCross() image.Rectangle {
	if _, second := p.panes(); !second.Empty() {
		return image.Rectangle{}
	}
	chart := p.work.viewport.RateChart()
	top := ui.CutTop(&chart, p.ui.Px(28))
	return ui.CutRight(&top, p.ui.Px(24))
}
