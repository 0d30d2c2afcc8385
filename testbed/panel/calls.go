package panel

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// Calls is the panel of what one step was made of: inputs, calls, events, notes and values.
type Calls struct {
	Selection *inspect.Selection
	Pins      Pins
	Watch     *inspect.Watch
	Source    *Source
	// Search goes to the nearest call or event that touches the selection.
	Search func(backwards bool)

	memo   inspect.Memo[callsKey]
	track  int // whose step it lists
	list   callList
	scroll ui.Scroll
	// revealing says to scroll to the cause once the playhead has arrived.
	revealing bool
}

// callsKey is all that the rows depend on.
type callsKey struct {
	position             inspect.Position
	track, opened, width int
	filter               *recording.Condition
}

// Reset forgets all that the panel knows of a session.
func (p *Calls) Reset() {
	*p = Calls{Selection: p.Selection, Pins: p.Pins, Watch: p.Watch, Source: p.Source, Search: p.Search}
}

// ShowTrack lists the calls of run A or run B.
func (p *Calls) ShowTrack(track int) { p.track = track }

// RevealCause scrolls, once the playhead has arrived, to the call that made the runs differ,
// or else to the first row that touches the selection.
func (p *Calls) RevealCause() { p.revealing = true }

// Draw draws the panel.
func (p *Calls) Draw(c *ui.Canvas, area image.Rectangle, s *session.Session) {
	area = ground(c, area, ui.CutLeft)
	area = ground(c, area, ui.CutTop)
	header := ui.Inset(ui.CutTop(&area, c.Px(28)), c.Px(ui.Margin), 0)
	p.track = min(p.track, len(s.Tracks())-1)
	p.drawButtons(c, &header, s)
	state := s.State(p.track)
	if state == nil {
		c.Label(header, ui.Heading, "NOT IN RUN B")
		return
	}
	p.refresh(c, s, area.Dx()-c.Px(36))
	c.Label(header, ui.Heading, fmt.Sprintf("IN STEP %d", p.list.step))
	if p.revealing && !s.Seeking() {
		p.revealing = false
		if s.AppliedIn(p.track) == 0 { // Otherwise the last call that was made is in view.
			p.scrollToCause(s, state)
		}
	}
	rows := p.list.rows
	if len(rows) == 0 {
		c.Paragraph(new(ui.Inset(area, c.Px(ui.Margin), 0)), ui.Data.In(ui.Faint), "The run starts here, so no calls lead to this step.")
	}
	for i, row := range c.Rows(ui.Inset(area, c.Px(4), 0), &p.scroll, len(rows), 18) {
		p.drawRow(c, row, s, state, rows[i])
	}
}

func (p *Calls) drawButtons(c *ui.Canvas, header *image.Rectangle, s *session.Session) {
	chip := func(label, hint string, do func()) {
		if c.Chip(header, " "+label+" ", false, hint) {
			c.Later(do)
		}
	}
	chip("»", "The selection's next call or event (K)", func() { p.Search(false) })
	chip("›", "One call on (C)", s.NextCall)
	chip("‹", "One call back (Shift+C)", s.PreviousCall)
	chip("«", "The selection's previous call or event (J)", func() { p.Search(true) })
	if s.Diff() == nil {
		return
	}
	ui.CutRight(header, c.Px(6))
	for track, letter := range slices.Backward(trackLetters[:]) {
		if c.Chip(header, letter, p.track == track, "Whose calls to list") {
			p.track = track
			p.list.opened = 0
			p.revealing = true
		}
	}
}

// refresh brings the rows up to date, and keeps the last call that was made in view.
func (p *Calls) refresh(c *ui.Canvas, s *session.Session, width int) {
	applied := s.AppliedIn(p.track)
	appliedBefore := p.memo.Key().position.Applied[p.track]
	var filter *recording.Condition
	if p.Watch.Filtering() && p.Watch.Condition.AsksForCalls() {
		filter = p.Watch.Condition
	}
	p.memo.Refresh(s, callsKey{inspect.PositionOf(s), p.track, p.list.opened, width, filter}, func() {
		p.list.filter = filter
		p.list.width = width
		p.list.fill(c, s.Tracks()[p.track], s.State(p.track), applied)
		if applied != appliedBefore && applied > 0 {
			p.scroll.RevealRows(p.list.rowsOf(applied))
		}
	})
}

func (p *Calls) scrollToCause(s *session.Session, state *session.State) {
	if cause := p.cause(s); cause > 0 {
		p.scroll.RevealRows(p.list.rowsOf(cause))
		return
	}
	p.scroll.Reveal(slices.IndexFunc(p.list.rows, func(r callRow) bool { return p.touchesSelection(state, r) }))
}

// cause returns the listed call that made the runs differ, or else the first that the condition names.
// It counts from 1, and is 0 for none.
func (p *Calls) cause(s *session.Session) int {
	culprit := slices.IndexFunc(p.list.calls, func(call recording.Call) bool { return p.isCulprit(s.Diff(), call) })
	return cmp.Or(culprit+1, slices.IndexFunc(p.list.calls, p.Watch.Names)+1)
}

// ShowSource shows the source of the listed call that is of most interest, and reports whether there is a call.
func (p *Calls) ShowSource(s *session.Session) bool {
	track := min(p.track, len(s.Tracks())-1)
	call := cmp.Or(p.list.opened, s.AppliedIn(track), p.cause(s), 1)
	if call > len(p.list.calls) {
		return false
	}
	p.Source.Show(s.Tracks()[track].NamedRun, p.list.calls[call-1].Sites, 0)
	return true
}

// isCulprit reports whether a call of the listed run is the one that made the runs differ.
func (p *Calls) isCulprit(d *session.Diff, call recording.Call) bool {
	if d == nil {
		return false
	}
	culprits := [2]*recording.Call{d.CallA, d.CallB}
	return session.SameCall(call, culprits[p.track])
}

func (p *Calls) touchesSelection(state *session.State, r callRow) bool {
	return slices.Contains(p.list.objects(state.View, r), p.Selection.Object)
}

func (p *Calls) drawRow(c *ui.Canvas, row image.Rectangle, s *session.Session, state *session.State, r callRow) {
	text := row
	gutter := ui.CutLeft(&text, c.Px(16))
	switch {
	case r.call > 0:
		p.drawCall(c, row, text, s, r)
	case r.frame > 0:
		p.drawFrame(c, row, text, s, r)
	case r.event != (inspect.Object{}):
		p.drawEvent(c, row, text, state.View, r.event)
	default:
		c.CopyableAs(row, r.whole)
		if r.isValue {
			p.Pins.draw(c, gutter, inspect.Pin{Object: inspect.Value, Field: r.name}, c.Hovered(row))
		}
		if r.continues {
			ui.CutLeft(&text, c.Width(ui.Data, r.name)+c.Px(8))
		} else {
			c.Left(&text, ui.Data.In(ui.Faint), r.name, 8)
		}
		c.Label(text, r.pen, r.text)
	}
	if p.touchesSelection(state, r) {
		c.Rect(ui.Inset(ui.CutLeft(&gutter, c.Px(2)), 0, c.Px(2)), ui.Ink)
	}
}

// drawFrame draws a line of a call's site, which leads to the source.
func (p *Calls) drawFrame(c *ui.Canvas, row, text image.Rectangle, s *session.Session, r callRow) {
	c.CopyableAs(row, r.whole)
	ui.CutLeft(&text, c.Width(ui.Data, r.name)+c.Px(8))
	clicked := drawSite(c, text, r.pen, r.text)
	if clicked {
		named := s.Tracks()[p.track].NamedRun
		sites := p.list.calls[r.under-1].Sites
		c.Later(func() { p.Source.Show(named, sites, r.frame-1) })
	}
}

func (p *Calls) drawEvent(c *ui.Canvas, row, text image.Rectangle, view recording.View, event inspect.Object) {
	if c.Row(row, event == p.Selection.Object) {
		p.Selection.Choose(event)
	}
	name := event.Kind
	if name == "event" {
		name = inspect.Summary(view, event)
	}
	c.Left(&text, ui.Data.In(ui.Teal), name, 8)
	c.Label(text, ui.Data, inspect.Bodies(view, event))
}

func (p *Calls) drawCall(c *ui.Canvas, row, text image.Rectangle, s *session.Session, r callRow) {
	call := p.list.calls[r.call-1]
	applied := s.AppliedIn(p.track)
	notYetMade := applied > 0 && r.call > applied
	pen := ui.Data
	switch {
	case p.isCulprit(s.Diff(), call):
		pen = pen.In(ui.Differs)
	case notYetMade:
		pen = pen.In(ui.Off)
	case p.Watch.Names(call):
		pen = pen.In(ui.Changed)
	}
	clicked := c.Row(row, false)
	if c.DoubleClicked(row) {
		c.Later(func() { s.SeekCall(call.Step, r.call-1) })
	} else if clicked {
		p.toggleCall(r.call)
		if named := s.Tracks()[p.track].NamedRun; p.Source.Open {
			c.Later(func() { p.Source.Show(named, call.Sites, 0) })
		}
	}
	if r.continues {
		ui.CutLeft(&text, c.Px(callIndent))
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

// toggleCall selects the object of a call, counted from 1, and lists or folds its arguments.
func (p *Calls) toggleCall(call int) {
	if objects := p.list.calls[call-1].Objects(); len(objects) > 0 {
		p.Selection.Choose(objects[0])
	}
	if p.list.opened == call {
		p.list.opened = 0
	} else {
		p.list.opened = call
	}
}
