package app

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/timeline"
	"github.com/retrace/retrace/testbed/ui"
)

// liveSpan is the fewest steps that a live scene's timeline spans, so that its
// first seconds fill it from the left instead of racing past.
const liveSpan = 600

type timelinePanel struct {
	axis     timeline.Axis
	goTo     ui.Field
	scrub    scrub
	overview ui.Grip
	panning  bool
	pointer  float32 // x in the frame before
	playhead uint64  // in the frame before
}

// scrub is a drag of the playhead, or with Shift of a range. Play stops for it, and goes
// on after it.
type scrub struct {
	active, resume, ranging bool
	from                    uint64
}

func (a *App) fitTimeline() {
	s, t, least := a.session, &a.timeline, uint64(1)
	if s.Scene() != nil {
		least = liveSpan
	}
	t.axis.Fit(s.Run().First(), s.Run().Last(), least, a.layout.Track.Min.X, a.layout.Track.Dx())
	if t.playhead != s.Playhead() && !t.scrub.active && !t.panning {
		t.axis.Reveal(s.Playhead())
	}
	t.playhead = s.Playhead()
}

func (a *App) timelineInput(c *ui.Canvas) {
	a.fitTimeline()
	s, t, in := a.session, &a.timeline, c.In
	over := in.Over(a.layout.Timeline)
	t.panning = t.panning && in.Right.Held
	if t.panning {
		t.axis.Pan(in.Pointer.X - t.pointer)
	}
	t.panning = t.panning || over && in.Right.Pressed
	t.pointer = in.Pointer.X
	if over {
		a.wheelTimeline(c)
	}

	grip := a.layout.Track
	if t.axis.Zoomed() {
		a.dragOverview(c, ui.CutTop(&grip, a.layout.Overview.Dy()))
	}
	grip.Min.X, grip.Max.X = grip.Min.X-c.Px(6), grip.Max.X+c.Px(12)
	step := t.axis.Step(in.Pointer.X)
	if c.Clicked(grip) && !a.hidePanels {
		t.scrub = scrub{active: true, resume: !s.Paused() && !s.Rewinding(), ranging: in.Shift, from: step}
		s.SetPaused(true)
	}
	switch {
	case !t.scrub.active:
		return
	case in.Pointer == in.Idle().Pointer: // a dialog has come up
	case !t.scrub.ranging:
		s.Seek(step)
	case step == t.scrub.from:
		a.clearRange()
	default:
		s.Range = &timeline.Span{First: min(step, t.scrub.from), Last: max(step, t.scrub.from)}
	}
	if !in.Left.Held {
		atEnd := s.Scene() == nil && s.Playhead() == s.Run().Last()
		s.SetPaused(s.Paused() && (!t.scrub.resume || atEnd))
		t.scrub = scrub{}
	}
}

// wheelTimeline zooms with the wheel, and pans with Shift or a sideways scroll.
func (a *App) wheelTimeline(c *ui.Canvas) {
	axis := &a.timeline.axis
	notches, sideways := heldNotches(c.In.Wheel), heldNotches(c.In.WheelX)
	if c.In.Shift {
		sideways += notches
		notches = 0
	}
	axis.Pan(float32(sideways) * float32(c.Px(60)))
	if notches != 0 {
		axis.Zoom(c.In.Pointer.X, math.Pow(1.4, notches))
	}
}

// heldNotches limits how far one frame's turn of the wheel counts.
func heldNotches(notches float64) float64 { return min(max(notches, -10), 10) }

// dragOverview pans with the thumb of the bar that shows which part of the run is in view.
func (a *App) dragOverview(c *ui.Canvas, bar image.Rectangle) {
	if !c.Dragged(bar) {
		return
	}
	t := &a.timeline
	from, to := t.axis.Share()
	width := float64(bar.Dx())
	start := t.overview.Follow(c, float64(c.In.Pointer.X)-float64(bar.Min.X), from*width, (to-from)*width)
	t.axis.CenterAt(float32(float64(bar.Min.X) + start + (to-from)*width/2))
}

func (a *App) drawTimeline(c *ui.Canvas) {
	a.fitTimeline()
	s, l, x := a.session, &a.layout, &a.timeline.axis
	c.Rect(l.Timeline, ui.Panel)
	if in := c.In; !in.Left.Held {
		step := x.Step(in.Pointer.X)
		c.Hint(l.Ruler, fmt.Sprintf("Step %d, %.2f s. The wheel zooms, and a right drag pans.", step, s.Run().Seconds(step)))
	}
	if x.Zoomed() {
		from, to := x.Share()
		bar := ui.Middle(l.Overview, l.Overview.Dx(), c.Px(4))
		c.Rect(bar, ui.Well)
		ui.CutLeft(&bar, min(int(from*float64(bar.Dx())), bar.Dx()-c.Px(6)))
		ink := ui.Off
		if c.Hovered(l.Overview) || c.Dragged(l.Overview) {
			ink = ui.Faint
		}
		c.Rect(ui.CutLeft(&bar, max(int((to-from)*float64(l.Overview.Dx())), c.Px(6))), ink)
		c.Hint(l.Overview, "The part of the run in view. Drag it, or press Z to see all.")
	}
	x.Ruler(c, l.Ruler)

	a.nameRow(c, l.Bar, ui.Small, "history", "Ticks are keyframes, flags notes, arrowheads rollbacks, and forks branches. A diamond is the marked snapshot, or the first difference.")
	c.Rect(l.Bar, ui.Well)
	c.Rect(x.Stretch(l.Bar, s.Run().First(), s.Run().Last()), ui.Face)
	c.Rect(x.Stretch(l.Bar, s.Run().First(), s.Step()), ui.Chosen)

	marks, whole := s.Tracks()[0].Marks(), wholeRun(s, 0)
	a.drawLane(c, l.Calls, whole, marks.Calls, ui.Accent, "calls", "Steps with calls besides Step. A taller mark is a call that was refused.")
	x.Lane(c, l.Calls, marks.Refusals, ui.Alarm)
	a.drawLane(c, l.Events, whole, marks.Events, ui.Teal, "events", "Steps in which shapes met, parted or struck, or a joint broke.")
	if diff := s.Diff(); diff != nil {
		for part := range physics.PartCount {
			if !l.Lanes[part].Empty() {
				a.drawLane(c, l.Lanes[part], diff.Shared, diff.Lanes[part], ui.Differs, part.String(), "The steps at which this part of the hash differs between A and B.")
			}
		}
	}
	a.drawPlots(c)

	rows := l.Track
	rows.Min.Y = l.Bar.Min.Y
	if r := s.Range; r != nil {
		band := x.Stretch(rows, r.First, r.Last)
		c.Rect(band, ui.Fade(ui.Ink, 26))
		c.Rect(ui.CutTop(&band, c.Px(2)), ui.Ink)
	}
	a.drawMarks(c)
	if x.Shows(s.Playhead()) {
		at := x.Pixel(s.Playhead())
		c.Rect(image.Rect(at-c.Px(1), rows.Min.Y, at+c.Px(1), rows.Max.Y+c.Px(2)), ui.Ink)
		c.Icon(ui.Pt(at, rows.Min.Y-c.Px(1)), ui.IconPlayhead, ui.Ink)
	}
}

func (a *App) drawLane(c *ui.Canvas, row image.Rectangle, extent timeline.Span, spans timeline.Spans, ink color.NRGBA, name, hint string) {
	pen := ui.Small
	if len(spans) > 0 {
		pen = pen.In(ink)
	}
	a.nameRow(c, row, pen, name, hint)
	row = ui.Inset(row, 0, c.Px(2))
	if whole := wholeRun(a.session, 0); whole.First == whole.Last && a.session.Scene() == nil { // one state has the whole width
		c.Rect(row, ui.Well)
		if len(spans) > 0 {
			c.Rect(row, ink)
		}
		return
	}
	c.Rect(a.timeline.axis.Stretch(row, extent.First, min(extent.Last+1, a.session.Run().Last())), ui.Well)
	if ink != ui.Differs {
		ink = render.Mix(ui.Well, ink, 0.55)
	}
	a.timeline.axis.Lane(c, row, spans, ink)
}

func (a *App) nameRow(c *ui.Canvas, row image.Rectangle, p ui.Pen, name, hint string) {
	row.Min.X, row.Max.X = c.Px(ui.Margin), row.Min.X-c.Px(12)
	c.Hint(row, hint)
	c.Right(&row, p, name, 0)
}
