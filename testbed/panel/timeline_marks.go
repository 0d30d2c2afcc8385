package panel

import (
	"image"
	"image/color"
	"iter"
	"math"
	"sort"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/timeline"
	"github.com/retrace/retrace/testbed/ui"
)

// drawMarks puts keyframes, rollbacks, notes and diamonds on the history bar.
func (t *Timeline) drawMarks(c *ui.Canvas, s *session.Session) {
	t.drawKeyframes(c, s.Run())
	marks := s.Tracks()[0].Marks()
	for r := range spaced(c, &t.Axis, marks.Rollbacks, func(r recording.Rollback) uint64 { return r.To }) {
		at := t.drawMark(c, r.To, rollbackIcon(r), ui.Violet)
		if c.In.Over(at) {
			c.Hint(at, RollbackName(r)+". Double-click to see "+rollbackShows(r)+".")
		}
		if c.DoubleClicked(at) {
			t.scrub = scrub{}
			c.Later(func() { t.OpenRollback(r) })
		}
	}
	for note := range spaced(c, &t.Axis, marks.Notes, func(n session.Note) uint64 { return n.Step }) {
		c.Hint(t.drawMark(c, note.Step, ui.IconFlag, ui.Teal), note.Text)
	}
	if step, ok := s.Mark(); ok {
		c.Hint(t.drawMark(c, step, ui.IconDiamond, ui.Changed), "The marked snapshot (F9)")
	}
	if diff := s.Diff(); diff != nil && !diff.Same {
		c.Hint(t.drawMark(c, diff.Step, ui.IconDiamond, ui.Differs), "The first difference (N)")
	}
}

func (t *Timeline) drawKeyframes(c *ui.Canvas, run *recording.Run) {
	bottom := t.Rows.Bar.Max.Y
	firstFree := 0 // pixel
	for step := range run.Keyframes() {
		if at := t.Axis.Pixel(step); t.Axis.Shows(step) && at >= firstFree {
			c.Rect(image.Rect(at, bottom-c.Px(3), at+c.Px(1), bottom), render.Mix(ui.Chosen, ui.Ink, 0.4))
			firstFree = at + c.Px(4)
		}
	}
}

// drawMark draws an icon at a step, and returns where. That is empty if the step is out of view.
func (t *Timeline) drawMark(c *ui.Canvas, step uint64, icon ui.Icon, ink color.NRGBA) image.Rectangle {
	if !t.Axis.Shows(step) {
		return image.Rectangle{}
	}
	at := t.Axis.Pixel(step)
	r := image.Rect(at-c.Px(5), t.Rows.Bar.Min.Y, at+c.Px(5), t.Rows.Bar.Max.Y)
	c.Icon(ui.Center(r), icon, ink)
	return r
}

// spaced visits those of some marks, which are in order of step, that are in view and have room.
func spaced[M any](c *ui.Canvas, axis *timeline.Axis, marks []M, stepOf func(M) uint64) iter.Seq[M] {
	return func(yield func(M) bool) {
		from, last := axis.Visible()
		for {
			i := sort.Search(len(marks), func(i int) bool { return stepOf(marks[i]) >= from })
			if i == len(marks) {
				return
			}
			step := stepOf(marks[i])
			if step > last || step == math.MaxUint64 || !yield(marks[i]) {
				return
			}
			firstFree := axis.Pixel(step) + c.Px(10)
			from = max(axis.Step(float32(firstFree)), step+1)
		}
	}
}
