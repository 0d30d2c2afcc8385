package panel

import (
	"fmt"
	"image"
	"sort"
	"strconv"
	"strings"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// Transport is the bar of buttons that move time, and of facts about the step that is shown.
type Transport struct {
	Toast *Toast

	goTo ui.Field
}

// Reset forgets what was being typed.
func (t *Transport) Reset() { t.goTo = ui.Field{} }

// AskStep turns the step's number into a field that has the keyboard.
func (t *Transport) AskStep(x *ui.Context, s *session.Session) {
	t.goTo.Set(strconv.FormatUint(s.Step(), 10))
	x.Focus(&t.goTo)
}

// Draw draws the bar. The activity is a word for what time is doing, such as "paused".
func (t *Transport) Draw(c *ui.Canvas, area image.Rectangle, s *session.Session, activity string) {
	const buttonsWidth = 224 // points, which ends them at the sidebar's usual edge
	row := barRow(c, area, ui.CutTop)
	if s.OneState() {
		c.Left(&row, ui.Strong, fmt.Sprintf("step %d", s.Step()), 14)
		c.Label(row, ui.Dim, "One state, with no steps to play")
		return
	}
	drawPlayButtons(c, ui.CutLeft(&row, c.Px(buttonsWidth)), s)
	drawSpeed(c, &row, s)
	if c.Chip(&row, "Loop", s.Loop, "Play goes round the range (L). Shift and a drag along the timeline pick one.") {
		s.ToggleLoop()
	}
	if s.Range != nil && c.Chip(&row, fmt.Sprintf("%d–%d  ×", s.Range.First, s.Range.Last), false, "Clear the range (Shift+L)") {
		s.ClearRange()
	}

	t.drawStep(c, &row, s)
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
	fact(ui.Strong.In(ui.Accent), activity)
	fact(remark(s))
}

// DrawForMatch draws the bar of a match, which has a pause and a speed but no timeline.
func (*Transport) DrawForMatch(c *ui.Canvas, area image.Rectangle, s *session.Session, frame uint64) {
	row := barRow(c, area, ui.CutTop)
	icon := ui.IconPause
	if s.Paused() {
		icon = ui.IconPlay
	}
	if c.IconButton(&row, icon, true, "Play or pause (P)") {
		s.TogglePause()
	}
	drawSpeed(c, &row, s)
	ui.CutLeft(&row, c.Px(8))
	c.Left(&row, ui.Strong, fmt.Sprintf("frame %d", frame), 14)
	c.Label(row, ui.Data.In(ui.Faint), s.Tracks()[0].Art.About)
}

func drawPlayButtons(c *ui.Canvas, row image.Rectangle, s *session.Session) {
	button := func(icon ui.Icon, chosen bool, hint string, do func()) {
		if c.IconButton(&row, icon, chosen, hint) {
			c.Later(do)
		}
	}
	forwards, backwards := ui.IconPlay, ui.IconReverse
	if s.Rewinding() {
		backwards = ui.IconPause
	} else if !s.Paused() {
		forwards = ui.IconPause
	}
	keyboard := c.In.Keyboard
	button(ui.IconStart, false, "First step (Home)", func() { s.Seek(s.Run().First()) })
	button(ui.IconBack, false, keyboard.WithShortcut("One step back", ","), func() { s.StepBy(-1) })
	button(backwards, false, "Play backwards (Shift+P), or hold R", s.ToggleBackwards)
	button(forwards, true, "Play or pause (P)", func() { s.SetPaused(!s.Paused() && !s.Rewinding()) })
	button(ui.IconOn, false, keyboard.WithShortcut("One step on", "."), func() { s.StepBy(1) })
	button(ui.IconEnd, false, "Last step (End)", s.ToEnd)
}

// drawSpeed draws the speed between its two buttons, at the right of a row.
func drawSpeed(c *ui.Canvas, row *image.Rectangle, s *session.Session) {
	if c.Chip(row, "+", false, c.In.Keyboard.WithShortcut("Faster", "=")) {
		s.Speed = s.Speed.Shift(1)
	}
	c.Centered(ui.CutRight(row, c.Px(44)), ui.Data, s.Speed.String())
	if c.Chip(row, "−", false, c.In.Keyboard.WithShortcut("Slower", "-")) {
		s.Speed = s.Speed.Shift(-1)
	}
	ui.CutRight(row, c.Px(8))
}

// drawStep shows the step's number, which a click turns into a field.
func (t *Transport) drawStep(c *ui.Canvas, row *image.Rectangle, s *session.Session) {
	if c.Focused() == &t.goTo {
		entered := c.Field(ui.CutLeft(row, c.Px(130)), &t.goTo, "a step, or 6.5s")
		if entered {
			c.Later(func() { t.goToTyped(s) })
		}
		ui.CutLeft(row, c.Px(14))
		return
	}
	number := *row
	c.Left(row, ui.Strong, fmt.Sprintf("step %d", s.Step()), 5)
	if n := s.Applied(); n > 0 {
		c.Left(row, ui.Strong.In(ui.Changed), "+ "+count(n, "call"), 5)
	} else if n := s.AppliedIn(1); n > 0 {
		c.Left(row, ui.Strong.In(ui.Changed), "+ "+count(n, "call")+" in B", 5)
	}
	c.Left(row, ui.Dim, fmt.Sprintf("/ %d", s.Run().Last()), 14)
	number.Max.X = row.Min.X
	c.Hint(number, "Click to go to a step or a time (G)")
	if c.Clicked(number) {
		c.Later(func() { t.AskStep(c.Context, s) })
	}
}

func (t *Transport) goToTyped(s *session.Session) {
	step, err := parseStep(s.Run(), strings.TrimSpace(t.goTo.Text))
	t.Toast.Report(err)
	if err == nil {
		s.PauseAt(step)
	}
}

// parseStep reads one of a run's steps from a number such as "390", or a time such as "6.5s".
func parseStep(run *recording.Run, text string) (uint64, error) {
	step, err := strconv.ParseUint(text, 10, 64)
	if number, isTime := strings.CutSuffix(text, "s"); isTime {
		var seconds float64
		seconds, err = strconv.ParseFloat(strings.TrimSpace(number), 64)
		step = firstStepFrom(run, seconds)
	}
	if err != nil || step < run.First() || step > run.Last() {
		return 0, fmt.Errorf("cannot go to %q: give a step from %d to %d, or a time up to %.2fs", text, run.First(), run.Last(), run.Seconds(run.Last()))
	}
	return step, nil
}

// firstStepFrom returns the first step at or after a time, or the one after the run's last.
func firstStepFrom(run *recording.Run, seconds float64) uint64 {
	const rounding = 1e-4 // s, as the steps' lengths do not add up exactly
	steps := int(run.Last() - run.First() + 1)
	n := sort.Search(steps, func(i int) bool { return run.Seconds(run.First()+uint64(i)) > seconds-rounding })
	return run.First() + uint64(n)
}

// remark says what is special about the step that is shown.
func remark(s *session.Session) (ui.Pen, string) {
	faint := ui.Data.In(ui.Faint)
	diff := s.Diff()
	_, shared := s.StepOfB(s.Step())
	switch {
	case diff == nil && s.Scene() != nil && !s.AtHead():
		return faint, "Acting here branches the run"
	case s.Repeating():
		return faint, "Repeating the recorded calls"
	case s.AtTail() && !s.Growing():
		return faint, "The recording has ended"
	case diff == nil && s.Following() && !s.AtTail():
		return faint, "End goes to the newest step"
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
