package scenes2d_test

import (
	"image"
	"slices"
	"testing"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/scenes2d"
	"github.com/retrace/retrace/scenes/sceneview"
)

func TestTheLetteringOfLimitsIsLegibleInTheSmallestWindow(t *testing.T) {
	const leastSize, leastGap = 11, 4 // pixels
	w := scenetest.Start(t, &scenes2d.Limits).World
	area := image.Rect(0, 0, 478, 464) // The panels leave this much of 1024 by 640.
	list := render.List{Clip: area}
	new(sceneview.Renderer).Draw(&list, w,
		sceneview.View{Scene: &scenes2d.Limits, Camera: sceneview.Frame(w, &scenes2d.Limits, render.Blend{}, area)})
	var fonts render.Fonts
	var taken []image.Rectangle
	for _, label := range list.Labels {
		text := image.Rect(0, -label.Font.Size, fonts.Width(label.Font, label.Text),
			0).Add(image.Pt(int(label.At.X), int(label.At.Y)))
		if label.Font.Size < leastSize || !text.In(area) || slices.ContainsFunc(taken, text.Inset(-leastGap).Overlaps) {
			t.Errorf("%q has size %d, at %v", label.Text, label.Font.Size, text)
		}
		taken = append(taken, text)
	}
	if len(taken) != 3*6 {
		t.Errorf("%d texts show", len(taken))
	}
}
