package duel_test

import (
	"image"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/duel"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/sceneview"
)

func TestTheScoreboardShowsEachScore(t *testing.T) {
	w := scenetest.Start(t, &duel.Scene).World
	seen := map[string][2]uint32{}
	for _, score := range [][2]uint32{
		{0, 0}, {1, 0}, {0, 1}, {2, 0}, {3, 0}, {4, 0}, {5, 0}, {6, 0}, {7, 0}, {8, 0}, {9, 0}, {10, 0},
	} {
		duel.SetScore(w, score)
		img := image.NewRGBA(image.Rect(0, 0, 120, 40))
		list := render.List{Clip: img.Rect}
		new(sceneview.Renderer).Draw(&list, w,
			sceneview.View{Scene: &duel.Scene, Camera: render.Camera{Center: geom.Pos{Y: 10}, Zoom: 28, View: img.Rect}})
		render.Rasterize(img, &list)
		other, same := seen[string(img.Pix)]
		if same {
			t.Errorf("%v looks like %v", score, other)
		}
		seen[string(img.Pix)] = score
	}
}
