package render_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/retrace/retrace/render"
)

type still struct{ *image.RGBA }

func (s still) Pixels() (*image.RGBA, uint64) { return s.RGBA, 0 }

func TestABitmapIsStretchedOverTheClipAndUnderTheTriangles(t *testing.T) {
	left, right := color.RGBA{255, 0, 0, 255}, color.RGBA{0, 255, 0, 255}
	source := image.NewRGBA(image.Rect(5, 5, 7, 6))
	source.SetRGBA(5, 5, left)
	source.SetRGBA(6, 5, right)
	list := render.List{Clip: image.Rect(2, 0, 10, 4), Bitmap: still{source}}
	list.Rect(image.Rect(0, 3, 8, 4), color.NRGBA{0, 0, 255, 255})
	img := image.NewRGBA(image.Rect(0, 0, 8, 4))
	render.Rasterize(img, &list)
	for at, want := range map[image.Point]color.RGBA{{1, 0}: {}, {2, 0}: left, {5, 2}: left, {6, 2}: right, {6, 3}: {0, 0, 255, 255}} {
		if got := img.RGBAAt(at.X, at.Y); got != want {
			t.Errorf("the pixel at %v is %v, want %v", at, got, want)
		}
	}
	list.Reset(list.Clip)
	if list.Bitmap != nil {
		t.Error("a reset keeps the bitmap")
	}
}
