package app

import (
	"fmt"
	"image"
	"strings"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// drawBanner says where the runs part, and why.
func (a *App) drawBanner(c *ui.Canvas) {
	diff := a.session.Diff()
	if diff == nil {
		return
	}
	area := ui.Inset(dock(c, a.layout.Banner, ui.CutBottom), c.Px(ui.Margin), c.Px(4))
	top := ui.CutTop(&area, c.Px(26))
	a.drawBannerButtons(c, &top, diff)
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
	deeds, ok := evidence(diff.Comparison)
	if !ok {
		c.Paragraph(&area, ui.Data.In(ui.Faint), advice(diff))
		return
	}
	a.drawAdvice(c, advice(diff), top)
	for track, deed := range deeds {
		deed.draw(c, ui.CutTop(&area, c.Px(ui.LineHeight)), track)
	}
}

func (a *App) drawBannerButtons(c *ui.Canvas, row *image.Rectangle, diff *session.Diff) {
	chip := func(label string, chosen bool, hint string, do func()) {
		if c.Chip(row, label, chosen, hint) {
			a.later(do)
		}
	}
	chip("Close B", false, a.keyed("Stop comparing", "Ctrl+W"), a.closeB)
	chip("Copy the report", false, "All that is known of the difference, as retrace diff prints it", a.copyReport)
	chip("Side by side", a.sideBySide(), "Draw B beside A, or over it (V)", a.toggleSideBySide)
	if diff.CallA != nil || diff.CallB != nil {
		chip("At the call", false, "Pause just after the call, before the solver spreads the difference", a.toCulprit)
	}
	if !diff.Same {
		chip("First difference", false, "Go to the step, and select the object (N)", a.toDivergence)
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
func (a *App) drawAdvice(c *ui.Canvas, text string, row image.Rectangle) {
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
		a.say(text)
	}
}

// deed is what one run did where the two parted.
type deed struct {
	text string
	site string // file:line, or ""
}

// evidence returns what each run did where they parted, if either did anything.
func evidence(d *recording.Comparison) (deeds [2]deed, ok bool) {
	calls := [2]*recording.Call{d.CallA, d.CallB}
	inputs := [2]*recording.Input{d.InputA, d.InputB}
	for i, call := range calls {
		deeds[i] = deed{text: "no such call"}
		if call != nil {
			deeds[i] = deed{text: call.String(), site: call.Site()}
		}
		if in := inputs[i]; in != nil {
			deeds[i].text = fmt.Sprintf("input %d: %s  →  %s", in.Player, describeInput(*in, inputs[1-i]), deeds[i].text)
		}
	}
	return deeds, d.CallA != nil || d.CallB != nil || d.InputA != nil
}

// draw writes the deed on a row. A long call is cut short to leave room for its site.
func (d deed) draw(c *ui.Canvas, row image.Rectangle, track int) {
	c.CopyableAs(row, strings.TrimSpace(d.text+"   "+d.site))
	drawTrackName(c, ui.CutLeft(&row, c.Px(17)), track, "")
	site := c.Tail(ui.Data, d.site, row.Dx()/2)
	text := ui.CutLeft(&row, min(c.Width(ui.Data, d.text), row.Dx()-c.Width(ui.Data, site)-c.Px(14)))
	c.Label(text, ui.Data, d.text)
	ui.CutLeft(&row, c.Px(14))
	c.Label(row, ui.Data.In(ui.Changed), site)
}

// describeDiff reads like `body 17 "player 2", velocity.x: 7 against 6, 1 m/s apart`.
func describeDiff(d recording.ObjectDiff) string {
	name := d.String()
	if d.Label != "" {
		name += fmt.Sprintf(" %q", d.Label)
	}
	return name + ", " + d.Summary()
}

// sentences gives each text a capital and a full stop.
func sentences(texts ...string) string {
	var all []string
	for _, text := range texts {
		if text != "" {
			all = append(all, strings.ToUpper(text[:1])+strings.TrimSuffix(text[1:], ".")+".")
		}
	}
	return strings.Join(all, " ")
}
