package app

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

func (a *App) drawTape(c *ui.Canvas) {
	s, t := a.session, &a.tape
	area := dock(c, dock(c, a.layout.Tape, ui.CutLeft), ui.CutTop)
	header := ui.Inset(ui.CutTop(&area, c.Px(28)), c.Px(ui.Margin), 0)
	for _, b := range []struct {
		label, hint string
		do          func()
	}{
		{"»", "The selection's next call or event (K)", func() { a.findTouch(false) }},
		{"›", "One call on (C)", s.NextCall},
		{"‹", "One call back (Shift+C)", s.PreviousCall},
		{"«", "The selection's previous call or event (J)", func() { a.findTouch(true) }},
	} {
		if c.Chip(&header, " "+b.label+" ", false, b.hint) {
			a.later(b.do)
		}
	}
	t.track = min(t.track, len(s.Tracks())-1)
	if s.Diff() != nil {
		ui.CutRight(&header, c.Px(6))
		for i := 1; i >= 0; i-- {
			if c.Chip(&header, "AB"[i:i+1], t.track == i, "Whose calls to list") {
				t.track = i
				t.opened = 0
				t.seekSelection = true
			}
		}
	}
	w, _ := s.Shown(t.track)
	if w == nil {
		c.Label(header, ui.Heading, "NOT IN RUN B")
		return
	}
	applied := s.AppliedIn(t.track)
	t.width = area.Dx() - c.Px(36)
	t.read.refresh(a, taped{a.position(), t.track, t.opened, t.width}, func() {
		moved := t.read.key.applied[t.track] != applied
		t.fill(c, s.Tracks()[t.track], w, applied)
		if moved && applied > 0 {
			t.revealCall(applied)
		}
	})
	c.Label(header, ui.Heading, fmt.Sprintf("IN STEP %d", t.step))
	if t.seekSelection && !s.Seeking() && applied == 0 {
		a.revealCause(w)
	}
	t.seekSelection = t.seekSelection && s.Seeking()
	if len(t.rows) == 0 {
		c.Paragraph(new(ui.Inset(area, c.Px(ui.Margin), 0)), ui.Data.In(ui.Faint), "The run starts here, so no calls lead to this step.")
	}
	for i, row := range c.Rows(ui.Inset(area, c.Px(4), 0), &t.scroll, len(t.rows), 18) {
		a.drawTapeRow(c, row, w, t.rows[i])
	}
}

// revealCause scrolls to the call that made the runs differ, or else to the first row
// that touches the selection.
func (a *App) revealCause(w *physics.World) {
	t := &a.tape
	if culprit := slices.IndexFunc(t.calls, a.isCulprit); culprit >= 0 {
		t.revealCall(culprit + 1)
		return
	}
	t.scroll.Reveal(slices.IndexFunc(t.rows, func(r tapeRow) bool { return a.touchesSelection(w, r) }))
}

// isCulprit reports whether a call of the listed run is the one that made the runs differ.
func (a *App) isCulprit(call recording.Call) bool {
	d := a.session.Diff()
	return d != nil && session.SameCall(call, []*recording.Call{d.CallA, d.CallB}[a.tape.track])
}

// revealCall scrolls to a call, counted from 1, and to the site under it.
func (t *tape) revealCall(call int) {
	first := slices.IndexFunc(t.rows, func(r tapeRow) bool { return r.call == call })
	last := first
	for last+1 < len(t.rows) && (t.rows[last+1].call == call || t.rows[last+1].under == call) {
		last++
	}
	t.scroll.RevealRows(first, last)
}

func (t *tape) objects(w *physics.World, r tapeRow) []inspect.Object {
	if r.call > 0 {
		return t.calls[r.call-1].Objects()
	}
	if !recording.Inspect(w).Has(r.event) {
		return nil
	}
	return recording.Inspect(w).Related(r.event)
}

func (a *App) touchesSelection(w *physics.World, r tapeRow) bool {
	return slices.Contains(a.tape.objects(w, r), a.selected)
}

func (a *App) drawTapeRow(c *ui.Canvas, row image.Rectangle, w *physics.World, r tapeRow) {
	text := row
	gutter := ui.CutLeft(&text, c.Px(16))
	switch {
	case r.call > 0:
		a.drawCall(c, row, text, w, r)
	case r.event != (inspect.Object{}):
		if c.Row(row, r.event == a.selected) {
			a.choose(r.event)
		}
		name := r.event.Kind
		if name == "event" {
			name = inspect.Summary(w, r.event)
		}
		c.Left(&text, ui.Data.In(ui.Teal), name, 8)
		c.Label(text, ui.Data, inspect.Bodies(w, r.event))
	default:
		c.CopyableAs(row, r.whole)
		if r.plots {
			a.drawPin(c, gutter, inspect.Pin{Object: inspect.Value, Field: r.name}, c.Hovered(row))
		}
		if r.continues {
			ui.CutLeft(&text, c.Width(ui.Data, r.name)+c.Px(8))
		} else {
			c.Left(&text, ui.Data.In(ui.Faint), r.name, 8)
		}
		c.Label(text, r.pen, r.text)
	}
	if a.touchesSelection(w, r) {
		c.Rect(ui.Inset(ui.CutLeft(&gutter, c.Px(2)), 0, c.Px(2)), ui.Ink)
	}
}

func (a *App) drawCall(c *ui.Canvas, row, text image.Rectangle, w *physics.World, r tapeRow) {
	s, t := a.session, &a.tape
	call, pen, applied := t.calls[r.call-1], ui.Data, s.AppliedIn(t.track)
	if a.isCulprit(call) {
		pen = pen.In(ui.Differs)
	} else if applied > 0 && r.call > applied {
		pen = pen.In(ui.Off)
	}
	switch objects := t.objects(w, r); {
	case !c.Row(row, false):
	case c.DoubleClicked(row):
		a.later(func() { s.SeekCall(call.Step, r.call-1) })
	default:
		if len(objects) > 0 {
			a.choose(objects[0])
		}
		if t.opened == r.call {
			t.opened = 0
		} else {
			t.opened = r.call
		}
	}
	if r.continues {
		ui.CutLeft(&text, c.Px(indent))
	} else if r.call == applied {
		c.Icon(ui.Pt(row.Min.X+c.Px(8), (row.Min.Y+row.Max.Y)/2), ui.IconClosed, ui.Changed)
	}
	if r.text == "" {
		r.text = call.String()
	}
	c.Label(text, pen, r.text)
	if c.In.Over(row) {
		c.CopyableAs(row, strings.TrimSpace(call.String()+"   "+call.Site()))
		c.Hint(row, call.String()+"\nA click selects its object and lists its arguments. A double click pauses just after it.")
	}
}
