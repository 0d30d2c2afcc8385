package panel

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// Outliner is the sidebar's tab that lists a world's objects by kind, and searches them.
type Outliner struct {
	Selection *inspect.Selection
	Outline   inspect.Outline

	memo       inspect.Memo[inspect.Position]
	query      ui.Field
	listedFor  string         // the query that the outline answers
	scrolledTo inspect.Object // the selection that the list last brought into view
	scroll     ui.Scroll
}

// FocusQuery gives the keyboard to the search field, with its text selected.
func (o *Outliner) FocusQuery(x *ui.Context) {
	o.query.Set(o.query.Text)
	x.Focus(&o.query)
}

// Draw draws the tab.
func (o *Outliner) Draw(c *ui.Canvas, area image.Rectangle, s *session.Session) {
	searching := c.Focused() == &o.query
	entered := c.Field(ui.CutTop(&area, c.Px(24)), &o.query, "Find a kind, number or label")
	ui.CutTop(&area, c.Px(4))
	o.refresh(s)
	if by := c.Arrows(); searching && by != 0 {
		o.chooseNext(o.selectedRow(), by)
	} else if entered && o.selectedRow() < 0 {
		o.chooseNext(-1, 1)
	}

	rows := o.Outline.Rows
	if len(rows) == 0 {
		c.Paragraph(new(area.Inset(c.Px(6))), ui.Dim, "Nothing fits. Try a kind, a number or a label, such as body 17.")
	}
	state := s.State(0)
	for i, row := range c.Rows(area, &o.scroll, len(rows), ui.RowHeight) {
		if entry := rows[i]; entry.Count > 0 {
			o.drawKind(c, row, entry)
		} else {
			o.drawObject(c, row, state, entry.Object)
		}
	}
}

// refresh brings the outline up to date, and scrolls to a selection that was made elsewhere.
func (o *Outliner) refresh(s *session.Session) {
	selected := o.Selection.Object
	newSelection := o.scrolledTo != selected
	o.scrolledTo = selected
	if newSelection && o.query.Text == "" {
		o.Outline.SetOpen(selected.Kind, true)
	}
	if newSelection || o.listedFor != o.query.Text {
		o.memo.Forget()
		o.listedFor = o.query.Text
	}
	o.memo.Refresh(s, inspect.PositionOf(s), func() { o.Outline.Fill(s.State(0), o.listedFor) })
	if newSelection {
		o.scroll.Reveal(o.selectedRow())
	}
}

// selectedRow returns the index of the selection's row, or −1.
func (o *Outliner) selectedRow() int {
	return slices.Index(o.Outline.Rows, inspect.Row{Object: o.Selection.Object})
}

// chooseNext selects the next object in a direction from a row.
func (o *Outliner) chooseNext(from, by int) {
	rows := o.Outline.Rows
	for i := from + by; i >= 0 && i < len(rows); i += by {
		if rows[i].Count == 0 {
			o.Selection.Choose(rows[i].Object)
			return
		}
	}
}

func (o *Outliner) drawKind(c *ui.Canvas, row image.Rectangle, entry inspect.Row) {
	open := o.Outline.Open(entry.Kind)
	icon := ui.IconClosed
	if open || o.listedFor != "" {
		icon = ui.IconOpen
	}
	if c.Row(row, false) {
		o.Outline.SetOpen(entry.Kind, !open)
		o.memo.Forget()
	}
	c.Icon(ui.Center(ui.CutLeft(&row, c.Px(18))), icon, ui.Faint)
	c.Left(&row, ui.Pen{Size: 12, Bold: true, Color: ui.Ink}, inspect.Plural(entry.Kind), 6)
	c.Label(row, ui.Data.In(ui.Faint), fmt.Sprintf("(%d)", entry.Count))
}

func (o *Outliner) drawObject(c *ui.Canvas, row image.Rectangle, state *session.State, object inspect.Object) {
	if c.Row(row, object == o.Selection.Object) {
		o.Selection.Object = object
		o.scrolledTo = object
		o.Selection.Reveal(inspect.RevealInView)
		if c.DoubleClicked(row) {
			o.Selection.Reveal(inspect.RevealCloseUp)
		}
	}
	ui.CutLeft(&row, c.Px(18))
	ui.CutRight(&row, c.Px(6))
	pen := ui.Data
	if listsFreeSlots := strings.HasPrefix(object.Kind, "free"); listsFreeSlots {
		pen = pen.In(ui.Faint)
	}
	c.Left(&row, pen, inspect.Name(state, object), 8)
	if summary := inspect.Summary(state.View, object); c.Width(ui.Small, summary) <= row.Dx() {
		c.Right(&row, ui.Small, summary, 0)
	}
}
