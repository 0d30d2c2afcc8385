package render_test

import (
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
)

func TestEachShapeOfFigureReachesItsFarEnd(t *testing.T) {
	red := color.NRGBA{R: 255, A: 255}
	for shape, end := range map[recording.FigureShape]geom.Pos{
		recording.Line: {X: 4, Y: 2}, recording.Arrow: {X: 4, Y: 2}, recording.Box: {X: 4}, recording.Circle: {X: 3},
	} {
		var list render.List
		list.Figures(yardCamera, render.Style{}, recording.Figure{Shape: shape, B: geom.Pos{X: 4, Y: 2}, Radius: 3, Color: red})
		if !slices.Contains(marksNear(&list, end, 0.1), red) {
			t.Errorf("figure %v has nothing at %v", shape, end)
		}
	}
}

func TestTextsOfFiguresStayInViewAndApart(t *testing.T) {
	text := func(x float64, text string) recording.Figure {
		return recording.Figure{Shape: recording.Text, A: geom.Pos{X: x}, Text: text}
	}
	var list render.List
	for range 2 { // A reset forgets the texts of the frame before.
		list.Reset(yardCamera.View)
		list.Figures(yardCamera, render.Style{}, text(0, "first"), text(11.9, "over the edge"))
		list.Figures(yardCamera, render.Style{}, text(0.1, "covering"), text(-6, strings.Repeat("long ", 100)))
		if len(list.Labels) != 2 || list.Labels[0].Text != "first" || !strings.HasSuffix(list.Labels[1].Text, "…") {
			t.Errorf("got %v", list.Labels)
		}
	}
}
