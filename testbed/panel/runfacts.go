package panel

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// RunFacts is the sidebar's tab of what the runs say of themselves, and of A's notes and rollbacks.
type RunFacts struct {
	OpenRollback func(recording.Rollback)

	scroll ui.Scroll
}

// Draw draws the tab.
func (f *RunFacts) Draw(c *ui.Canvas, area image.Rectangle, s *session.Session) {
	page := newPage(c, area)
	for i, t := range s.Tracks() {
		page.row(func(r image.Rectangle) { drawTrackName(c, r, i, t.Name) })
		addFacts(page, t.NamedRun)
	}
	marks := s.Tracks()[0].Marks()
	addNotes(page, s, marks.Notes)
	if len(marks.Rollbacks) > 0 {
		page.heading(countRollbacks(marks.Rollbacks))
	}
	for i, row := range page.drawWithList(&f.scroll, len(marks.Rollbacks)) {
		f.drawRollback(c, row, marks.Rollbacks[i], s.Diff())
	}
}

func (f *RunFacts) drawRollback(c *ui.Canvas, row image.Rectangle, r recording.Rollback, diff *session.Diff) {
	isOpen := diff != nil && diff.Rollback != nil && *diff.Rollback == r
	if c.Row(row, isOpen) {
		c.Later(func() { f.OpenRollback(r) })
	}
	text := ui.Inset(row, c.Px(6), 0)
	c.Icon(ui.Center(ui.CutLeft(&text, c.Px(8))), rollbackIcon(r), ui.Violet)
	ui.CutLeft(&text, c.Px(8))
	c.Hint(row, "Click to see "+rollbackShows(r)+".")
	c.Label(text, ui.Data, RollbackName(r))
}

func addFacts(page *page, named session.NamedRun) {
	info := named.Run.Info()
	page.text(ui.Data.In(ui.Changed), named.Warning())
	page.pair(string(info.Kind), named.Steps().String())
	if step, ok := named.Run.Confirmed(); ok {
		page.pair("confirmed", fmt.Sprintf("up to step %d", step))
	}
	engine := strings.Fields(info.Engine + " " + info.Target + " " + info.Kernel)
	page.pair("engine", strings.Join(engine, " "))
	for _, key := range slices.Sorted(maps.Keys(info.Facts)) {
		page.pair(key, info.Facts[key])
	}
}

// addNotes lists the notes nearest to the playhead. A click on one goes to its step.
func addNotes(page *page, s *session.Session, notes []session.Note) {
	const most = 200
	if len(notes) > most {
		page.heading(fmt.Sprintf("The nearest of %d notes", len(notes)))
		next := sort.Search(len(notes), func(i int) bool { return notes[i].Step >= s.Step() })
		first := min(max(next-most/2, 0), len(notes)-most)
		notes = notes[first : first+most]
	} else if len(notes) > 0 {
		page.heading(count(len(notes), "note"))
	}
	c := page.c
	for _, note := range notes {
		lines := c.Wrap(ui.Data, fmt.Sprintf("%d: %s", note.Step, note.Text), page.width()-c.Px(16))
		for i, line := range lines {
			page.row(func(row image.Rectangle) {
				if c.Row(row, note.Step == s.Step()) {
					c.Later(func() { s.PauseAt(note.Step) })
				}
				gutter := ui.CutLeft(&row, c.Px(16))
				if i == 0 {
					c.Icon(ui.Center(ui.CutLeft(&gutter, c.Px(8))), ui.IconFlag, ui.Teal)
				}
				c.Label(row, ui.Data, line)
			})
		}
	}
}
