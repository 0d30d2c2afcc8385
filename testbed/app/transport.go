package app

import (
	"fmt"
	"image"
	"sort"
	"strconv"
	"strings"

	"github.com/retrace/retrace/testbed/ui"
)

func (a *App) drawTransport(c *ui.Canvas) {
	s := a.session
	row := ui.Inset(dock(c, a.layout.Transport, ui.CutTop), c.Px(ui.Margin), c.Px(5))
	if a.isStill() {
		c.Left(&row, ui.Strong, fmt.Sprintf("step %d", s.Step()), 14)
		c.Label(row, ui.Dim, "One state, with no steps to play")
		return
	}
	a.drawPlayButtons(c, ui.CutLeft(&row, c.Px(sidebarWidth-ui.Margin)))
	a.drawSpeed(c, &row)
	if c.Chip(&row, "Loop", s.Loop, "Play goes round the range (L). Shift and a drag along the timeline pick one.") {
		a.toggleLoop()
	}
	if s.Range != nil && c.Chip(&row, fmt.Sprintf("%d–%d  ×", s.Range.First, s.Range.Last), false, "Clear the range (Shift+L)") {
		a.clearRange()
	}

	a.drawStep(c, &row)
	// What does not fit is left out whole.
	fact := func(pen ui.Pen, text string) {
		if c.Width(pen, text) < row.Dx()-c.Px(8) {
			c.Left(&row, pen, text, 14)
		}
	}
	fact(ui.Body, fmt.Sprintf("%.2f s", s.Run().Seconds(s.Step())))
	if frame, ok := s.Run().Frame(s.Step()); ok {
		fact(ui.Body, fmt.Sprintf("frame %d", frame))
	}
	fact(ui.Strong.In(ui.Accent), a.state())
	fact(a.remark())
}

func (a *App) drawPlayButtons(c *ui.Canvas, row image.Rectangle) {
	s := a.session
	button := func(icon ui.Icon, chosen bool, hint string, do func()) {
		if c.IconButton(&row, icon, chosen, hint) {
			a.later(do)
		}
	}
	forwards, backwards := ui.IconPlay, ui.IconReverse
	if s.Rewinding() {
		backwards = ui.IconPause
	} else if !s.Paused() {
		forwards = ui.IconPause
	}
	button(ui.IconStart, false, "First step (Home)", a.toStart)
	button(ui.IconBack, false, a.keyed("One step back", ","), func() { s.StepBy(-1) })
	button(backwards, false, "Play backwards (Shift+P), or hold R", a.toggleBackwards)
	button(forwards, true, "Play or pause (P)", func() { s.SetPaused(!s.Paused() && !s.Rewinding()) })
	button(ui.IconOn, false, a.keyed("One step on", "."), func() { s.StepBy(1) })
	button(ui.IconEnd, false, "Last step (End)", a.toEnd)
}

func (a *App) drawSpeed(c *ui.Canvas, row *image.Rectangle) {
	if c.Chip(row, "+", false, a.keyed("Faster", "=")) {
		a.shiftSpeed(1)
	}
	c.Centered(ui.CutRight(row, c.Px(44)), ui.Data, a.session.Speed.String())
	if c.Chip(row, "−", false, a.keyed("Slower", "-")) {
		a.shiftSpeed(-1)
	}
	ui.CutRight(row, c.Px(8))
}

// drawStep shows the step's number, which a click turns into a field.
func (a *App) drawStep(c *ui.Canvas, row *image.Rectangle) {
	s, field := a.session, &a.timeline.goTo
	if c.Focused() == field {
		if c.Field(ui.CutLeft(row, c.Px(130)), field, "a step, or 6.5s") {
			a.later(func() { a.goToText(field.Text) })
		}
		ui.CutLeft(row, c.Px(14))
		return
	}
	r := *row
	c.Left(row, ui.Strong, fmt.Sprintf("step %d", s.Step()), 5)
	if n := s.Applied(); n > 0 {
		c.Left(row, ui.Strong.In(ui.Changed), "+ "+count(n, "call"), 5)
	} else if n := s.AppliedIn(1); n > 0 {
		c.Left(row, ui.Strong.In(ui.Changed), "+ "+count(n, "call")+" in B", 5)
	}
	c.Left(row, ui.Dim, fmt.Sprintf("/ %d", s.Run().Last()), 14)
	r.Max.X = row.Min.X
	c.Hint(r, "Click to go to a step or a time (G)")
	if c.Clicked(r) {
		a.later(a.askStep)
	}
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

func (a *App) askStep() {
	a.hidePanels = false
	a.timeline.goTo.Set(strconv.FormatUint(a.session.Step(), 10))
	a.ui.Focus(&a.timeline.goTo)
}

func (a *App) goToText(text string) {
	s, run := a.session, a.session.Run()
	text = strings.TrimSpace(text)
	step, err := strconv.ParseUint(text, 10, 64)
	if number, timed := strings.CutSuffix(text, "s"); timed {
		var seconds float64
		seconds, err = strconv.ParseFloat(strings.TrimSpace(number), 64)
		step = run.First() + uint64(sort.Search(int(run.Last()-run.First()+1), func(i int) bool {
			return run.Seconds(run.First()+uint64(i)) > seconds-1e-4
		}))
	}
	if err != nil || !s.Tracks()[0].Holds(step) {
		a.Fail(fmt.Errorf("cannot go to %q: give a step from %d to %d, or a time up to %.2fs", text, run.First(), run.Last(), run.Seconds(run.Last())))
		return
	}
	a.report(nil)
	s.PauseAt(step)
}

// remark says what is special about the step that is shown.
func (a *App) remark() (ui.Pen, string) {
	s, faint := a.session, ui.Data.In(ui.Faint)
	_, shared := s.StepOfB(s.Step())
	switch diff := s.Diff(); {
	case diff == nil && s.Scene() != nil && !s.AtHead():
		return faint, "Acting here branches the run"
	case diff == nil:
		return faint, ""
	case !shared:
		return faint, "B does not have this step"
	case !diff.Hashed || s.Applied()+s.AppliedIn(1) > 0:
		return faint, ""
	case diff.At(s.Step()) != 0:
		return ui.Data.In(ui.Differs), "B differs in " + diff.At(s.Step()).String()
	}
	return faint, "A and B are the same here"
}
