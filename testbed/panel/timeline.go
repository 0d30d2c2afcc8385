package panel

import (
	"fmt"
	"image"
	"image/color"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/timeline"
	"github.com/retrace/retrace/testbed/ui"
)

// Timeline is the panel of a run's steps: the playhead, marks, lanes and plots.
type Timeline struct {
	Plots        *inspect.Plots
	Inputs       *inspect.Inputs
	Watch        *inspect.Watch
	Selection    *inspect.Selection
	OpenRollback func(recording.Rollback)

	// Rows is where the panel lies. Unlike others, it takes input before it is drawn, so
	// this is set whenever the panels are docked.
	Rows TimelineRows
	Axis timeline.Axis

	scrub    scrub
	overview ui.Grip
	panning  bool
	pointer  float32 // x in the frame before
	playhead uint64  // in the frame before
}

// TimelineRows is the parts of the timeline, in pixels.
type TimelineRows struct {
	Timeline image.Rectangle // all of the panel
	Track    image.Rectangle // the part that maps to steps, which the rest divide

	Overview, Ruler, Bar, Calls, Events, Plots image.Rectangle
	// Inputs has a row for each player that there is room for, and at least one.
	Inputs [inspect.MostPlayers]image.Rectangle
	// Lanes has a row for each hash part that is compared.
	Lanes [physics.PartCount]image.Rectangle
}

// Reset forgets all that the panel knows of a session.
func (t *Timeline) Reset() {
	*t = Timeline{Plots: t.Plots, Inputs: t.Inputs, Watch: t.Watch, Selection: t.Selection, OpenRollback: t.OpenRollback, Rows: t.Rows}
}

// Fit lays the axis over the run as it now is, and keeps a moving playhead in view.
func (t *Timeline) Fit(s *session.Session) {
	// A live scene's first seconds fill the timeline from the left, instead of racing past.
	const leastLiveSteps = 600
	least := uint64(1)
	if s.Scene() != nil || s.Growing() {
		least = leastLiveSteps
	}
	t.Axis.Fit(s.Run().First(), s.Run().Last(), least, t.Rows.Track.Min.X, t.Rows.Track.Dx())
	if t.playhead != s.Playhead() && !t.Dragging() {
		t.Axis.Reveal(s.Playhead())
	}
	t.playhead = s.Playhead()
}

// Draw draws the panel.
func (t *Timeline) Draw(c *ui.Canvas, s *session.Session) {
	t.Fit(s)
	rows := &t.Rows
	axis := &t.Axis
	c.Rect(rows.Timeline, ui.Panel)
	if !c.In.Left.Held {
		step := axis.Step(c.In.Pointer.X)
		c.Hint(rows.Ruler, fmt.Sprintf("Step %d, %.2f s. The wheel zooms, and a right drag pans.", step, s.Run().Seconds(step)))
	}
	if axis.Zoomed() {
		t.drawOverview(c)
	}
	axis.Ruler(c, rows.Ruler)

	nameRow(c, rows.Bar, ui.Small, "history", "Ticks are keyframes, flags notes, arrowheads rollbacks, and forks branches. A diamond is the marked snapshot, or the first difference.")
	c.Rect(rows.Bar, ui.Well)
	c.Rect(axis.Between(rows.Bar, s.Run().First(), s.Run().Last()), ui.Face)
	c.Rect(axis.Between(rows.Bar, s.Run().First(), s.Step()), ui.Chosen)
	t.drawLanes(c, s)
	t.drawPlots(c, s)

	belowRuler := rows.Track
	belowRuler.Min.Y = rows.Bar.Min.Y
	if r := s.Range; r != nil {
		band := axis.Between(belowRuler, r.First, r.Last)
		c.Rect(band, ui.Fade(ui.Ink, 26))
		c.Rect(ui.CutTop(&band, c.Px(2)), ui.Ink)
	}
	t.drawMarks(c, s)
	if axis.Shows(s.Playhead()) {
		at := axis.Pixel(s.Playhead())
		c.Rect(image.Rect(at-c.Px(1), belowRuler.Min.Y, at+c.Px(1), belowRuler.Max.Y+c.Px(2)), ui.Ink)
		c.Icon(ui.Pt(at, belowRuler.Min.Y-c.Px(1)), ui.IconPlayhead, ui.Ink)
	}
}

// drawOverview draws the bar that shows which part of the run is in view.
func (t *Timeline) drawOverview(c *ui.Canvas) {
	row := t.Rows.Overview
	bar := ui.Middle(row, row.Dx(), c.Px(4))
	c.Rect(bar, ui.Well)
	ink := ui.Off
	if c.Hovered(row) || c.Dragged(row) {
		ink = ui.Faint
	}
	from, to := t.Axis.Share()
	leastThumb := c.Px(6)
	ui.CutLeft(&bar, min(int(from*float64(bar.Dx())), bar.Dx()-leastThumb))
	thumb := ui.CutLeft(&bar, max(int((to-from)*float64(row.Dx())), leastThumb))
	c.Rect(thumb, ink)
	c.Hint(row, "The part of the run in view. Drag it, or press Z to see all.")
}

// lane is a row that marks some of the steps in an extent.
type lane struct {
	row        image.Rectangle
	extent     timeline.Span
	marked     timeline.Spans
	ink        color.NRGBA
	name, hint string
}

func (t *Timeline) drawLanes(c *ui.Canvas, s *session.Session) {
	a := s.Tracks()[0]
	marks := a.Marks()
	if t.Watch.Filtering() {
		t.drawMatches(c, s)
	} else {
		t.drawLane(c, s, lane{t.Rows.Calls, a.Steps(), marks.Calls, ui.Accent, "calls", "Steps with calls besides Step. A taller mark is a call that was refused."})
		t.Axis.Lane(c, t.Rows.Calls, marks.Refusals, ui.Alarm)
	}
	t.drawLane(c, s, lane{t.Rows.Events, a.Steps(), marks.Events, ui.Teal, "events", "Steps in which shapes met, parted or struck, or a joint broke."})
	t.drawInputs(c, s)
	diff := s.Diff()
	if diff == nil {
		return
	}
	for part := range physics.PartCount {
		if row := t.Rows.Lanes[part]; !row.Empty() {
			t.drawLane(c, s, lane{row, diff.Shared, diff.Lanes[part], ui.Differs, part.String(), "The steps at which this part of the hash differs between A and B."})
		}
	}
}

// drawMatches draws the lane of calls as a condition filters it. Its ground grows as the steps are tested.
func (t *Timeline) drawMatches(c *ui.Canvas, s *session.Session) {
	first := s.Run().First()
	name := "matches"
	if tested, all := t.Watch.Tested(), s.Horizon()-first+1; tested+1 < all {
		name += fmt.Sprintf(", %d%% tested", 100*tested/all)
	}
	extent := timeline.Span{First: first, Last: first + max(t.Watch.Tested(), 1) - 1}
	t.drawLane(c, s, lane{t.Rows.Calls, extent, t.Watch.Steps, ui.Changed, name, "The steps at which this holds: " + t.Watch.Condition.String()})
}

func (t *Timeline) drawLane(c *ui.Canvas, s *session.Session, l lane) {
	pen := ui.Small
	if len(l.marked) > 0 {
		pen = pen.In(l.ink)
	}
	nameRow(c, l.row, pen, l.name, l.hint)
	row := ui.Inset(l.row, 0, c.Px(2))
	if s.OneState() { // The state has the whole width.
		c.Rect(row, ui.Well)
		if len(l.marked) > 0 {
			c.Rect(row, l.ink)
		}
		return
	}
	c.Rect(t.Axis.Between(row, l.extent.First, min(l.extent.Last+1, s.Run().Last())), ui.Well)
	ink := l.ink
	if ink != ui.Differs && ink != ui.Changed { // Differences and matches stand out from the rest.
		ink = render.Mix(ui.Well, ink, 0.55)
	}
	t.Axis.Lane(c, row, l.marked, ink)
}

// nameRow writes a row's name in the gutter to its left.
func nameRow(c *ui.Canvas, row image.Rectangle, p ui.Pen, name, hint string) {
	gutter := row
	gutter.Min.X = c.Px(ui.Margin)
	gutter.Max.X = row.Min.X - c.Px(12)
	c.Hint(gutter, hint)
	c.Right(&gutter, p, name, 0)
}
