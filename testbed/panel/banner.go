package panel

import (
	"fmt"
	"image"
	"strings"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// Banner says where two runs part, and why.
type Banner struct {
	Comparison Comparison
	Source     *Source
	Toast      *Toast
}

// Comparison is what the user can do with two runs.
type Comparison interface {
	// ToDivergence goes to the first difference, and ToCulprit to the call that made it.
	ToDivergence()
	ToCulprit()
	// SideBySide reports whether run B is drawn beside run A, and not over it.
	SideBySide() bool
	ToggleSideBySide()
	CopyReport()
	CloseB()
}

// Draw draws the banner of a comparison.
func (b *Banner) Draw(c *ui.Canvas, area image.Rectangle, s *session.Session) {
	diff := s.Diff()
	area = ui.Inset(ground(c, area, ui.CutBottom), c.Px(ui.Margin), c.Px(4))
	top := ui.CutTop(&area, c.Px(26))
	b.drawButtons(c, &top, diff)
	c.CopyableAs(top, diff.Verdict())
	if diff.Same {
		c.Label(top, ui.Strong, diff.Verdict())
		c.Paragraph(&area, ui.Data.In(ui.Changed), sentences(diff.Notes...))
		return
	}
	c.Left(&top, ui.Strong.In(ui.Differs), diff.Verdict(), 10)

	cause := ui.CutTop(&area, c.Px(ui.LineHeight))
	c.Copyable(cause)
	c.Left(&cause, ui.Data, sentences(diff.Reason), 6)
	if len(diff.Objects) > 0 {
		c.Left(&cause, ui.Data, "First: "+describeDiff(diff.Objects[0]), 12)
	}
	actions, ok := actionsAtDivergence(diff.Comparison)
	if !ok {
		c.Paragraph(&area, ui.Data.In(ui.Faint), advice(diff))
		return
	}
	b.drawAdvice(c, top, advice(diff))
	for track, action := range actions {
		clicked := action.draw(c, ui.CutTop(&area, c.Px(ui.LineHeight)), track)
		if clicked {
			c.Later(func() { b.Source.Show(s.Tracks()[track].NamedRun, action.sites, 0) })
		}
	}
}

func (b *Banner) drawButtons(c *ui.Canvas, row *image.Rectangle, diff *session.Diff) {
	chip := func(label string, chosen bool, hint string, do func()) {
		if c.Chip(row, label, chosen, hint) {
			c.Later(do)
		}
	}
	runs := b.Comparison
	chip("Close B", false, c.In.Keyboard.WithShortcut("Stop comparing", "Ctrl+W"), runs.CloseB)
	chip("Copy the report", false, "All that is known of the difference, as retrace diff prints it", runs.CopyReport)
	chip("Side by side", runs.SideBySide(), "Draw B beside A, or over it (V)", runs.ToggleSideBySide)
	if diff.CallA != nil || diff.CallB != nil {
		chip("At the call", false, "Pause just after the call, before the solver spreads the difference", runs.ToCulprit)
	}
	if !diff.Same {
		chip("First difference", false, "Go to the step, and select the object (N)", runs.ToDivergence)
	}
}

// advice says what run B is, if it comes from run A, and otherwise what to look at next.
func advice(diff *session.Diff) string {
	switch {
	case diff.Rollback == nil:
		return diff.Advice
	case diff.Rollback.Branch:
		return "B is the run as it was before the branch."
	}
	return "B is the guess that was taken back, and A its correction."
}

// drawAdvice writes a text in a row if it fits, and otherwise offers it as a hint, and as a message on a click.
func (b *Banner) drawAdvice(c *ui.Canvas, row image.Rectangle, text string) {
	const offer = "What next?"
	faint := ui.Data.In(ui.Faint)
	if c.Width(faint, text) <= row.Dx() {
		c.Label(row, faint, text)
		return
	}
	row = ui.CutLeft(&row, c.Width(faint, offer))
	c.Label(row, ui.Data.In(ui.Accent), offer)
	c.Hint(row, text)
	if c.Clicked(row) {
		b.Toast.Say(text)
	}
}

// runAction is the input and the call of one run where the two parted.
type runAction struct {
	text  string
	site  string   // file:line, or ""
	sites []string // that, and its callers
}

// actionsAtDivergence returns what each run did where they parted, if either did anything.
func actionsAtDivergence(d *recording.Comparison) (actions [2]runAction, ok bool) {
	calls := [2]*recording.Call{d.CallA, d.CallB}
	inputs := [2]*recording.Input{d.InputA, d.InputB}
	for i, call := range calls {
		action := runAction{text: "no such call"}
		if call != nil {
			action = runAction{text: call.String(), site: call.Site(), sites: call.Sites}
		}
		if in := inputs[i]; in != nil {
			action.text = fmt.Sprintf("input %d: %s  →  %s", in.Player, describeInput(*in, inputs[1-i]), action.text)
		}
		actions[i] = action
	}
	return actions, d.CallA != nil || d.CallB != nil || d.InputA != nil
}

// draw writes the action on a row. A long call is cut short to leave room for its site.
// It reports whether that was clicked.
func (a runAction) draw(c *ui.Canvas, row image.Rectangle, track int) (clicked bool) {
	c.CopyableAs(row, strings.TrimSpace(a.text+"   "+a.site))
	drawTrackName(c, ui.CutLeft(&row, c.Px(17)), track, "")
	site := c.Tail(ui.Data, a.site, row.Dx()/2)
	gap := c.Px(14)
	room := row.Dx() - c.Width(ui.Data, site) - gap
	c.Label(ui.CutLeft(&row, min(c.Width(ui.Data, a.text), room)), ui.Data, a.text)
	ui.CutLeft(&row, gap)
	return drawSite(c, row, ui.Data.In(ui.Changed), site)
}
