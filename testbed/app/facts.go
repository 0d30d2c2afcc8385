package app

import (
	"fmt"
	"image"
	"maps"
	"reflect"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/timeline"
	"github.com/retrace/retrace/testbed/ui"
)

// drawRun is the sidebar's tab of what the runs say of themselves, and of A's notes and rollbacks.
func (a *App) drawRun(c *ui.Canvas, area image.Rectangle) {
	s, page := a.session, newPage(c, area)
	for i, t := range s.Tracks() {
		info := t.Run.Info()
		page.row(func(r image.Rectangle) { drawTrackName(c, r, i, t.Name) })
		page.text(ui.Data.In(ui.Changed), warning(t))
		page.pair(string(info.Kind), describe(wholeRun(s, i)))
		if step, ok := t.Run.Confirmed(); ok {
			page.pair("confirmed", fmt.Sprintf("up to step %d", step))
		}
		page.pair("engine", strings.Join(strings.Fields(info.Engine+" "+info.Target+" "+info.Kernel), " "))
		for _, key := range slices.Sorted(maps.Keys(info.Facts)) {
			page.pair(key, info.Facts[key])
		}
	}
	marks := s.Tracks()[0].Marks()
	a.addNotes(page, marks.Notes)
	if len(marks.Rollbacks) > 0 {
		page.heading(countRollbacks(marks.Rollbacks))
	}
	for i, row := range page.draw(&a.sidebar.run, len(marks.Rollbacks)) {
		r, text := marks.Rollbacks[i], ui.Inset(row, c.Px(6), 0)
		icon := ui.Center(ui.CutLeft(&text, c.Px(8)))
		ui.CutLeft(&text, c.Px(8))
		if d := s.Diff(); c.Row(row, d != nil && d.Rollback != nil && *d.Rollback == r) {
			a.later(func() { a.openRollback(r) })
		}
		c.Icon(icon, rollbackIcon(r), ui.Violet)
		c.Hint(row, "Click to see "+rollbackSight(r)+".")
		c.Label(text, ui.Data, rollbackName(r))
	}
}

// countRollbacks reads like "12 rollbacks", "1 branch" or "12 rollbacks, 2 branches".
func countRollbacks(rollbacks []recording.Rollback) string {
	branches := 0
	for _, r := range rollbacks {
		if r.Branch {
			branches++
		}
	}
	var counts []string
	if guesses := len(rollbacks) - branches; guesses > 0 {
		counts = append(counts, count(guesses, "rollback"))
	}
	if branches == 1 {
		counts = append(counts, "1 branch")
	} else if branches > 1 {
		counts = append(counts, fmt.Sprintf("%d branches", branches))
	}
	return strings.Join(counts, ", ")
}

// addNotes lists the notes nearest to the playhead. A click on one goes to its step.
func (a *App) addNotes(page *page, notes []session.Note) {
	const most = 200
	c, s := page.c, a.session
	if len(notes) > most {
		page.heading(fmt.Sprintf("The nearest of %d notes", len(notes)))
		at := sort.Search(len(notes), func(i int) bool { return notes[i].Step >= s.Step() })
		notes = notes[min(max(at-most/2, 0), len(notes)-most):][:most]
	} else if len(notes) > 0 {
		page.heading(count(len(notes), "note"))
	}
	for _, note := range notes {
		for i, line := range c.Wrap(ui.Data, fmt.Sprintf("%d: %s", note.Step, note.Text), page.width()-c.Px(16)) {
			page.row(func(row image.Rectangle) {
				if c.Row(row, note.Step == s.Step()) {
					a.later(func() { s.PauseAt(note.Step) })
				}
				if icon := ui.CutLeft(&row, c.Px(16)); i == 0 {
					c.Icon(ui.Center(ui.CutLeft(&icon, c.Px(8))), ui.IconFlag, ui.Teal)
				}
				c.Label(row, ui.Data, line)
			})
		}
	}
}

// drawStats is the sidebar's tab of stage timings, capacity and misuse. It reads the
// engine's structs by reflection, so that a new stage or pool shows by itself.
func (a *App) drawStats(c *ui.Canvas, area image.Rectangle) {
	w, page := a.session.World(), newPage(c, area)
	gauge := func(name, value string, share float64) {
		page.row(func(r image.Rectangle) {
			ink := ui.Chosen
			if share >= 0.9 {
				ink = ui.Differs
			}
			c.Meter(ui.CutBottom(new(r), c.Px(2)), share, ink)
			c.Pair(&r, strings.ToLower(name), value)
		})
	}
	milliseconds := func(d time.Duration) string { return fmt.Sprintf("%.3f ms", d.Seconds()*1000) }

	var total time.Duration
	timings := reflect.ValueOf(w.Timings())
	for _, stage := range timings.Fields() {
		total += time.Duration(stage.Int())
	}
	page.heading("Last step simulated")
	for f, stage := range timings.Fields() {
		gauge(f.Name, milliseconds(time.Duration(stage.Int())), 0.89*float64(stage.Int())/float64(max(total, 1)))
	}
	page.pair("all stages", milliseconds(total))

	page.heading("Capacity")
	counters := reflect.ValueOf(a.status.counters)
	for f, capacity := range reflect.ValueOf(w.Capacity()).Fields() {
		if used := counters.FieldByName(f.Name); used.IsValid() && capacity.Int() > 0 {
			gauge(f.Name, fmt.Sprintf("%d of %d", used.Int(), capacity.Int()), float64(used.Int())/float64(capacity.Int()))
		}
	}

	page.heading("Last misuse")
	if text := a.lastMisuse(); text != "" {
		page.text(ui.Data.In(ui.Alarm), text)
	} else {
		page.text(ui.Data.In(ui.Faint), "No call has been refused.")
	}
	page.show(&a.sidebar.stats)
}

// lastMisuse describes the last refused call up to the step that is shown, or returns "".
func (a *App) lastMisuse() string {
	s := a.session
	refusals := s.Tracks()[0].Marks().Refusals
	refusals = refusals[:sort.Search(len(refusals), func(i int) bool { return refusals[i].First > s.Step() })]
	if s.AtHead() && s.Applied() > 0 {
		refusals = append(slices.Clip(refusals), timeline.Span{First: s.Step() + 1, Last: s.Step() + 1})
	}
	for _, span := range slices.Backward(refusals) {
		step := max(min(span.Last, s.Step()), span.First)
		calls, _ := s.Run().Calls(step) // the list of calls reports a step that cannot be read
		for _, call := range slices.Backward(calls) {
			if call.Refused != "" {
				return fmt.Sprintf("Step %d, %s: %s\n%s", step, call.Name, strings.TrimPrefix(call.Refused, call.Name+": "), call.Site())
			}
		}
	}
	return ""
}
