package app

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/ui"
)

type outliner struct {
	inspect.Outline
	read     memo[position]
	query    ui.Field
	asked    string
	scroll   ui.Scroll
	followed inspect.Object // the selection that the list has been scrolled to
}

func (a *App) findObject() {
	o := &a.sidebar.outliner
	a.hidePanels = false
	a.sidebar.tab = tabObjects
	o.query.Set(o.query.Text)
	a.ui.Focus(&o.query)
}

func (a *App) drawOutliner(c *ui.Canvas, area image.Rectangle) {
	s, o := a.session, &a.sidebar.outliner
	searching, field := c.Focused() == &o.query, ui.CutTop(&area, c.Px(24))
	entered := c.Field(field, &o.query, "Find a kind, number or label")
	ui.CutTop(&area, c.Px(4))

	moved := o.followed != a.selected
	o.followed = a.selected
	if moved && o.query.Text == "" {
		o.SetOpen(a.selected.Kind, true)
	}
	if moved || o.asked != o.query.Text {
		o.read = memo[position]{}
		o.asked = o.query.Text
	}
	o.read.refresh(a, a.position(), func() { o.Fill(s.Run(), s.World(), o.asked) })
	find := func() int { return slices.Index(o.Rows, inspect.Row{Object: a.selected}) }
	if moved {
		o.scroll.Reveal(find())
	}
	if by := c.Arrows(); searching && by != 0 {
		a.chooseRow(find(), by)
	} else if entered && find() < 0 {
		a.chooseRow(-1, 1)
	}

	if len(o.Rows) == 0 {
		c.Paragraph(new(area.Inset(c.Px(6))), ui.Dim, "Nothing fits. Try a kind, a number or a label, such as body 17.")
	}
	for i, row := range c.Rows(area, &o.scroll, len(o.Rows), ui.RowHeight) {
		if entry := o.Rows[i]; entry.Count > 0 {
			a.drawKind(c, row, entry)
		} else {
			a.drawObject(c, row, entry.Object)
		}
	}
}

// chooseRow selects the next object in a direction from a row.
func (a *App) chooseRow(from, by int) {
	rows := a.sidebar.outliner.Rows
	for i := from + by; i >= 0 && i < len(rows); i += by {
		if rows[i].Count == 0 {
			a.choose(rows[i].Object)
			return
		}
	}
}

func (a *App) drawKind(c *ui.Canvas, row image.Rectangle, entry inspect.Row) {
	o, icon := &a.sidebar.outliner, ui.IconClosed
	if o.Open(entry.Kind) || o.asked != "" {
		icon = ui.IconOpen
	}
	if c.Row(row, false) {
		o.SetOpen(entry.Kind, !o.Open(entry.Kind))
		o.read = memo[position]{}
	}
	c.Icon(ui.Center(ui.CutLeft(&row, c.Px(18))), icon, ui.Faint)
	c.Left(&row, ui.Pen{Size: 12, Bold: true, Color: ui.Ink}, inspect.Plural(entry.Kind), 6)
	c.Label(row, ui.Data.In(ui.Faint), fmt.Sprintf("(%d)", entry.Count))
}

func (a *App) drawObject(c *ui.Canvas, row image.Rectangle, o inspect.Object) {
	s := a.session
	if c.Row(row, o == a.selected) {
		a.selected, a.sidebar.outliner.followed = o, o
		a.reveal(c.DoubleClicked(row))
	}
	ui.CutLeft(&row, c.Px(18))
	ui.CutRight(&row, c.Px(6))
	pen := ui.Data
	if strings.HasPrefix(o.Kind, "free") { // the lists of unused slots
		pen = pen.In(ui.Faint)
	}
	c.Left(&row, pen, inspect.Name(s.Run(), s.World(), o), 8)
	if summary := inspect.Summary(s.World(), o); c.Width(ui.Small, summary) <= row.Dx() {
		c.Right(&row, ui.Small, summary, 0)
	}
}
