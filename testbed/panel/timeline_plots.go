package panel

import (
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/timeline"
	"github.com/retrace/retrace/testbed/ui"
)

// PlotCount returns how many plots need room: the pinned numbers, and the gap between two runs.
func (t *Timeline) PlotCount(s *session.Session) int {
	if s.Diff() != nil {
		return len(t.Plots.Pinned) + 1
	}
	return len(t.Plots.Pinned)
}

func (t *Timeline) drawPlots(c *ui.Canvas, s *session.Session) {
	area := t.Rows.Plots
	height := area.Dy() / max(t.PlotCount(s), 1)
	if s.Diff() != nil && t.Plots.Gap != nil {
		t.drawGap(c, ui.CutTop(&area, height), s)
	}
	for _, plot := range t.Plots.Pinned {
		row := ui.CutTop(&area, height)
		if plot.Runs[0] != nil {
			t.drawPinned(c, row, plot, s.Step())
		}
	}
}

func (t *Timeline) drawGap(c *ui.Canvas, row image.Rectangle, s *session.Session) {
	var reading string
	if gap, known := t.Plots.Gap.At(s.Step()); known {
		reading = fmt.Sprintf("%.3g m", gap)
	} else if s.Diff().At(s.Step()) == 0 {
		reading = "0 m"
	}
	gutter := t.drawCurves(c, row, true, timeline.Curve{Series: t.Plots.Gap, Ink: ui.Differs})
	c.Hint(gutter, "The farthest that a body or particle of B is from its twin in A. The scale is logarithmic.")
	namePlot(c, gutter, "largest gap (log scale)", reading)
	t.drawPointedValue(c, row, "m", false, timeline.Curve{Series: t.Plots.Gap, Ink: ui.Differs})
}

func (t *Timeline) drawPinned(c *ui.Canvas, row image.Rectangle, plot *inspect.Plot, step uint64) {
	a := timeline.Curve{Series: plot.Runs[0], Ink: trackColors[0]}
	b := timeline.Curve{Series: plot.Runs[1], Ink: trackColors[1]}
	gutter := t.drawCurves(c, row, false, b, a)
	cross := ui.CutLeft(&gutter, c.Px(14))
	if c.Glyph(cross, ui.IconCross, ui.Off, "Remove this plot") {
		c.Later(func() { t.Plots.Toggle(plot.Pin) })
	}
	var reading string
	if value, _ := a.At(step); !math.IsNaN(value) {
		reading = withUnit(value, plot.Unit)
	}
	if plot.OfObject() && c.Clicked(gutter) {
		t.Selection.Choose(plot.Object)
	}
	if plot.Pin == inspect.StepTime {
		c.Hint(gutter, "How long this machine takes to simulate each step. The game's own times are not recorded.")
	}
	namePlot(c, gutter, plot.Name(), reading)
	t.drawPointedValue(c, row, plot.Unit, plot.Object == inspect.Measure, a, b)
}

func withUnit(value float64, unit string) string {
	return strings.TrimSpace(fmt.Sprintf("%.4g %s", value, unit))
}

// drawPointedValue writes on a plot what its curves are at the step that the pointer is at, on any plot.
// With peaks, it prefers the highest of the steps that share a pixel.
func (t *Timeline) drawPointedValue(c *ui.Canvas, row image.Rectangle, unit string, peaks bool, curves ...timeline.Curve) {
	if !c.In.Over(t.Rows.Plots) {
		return
	}
	step, found := t.Axis.Pick(curves[0].Series, c.In.Pointer.X, peaks)
	if !found {
		return
	}
	texts := []string{fmt.Sprintf("step %d", step)}
	pens := []ui.Pen{ui.Small}
	for _, curve := range curves {
		if value, _ := curve.At(step); !math.IsNaN(value) {
			texts = append(texts, withUnit(value, unit))
			pens = append(pens, ui.Small.In(curve.Ink))
		}
	}
	const gap = 6 // points
	width := c.Px(gap)
	for _, text := range texts {
		width += c.Width(ui.Small, text) + c.Px(gap)
	}
	at := t.Axis.Pixel(step)
	c.Rect(image.Rect(at, row.Min.Y, at+c.Px(1), row.Max.Y), ui.Faint)
	left := at + c.Px(2*gap)
	if left+width > row.Max.X {
		left = at - c.Px(2*gap) - width
	}
	card := ui.Middle(image.Rect(left, row.Min.Y, left+width, row.Max.Y), width, c.Px(18))
	top := c.Layer(row)
	top.Card(card, ui.Rule)
	top.CopyableAs(row, strings.Join(texts, " "))
	ui.CutLeft(&card, c.Px(gap))
	for i, text := range texts {
		top.Left(&card, pens[i], text, gap)
	}
}

// drawCurves draws curves and their scale, and returns the room for their name.
func (t *Timeline) drawCurves(c *ui.Canvas, row image.Rectangle, log bool, curves ...timeline.Curve) (gutter image.Rectangle) {
	ui.CutTop(&row, c.Px(2))
	c.Rect(row, ui.Well)
	lo, hi := t.Axis.Plot(c, row, log, curves...)
	if !math.IsNaN(lo) {
		scale := image.Rect(row.Max.X+c.Px(6), row.Min.Y, t.Rows.Timeline.Max.X, row.Max.Y)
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
	top := ui.CutTop(&gutter, c.Px(13))
	c.Right(&top, ui.Small, name, 0)
	c.Right(&gutter, ui.Small.In(ui.Ink), reading, 0)
}
