package app

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"sort"
	"strings"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/timeline"
	"github.com/retrace/retrace/testbed/ui"
)

// drawMarks puts keyframes, rollbacks, notes and diamonds on the history bar.
func (a *App) drawMarks(c *ui.Canvas) {
	s, x, bar := a.session, &a.timeline.axis, a.layout.Bar
	free := 0
	for step := range s.Run().Keyframes() {
		if at := x.Pixel(step); x.Shows(step) && at >= free {
			c.Rect(image.Rect(at, bar.Max.Y-c.Px(3), at+c.Px(1), bar.Max.Y), render.Mix(ui.Chosen, ui.Ink, 0.4))
			free = at + c.Px(4)
		}
	}
	mark := func(step uint64, icon ui.Icon, ink color.NRGBA) (r image.Rectangle) {
		if x.Shows(step) {
			r = image.Rect(x.Pixel(step)-c.Px(5), bar.Min.Y, x.Pixel(step)+c.Px(5), bar.Max.Y)
			c.Icon(ui.Center(r), icon, ink)
		}
		return r
	}
	marks := s.Tracks()[0].Marks()
	spaced(c, x, len(marks.Rollbacks), func(i int) uint64 { return marks.Rollbacks[i].To }, func(i int) {
		r := marks.Rollbacks[i]
		at := mark(r.To, rollbackIcon(r), ui.Violet)
		if c.In.Over(at) {
			c.Hint(at, rollbackName(r)+". Double-click to see "+rollbackSight(r)+".")
		}
		if c.DoubleClicked(at) {
			a.timeline.scrub = scrub{}
			a.later(func() { a.openRollback(r) })
		}
	})
	spaced(c, x, len(marks.Notes), func(i int) uint64 { return marks.Notes[i].Step }, func(i int) {
		c.Hint(mark(marks.Notes[i].Step, ui.IconFlag, ui.Teal), marks.Notes[i].Text)
	})
	if step, ok := s.Mark(); ok {
		c.Hint(mark(step, ui.IconDiamond, ui.Changed), "The marked snapshot (F9)")
	}
	if diff := s.Diff(); diff != nil && !diff.Same {
		c.Hint(mark(diff.Step, ui.IconDiamond, ui.Differs), "The first difference (N)")
	}
}

// spaced draws those of n marks, in order of step, that are in view and have room.
func spaced(c *ui.Canvas, x *timeline.Axis, n int, step func(int) uint64, draw func(int)) {
	from, last := x.Visible()
	for {
		i := sort.Search(n, func(i int) bool { return step(i) >= from })
		if i == n || step(i) > last || step(i) == math.MaxUint64 {
			return
		}
		draw(i)
		from = max(x.Step(float32(x.Pixel(step(i))+c.Px(10))), step(i)+1)
	}
}

func rollbackName(r recording.Rollback) string {
	if r.Branch {
		return fmt.Sprintf("Branch at %d of %d", r.To, r.From)
	}
	return fmt.Sprintf("Rollback from %d to %d", r.From, r.To)
}

func rollbackIcon(r recording.Rollback) ui.Icon {
	if r.Branch {
		return ui.IconBranch
	}
	return ui.IconRollback
}

// rollbackSight says what opening a rollback shows.
func rollbackSight(r recording.Rollback) string {
	if r.Branch {
		return "the old steps beside the new ones"
	}
	return "the guess beside its correction"
}

// drawPlots draws the gap and the pinned numbers along the timeline.
func (a *App) drawPlots(c *ui.Canvas) {
	s, area := a.session, a.layout.Plots
	height := area.Dy() / max(a.arrangement().Plots, 1)
	if diff := s.Diff(); diff != nil && a.plots.Gap != nil {
		row := ui.CutTop(&area, height)
		gap, known := a.plots.Gap.At(s.Step())
		reading := fmt.Sprintf("%.3g m", gap)
		if !known && diff.At(s.Step()) == 0 {
			reading = "0 m"
		} else if !known {
			reading = ""
		}
		gutter := a.drawPlot(c, row, true, timeline.Curve{Series: a.plots.Gap, Ink: ui.Differs})
		c.Hint(gutter, "The farthest that a body or particle of B is from its twin in A. The scale is logarithmic.")
		namePlot(c, gutter, "largest gap (log scale)", reading)
	}
	for _, plot := range a.plots.Pinned {
		row := ui.CutTop(&area, height)
		if plot.Runs[0] == nil {
			continue
		}
		gutter := a.drawPlot(c, row, false, timeline.Curve{Series: plot.Runs[1], Ink: ui.Differs}, timeline.Curve{Series: plot.Runs[0], Ink: ui.Accent})
		if c.Glyph(ui.CutLeft(&gutter, c.Px(14)), ui.IconCross, ui.Off, "Remove this plot") {
			a.later(func() { a.plots.Toggle(plot.Pin) })
		}
		reading := ""
		if value, _ := plot.Runs[0].At(s.Step()); !math.IsNaN(value) {
			reading = strings.TrimSpace(fmt.Sprintf("%.4g %s", value, plot.Unit))
		}
		if plot.Object != inspect.Value && c.Clicked(gutter) {
			a.choose(plot.Object)
		}
		namePlot(c, gutter, plot.Name(), reading)
	}
}

// drawPlot draws curves and their scale, and returns the room for their name.
func (a *App) drawPlot(c *ui.Canvas, row image.Rectangle, log bool, curves ...timeline.Curve) (gutter image.Rectangle) {
	ui.CutTop(&row, c.Px(2))
	c.Rect(row, ui.Well)
	if lo, hi := a.timeline.axis.Plot(c, row, log, curves...); !math.IsNaN(lo) {
		scale := image.Rect(row.Max.X+c.Px(6), row.Min.Y, a.layout.Timeline.Max.X, row.Max.Y)
		digits := digitsToTellApart(lo, hi)
		c.Label(ui.CutTop(&scale, c.Px(13)), ui.Small, fmt.Sprintf("%.*g", digits, hi))
		c.Label(ui.CutBottom(&scale, c.Px(13)), ui.Small, fmt.Sprintf("%.*g", digits, lo))
	}
	return image.Rect(c.Px(6), row.Min.Y, row.Min.X-c.Px(12), row.Max.Y)
}

// digitsToTellApart returns how many significant digits the two ends of a scale need.
func digitsToTellApart(lo, hi float64) int {
	const usual, most = 3, 7 // More would not fit beside the plot.
	for digits := usual; digits <= most; digits++ {
		if fmt.Sprintf("%.*g", digits, lo) != fmt.Sprintf("%.*g", digits, hi) {
			return digits
		}
	}
	return usual
}

func namePlot(c *ui.Canvas, gutter image.Rectangle, name, reading string) {
	gutter = ui.Middle(gutter, gutter.Dx(), 2*c.Px(13))
	c.Right(new(ui.CutTop(&gutter, c.Px(13))), ui.Small, name, 0)
	c.Right(&gutter, ui.Small.In(ui.Ink), reading, 0)
}
