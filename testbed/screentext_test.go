package testbed

import (
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/ui"
)

// locate returns the left end of the baseline of a text in a picture at a scale of 1. It
// looks for the pixels that the software renderer gives that text, on any plain ground.
func locate(img *image.RGBA, text string, pen ui.Pen) (image.Point, bool) {
	const margin = 2 // so that the start of a longer text is no match
	font := render.Font{Size: int(pen.Size), Bold: pen.Bold}
	origin := image.Pt(margin, font.Size*5/6)
	mask := image.NewRGBA(image.Rect(0, 0, new(render.Fonts).Width(font, text)+2*margin, font.Size))
	list := render.List{Clip: mask.Rect}
	list.Text(ui.Pt(origin.X, origin.Y), text, font, color.NRGBA{255, 255, 255, 255})
	render.Rasterize(mask, &list)

	type dot struct{ offset, cover int }
	var dots []dot
	for y := range mask.Rect.Dy() {
		for x := range mask.Rect.Dx() {
			dots = append(dots, dot{img.PixOffset(x, y), int(mask.RGBAAt(x, y).A)})
		}
	}
	slices.SortFunc(dots, func(a, b dot) int { return b.cover - a.cover })
	light := func(i int) int { return int(img.Pix[i]) + int(img.Pix[i+1]) + int(img.Pix[i+2]) }
	ink := int(pen.Color.R) + int(pen.Color.G) + int(pen.Color.B)
	for y := range img.Rect.Dy() - mask.Rect.Dy() {
		for x := range img.Rect.Dx() - mask.Rect.Dx() {
			corner := img.PixOffset(x, y)
			ground := light(corner)
			// Ebiten places letters to a fraction of a pixel, so their edges differ a little.
			wrong := func(d dot) bool {
				off := light(corner+d.offset) - ground - (ink-ground)*d.cover/255
				return 5*max(off, -off) > 2*(ink-ground)
			}
			if ink-ground > 150 && !slices.ContainsFunc(dots, wrong) {
				return image.Pt(x, y).Add(origin), true
			}
		}
	}
	return image.Point{}, false
}

// awaitText waits until the screen shows a text, and returns where.
func (d *desktop) awaitText(text string, pen ui.Pen) image.Point {
	d.t.Helper()
	return d.awaitTextIn(image.Rectangle{Max: d.size}, text, pen)
}

// awaitTextIn looks only in a part of the screen.
func (d *desktop) awaitTextIn(part image.Rectangle, text string, pen ui.Pen) (at image.Point) {
	d.t.Helper()
	d.await("the text "+text, func() (found bool) {
		masked := image.NewRGBA(image.Rectangle{Max: d.size})
		draw.Draw(masked, part, d.screen(), part.Min, draw.Src)
		at, found = locate(masked, text, pen)
		return found
	})
	return at
}

func (d *desktop) click(text string, pen ui.Pen) {
	d.t.Helper()
	d.point(d.awaitText(text, pen).Add(image.Pt(3, -3)))
	d.do("click", "1")
}
