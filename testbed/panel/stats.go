package panel

import (
	"fmt"
	"image"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/timeline"
	"github.com/retrace/retrace/testbed/ui"
)

// Stats is the sidebar's tab of stage timings, capacity and misuse.
type Stats struct {
	// Counts returns what the status bar has counted, which is too costly to count twice.
	Counts func() session.Counts

	scroll ui.Scroll
}

// A gauge that is fuller than warningShare changes color. A stage's time is no cause for a
// warning, so a whole step fills only stageShare of one.
const (
	warningShare = 0.9
	stageShare   = 0.89
)

// Draw draws the tab.
func (t *Stats) Draw(c *ui.Canvas, area image.Rectangle, s *session.Session) {
	page := newPage(c, area)
	page.heading("Last step simulated")
	stages := s.State(0).StageTimes()
	var total time.Duration
	for _, stage := range stages {
		total += stage.Time
	}
	for _, stage := range stages {
		addGauge(page, stage.Name, milliseconds(stage.Time), stageShare*float64(stage.Time)/float64(max(total, 1)))
	}
	page.pair("all stages", milliseconds(total))

	page.heading("Capacity")
	for _, pool := range t.Counts().Pools {
		addGauge(page, pool.Name, fmt.Sprintf("%d of %d", pool.Used, pool.Capacity), float64(pool.Used)/float64(pool.Capacity))
	}

	page.heading("Last misuse")
	if text := lastMisuse(s); text != "" {
		page.text(ui.Data.In(ui.Alarm), text)
	} else {
		page.text(ui.Data.In(ui.Faint), "No call has been refused.")
	}
	page.draw(&t.scroll)
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.3f ms", d.Seconds()*1000) }

func addGauge(page *page, name, value string, share float64) {
	c := page.c
	ink := ui.Chosen
	if share >= warningShare {
		ink = ui.Differs
	}
	page.row(func(r image.Rectangle) {
		c.Meter(ui.CutBottom(new(r), c.Px(2)), share, ink)
		c.Pair(&r, strings.ToLower(name), value)
	})
}

// lastMisuse describes the last refused call up to the step that is shown, or returns "".
func lastMisuse(s *session.Session) string {
	refusals := s.Tracks()[0].Marks().Refusals
	begun := sort.Search(len(refusals), func(i int) bool { return refusals[i].First > s.Step() })
	refusals = refusals[:begun]
	if s.AtHead() && s.Applied() > 0 { // Edits wait for the next step, which has no marks yet.
		refusals = append(slices.Clip(refusals), timeline.Span{First: s.Step() + 1, Last: s.Step() + 1})
	}
	for _, span := range slices.Backward(refusals) {
		step := max(min(span.Last, s.Step()), span.First)
		calls, _ := s.Run().Calls(step) // The list of calls reports a step that cannot be read.
		for _, call := range slices.Backward(calls) {
			if call.Refused != "" {
				reason := strings.TrimPrefix(call.Refused, call.Name+": ")
				return fmt.Sprintf("Step %d, %s: %s\n%s", step, call.Name, reason, call.Site())
			}
		}
	}
	return ""
}
