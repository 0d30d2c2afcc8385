package timeline

import (
	"image"
	"math"
	"testing"

	"github.com/retrace/retrace/testbed/ui"
)

const hour = 60 * 60 * 60 // steps

func TestZoomGoesFromAnHourToSingleStepsAboutThePointer(t *testing.T) {
	for _, first := range []uint64{0, 1 << 60} {
		var x Axis
		x.Fit(first, first+hour, 1, 100, 800)
		for range 40 {
			x.Zoom(300, 1.4)
		}
		under := first + hour/4
		if from, to := x.Visible(); x.Step(300) != under || to-from > leastSpan || x.Pixel(under+1)-x.Pixel(under) < 60 {
			t.Errorf("steps %d to %d show, with %d under the pointer; want %d", from, to, x.Step(300), under)
		}
		x.Reveal(first + hour)
		if !x.Shows(first+hour) || x.Shows(under) {
			t.Error("the view did not move to the last step")
		}
		x.Zoom(300, 1e-9)
		if x.Zoomed() || x.Step(0) != first || x.Step(2000) != first+hour {
			t.Error("zooming out does not show the whole run")
		}
	}
}

func canvas() *ui.Canvas {
	x := new(ui.Context)
	x.Begin(ui.Input{}, 1)
	return x.Layer(image.Rect(0, 0, 800, 40))
}

func TestALaneCostsPixelsAndShowsALoneStep(t *testing.T) {
	var x Axis
	x.Fit(0, hour, 1, 0, 800)
	var spans Spans
	for step := uint64(0); step < hour/2; step += 2 {
		spans.Add(step)
	}
	spans.Add(hour * 3 / 4)
	c := canvas()
	x.Lane(c, c.Clip, spans, ui.Differs)
	if n := len(c.Vertices) / 4; n > 410 || c.Vertices[4*n-4].At.X != 600 || c.Vertices[4*n-3].At.X != 602 {
		t.Errorf("%d rectangles, the last from %v to %v", n, c.Vertices[4*n-4].At, c.Vertices[4*n-3].At)
	}
}

func TestAPlotKeepsASpikeOfOneStep(t *testing.T) {
	var x Axis
	x.Fit(0, hour, 1, 0, 800)
	s := NewSeries(0)
	for step := range uint64(hour) {
		s.Set(step, 1)
	}
	s.Set(100_001, 7)
	s.Set(5, 0)
	s.Set(6, math.NaN())
	for log, least := range map[bool]float64{false: 0, true: 1} {
		if lo, hi := x.Plot(canvas(), image.Rect(0, 0, 800, 40), log, Curve{s, ui.Ink}); lo != least || hi != 7 {
			t.Errorf("log %v: from %v to %v", log, lo, hi)
		}
	}
}
