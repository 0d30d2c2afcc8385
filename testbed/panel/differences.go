package panel

import (
	"cmp"
	"fmt"
	"image"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// Differences is the sidebar's tab of the objects that differ between two runs.
type Differences struct {
	Found     *inspect.Differences
	Selection *inspect.Selection

	scroll ui.Scroll
}

// Draw draws the tab. The session must be comparing.
func (d *Differences) Draw(c *ui.Canvas, area image.Rectangle, s *session.Session) {
	for i, t := range s.Tracks() {
		row := ui.CutTop(&area, c.Px(ui.LineHeight))
		drawTrackName(c, ui.Inset(row, c.Px(6), 0), i, t.Name)
	}
	page := newPage(c, area)
	if diff := s.Diff(); !diff.Same {
		if diff.Rollback == nil { // Of a guess, the notes only say that it is shorter.
			page.text(ui.Data.In(ui.Changed), sentences(diff.Notes...))
		}
		if then := diff.Aftermath(); then != "" {
			page.text(ui.Data.In(ui.Faint), "Then "+then+".")
		}
	}
	objects := d.Found.Objects
	if len(objects) > 0 {
		page.heading(count(len(objects), "difference") + " here")
	} else if s.State(1) != nil {
		page.heading("No differences here")
	}
	state := s.State(0)
	for i, row := range page.drawWithList(&d.scroll, len(objects)) {
		d.drawRow(c, row, state, objects[i])
	}
}

func (d *Differences) drawRow(c *ui.Canvas, row image.Rectangle, state *session.State, o recording.ObjectDiff) {
	if c.Row(row, o.Object == d.Selection.Object) {
		d.Selection.Choose(o.Object)
	}
	if c.In.Over(row) {
		c.Hint(row, describeDiff(o))
		c.CopyableAs(row, describeDiff(o))
	}
	row = ui.Inset(row, c.Px(6), 0)
	c.Right(&row, ui.Data.In(ui.Differs), measure(o), 8)
	c.Label(row, ui.Data, inspect.Name(state, o.Object))
}

// describeDiff reads like `body 17 "player 2", velocity.x: 7 against 6, 1 m/s apart`.
func describeDiff(d recording.ObjectDiff) string {
	name := d.String()
	if d.Label != "" {
		name += fmt.Sprintf(" %q", d.Label)
	}
	return name + ", " + d.Summary()
}

// measure says in a word or two how much an object differs.
func measure(d recording.ObjectDiff) string {
	if d.Only != "" {
		return "only in " + d.Only
	}
	for _, pair := range d.Fields {
		if reuse := slotReuse(d.Object, pair); reuse != "" {
			return reuse
		}
	}
	switch {
	case d.Gap > 0:
		return fmt.Sprintf("%.2g m", d.Gap)
	case len(d.Fields) == 1:
		return cmp.Or(d.Fields[0].GapText(), d.Fields[0].A.Name)
	}
	return count(len(d.Fields), "field")
}

// slotReuse says which run has a later object in a slot, if a field that differs shows that.
// For any other field it returns "".
func slotReuse(o inspect.Object, pair recording.FieldDiff) string {
	switch {
	case pair.A.Name != "generation" || o.Kind == "game": // A game names its fields as it likes.
		return ""
	case pair.B.Bits > pair.A.Bits:
		return "slot reused in B"
	}
	return "slot reused in A"
}
