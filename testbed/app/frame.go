package app

import (
	"errors"
	"image"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// Update runs one frame: it takes the input, moves time on, draws, and then does what the
// panels have deferred.
func (a *App) Update(in Input) {
	in.Typed += a.clipboard.pasted(in.Input)
	a.ui.Begin(in.Input, ScaleFor(in.Size, in.Scale))
	a.jobs.poll()
	a.picker.poll()
	if len(in.Dropped) > 0 {
		a.drop(in.Dropped)
	}

	// A dialog or a menu that was up before the keys gets the input. One that a key brings
	// up must not also see that key.
	wasBusy := a.busy()
	helpWasOpen := a.panels.help.Open
	covered := wasBusy || helpWasOpen || a.panels.toolbar.MenuOpen()
	a.ui.Mute(covered)
	a.commands.readKeys(&a.ui)
	c := a.ui.Layer(image.Rectangle{Max: in.Size})
	a.layOut(c)
	if !wasBusy && !a.busy() {
		a.advance(c, in)
	}

	a.draw(c)
	a.ui.Mute(false)
	switch {
	case !covered:
	case a.jobs.running():
		a.jobs.draw(&a.ui)
	case a.picker.asking():
		a.picker.draw()
	case helpWasOpen:
		a.panels.help.Draw(&a.ui, a.commands.shortcuts(in.Keyboard), a.work.session)
	}
	a.panels.toolbar.DrawMenu(&a.ui)
	a.clipboard.copyFromPanels()
	a.ui.End()

	// A job that began in this frame has the runs, so no later action may touch them.
	a.ui.RunDeferred(func() bool { return !a.jobs.running() })
}

// busy reports whether a job or a file dialog has the runs, which must then not change.
func (a *App) busy() bool { return a.jobs.running() || a.picker.asking() }

// drop opens dropped files. If the app is asking for a file to read, they are the answer.
func (a *App) drop(sources []session.Source) {
	switch {
	case a.jobs.running():
		a.Fail(errors.New("wait for the work in hand, or cancel it, and drop the file again"))
	case a.picker.inSystemDialog():
		a.Fail(errors.New("close the file dialog, and drop the file again"))
	case a.picker.asking() && !a.picker.question.Saves:
		a.picker.answer(sources)
	default:
		a.picker.cancel()
		a.panels.toolbar.CloseMenu()
		a.panels.help.Open = false
		a.opener.open(sources)
	}
}

// layOut docks the panels for what is open.
func (a *App) layOut(c *ui.Canvas) {
	s := a.work.session
	contents := Arrangement{
		Plots: a.panels.timeline.PlotCount(s), Players: len(a.work.inputs.Lanes), Match: a.match.playing(),
		Finding: a.panels.find.Open, ShowsSource: a.panels.source.Open,
	}
	if diff := s.Diff(); diff != nil {
		contents.Comparing = true
		contents.Lanes = diff.Present
	}
	a.dock.layOut(c, contents)
	layout := &a.dock.layout
	if welcome := &a.panels.welcome; welcome.Open && !a.dock.hidden && !contents.Comparing && !contents.ShowsSource {
		layout.dockWelcome(welcome.Height(c.Context, layout.World.Dx()))
	}
	a.panels.timeline.Rows = layout.TimelineRows
}

// advance gives the input to the timeline and the world, and moves time on.
func (a *App) advance(c *ui.Canvas, in Input) {
	if a.match.playing() {
		a.match.advance(&a.ui, in.Pad)
		return
	}
	a.follower.poll(in.Elapsed)
	if a.jobs.running() {
		return
	}
	a.panels.timeline.Input(c, a.work.session)
	a.work.control(a.world.input(in.Pad, in.OverPanel))
	a.work.advance(in.Elapsed)
}

// draw draws all but dialogs and menus.
func (a *App) draw(c *ui.Canvas) {
	s := a.work.session
	layout := &a.dock.layout
	docked := !a.dock.hidden
	if a.match.playing() {
		var controls image.Rectangle
		if docked {
			controls = a.panels.drawForMatch(c, layout, &a.menus, s, a.match.peers.Frame())
		}
		a.match.peers.Overlays = overlay.Shown(a.Settings.Shows)
		a.match.peers.Draw(c, layout.World, controls)
	} else {
		a.world.draw()
		if docked {
			a.panels.draw(c, layout, &a.menus, &a.work)
		}
	}
	a.dock.drawDividers(c)
	if a.toast.Expires(s.Paused()) && !a.busy() {
		a.toast.Age(a.ui.In)
	}
	a.toast.Draw(&a.ui, layout.World)
}

// Settled reports whether the last frame showed all that was asked for.
func (a *App) Settled() bool { return !a.jobs.running() && a.work.settled() }

// Resting reports whether the picture will stay as it is until the user acts.
func (a *App) Resting() bool {
	paused := a.work.session.Paused()
	return paused && a.Settled() && !a.toast.Expires(paused) && !a.picker.asking()
}

// Picture draws the app in software at a size in pixels, once it has settled.
func (a *App) Picture(size image.Point) *image.RGBA {
	idle := Input{Input: ui.Input{Size: size, Scale: 1}.Idle()}
	a.Update(idle)
	for !a.Settled() {
		a.Update(idle)
	}
	a.Update(idle)
	img := image.NewRGBA(image.Rectangle{Max: size})
	render.Rasterize(img, a.Lists()...)
	return img
}
