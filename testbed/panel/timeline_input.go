package panel

import (
	"image"
	"math"

	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/timeline"
	"github.com/retrace/retrace/testbed/ui"
)

// scrub is a drag of the playhead, or with Shift of a range. Play stops for it, and goes
// on after it.
type scrub struct {
	active     bool
	wasPlaying bool
	picksRange bool
	from       uint64
}

// Scrubbing reports whether the user is dragging the playhead or a range.
func (t *Timeline) Scrubbing() bool { return t.scrub.active }

// Dragging reports whether the user is scrubbing or panning.
func (t *Timeline) Dragging() bool { return t.scrub.active || t.panning }

// Input pans, zooms and scrubs. Call it before the session advances, so that the frame
// shows the step under the pointer.
func (t *Timeline) Input(c *ui.Canvas, s *session.Session) {
	t.Fit(s)
	t.panAndZoom(c)
	grip := t.Rows.Track
	if t.Axis.Zoomed() {
		t.dragOverview(c, ui.CutTop(&grip, t.Rows.Overview.Dy()))
	}
	// A press just beyond either end of the track goes to that end.
	grip.Min.X -= c.Px(6)
	grip.Max.X += c.Px(12)
	step := t.Axis.Step(c.In.Pointer.X)
	if c.Clicked(grip) {
		t.scrub = scrub{active: true, wasPlaying: !s.Paused() && !s.Rewinding(), picksRange: c.In.Shift, from: step}
		s.SetPaused(true)
	}
	if t.scrub.active {
		t.scrubTo(c.In, s, step)
	}
}

func (t *Timeline) scrubTo(in ui.Input, s *session.Session, step uint64) {
	from := t.scrub.from
	underDialog := in.Pointer == in.Idle().Pointer
	switch {
	case underDialog:
	case !t.scrub.picksRange:
		s.Seek(step)
	case step == from:
		s.ClearRange()
	default:
		s.Range = &timeline.Span{First: min(step, from), Last: max(step, from)}
	}
	if in.Left.Held {
		return
	}
	atEndOfFile := s.Scene() == nil && !s.Following() && s.Playhead() == s.Run().Last()
	resumes := t.scrub.wasPlaying && !atEndOfFile
	s.SetPaused(s.Paused() && !resumes)
	t.scrub = scrub{}
}

// panAndZoom zooms with the wheel. It pans with a right drag, a sideways scroll, or the
// wheel and Shift.
func (t *Timeline) panAndZoom(c *ui.Canvas) {
	const zoomPerNotch = 1.4
	in := c.In
	t.panning = t.panning && in.Right.Held
	if t.panning {
		t.Axis.Pan(in.Pointer.X - t.pointer)
	}
	t.pointer = in.Pointer.X
	if !in.Over(t.Rows.Timeline) {
		return
	}
	t.panning = t.panning || in.Right.Pressed
	notches, sideways := in.Notches()
	if in.Shift {
		sideways += notches
		notches = 0
	}
	t.Axis.Pan(float32(sideways) * float32(c.Px(ui.PanPerNotch)))
	if notches != 0 {
		t.Axis.Zoom(in.Pointer.X, math.Pow(zoomPerNotch, notches))
	}
}

// dragOverview pans with the thumb of the bar that shows which part of the run is in view.
func (t *Timeline) dragOverview(c *ui.Canvas, bar image.Rectangle) {
	if !c.Dragged(bar) {
		return
	}
	from, to := t.Axis.Share()
	left := float64(bar.Min.X)
	width := float64(bar.Dx())
	thumb := (to - from) * width
	start := t.overview.Follow(c, float64(c.In.Pointer.X)-left, from*width, thumb)
	t.Axis.CenterAt(float32(left + start + thumb/2))
}
