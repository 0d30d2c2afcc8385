package render

import (
	"image"
	"image/png"
	"io"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/retrace/retrace/physics/recording"
)

// Rasterize paints lists over dst, in order, with no GPU or display.
func Rasterize(dst *image.RGBA, lists ...*List) {
	var fonts Fonts
	for _, l := range lists {
		clipped, ok := dst.SubImage(l.Clip).(*image.RGBA)
		if !ok || clipped.Rect.Empty() {
			continue
		}
		if l.Bitmap != nil {
			pixels, _ := l.Bitmap.Pixels()
			stretch(clipped, l.Clip, pixels)
		}
		for i := 0; i+2 < len(l.Indices); i += 3 {
			fillTriangle(clipped, l.Vertices[l.Indices[i]], l.Vertices[l.Indices[i+1]], l.Vertices[l.Indices[i+2]])
		}
		for _, label := range l.Labels {
			d := font.Drawer{
				Dst:  clipped,
				Src:  image.NewUniform(label.Color),
				Face: fonts.Face(label.Font),
				Dot:  fixed.P(int(label.At.X), int(label.At.Y)),
			}
			d.DrawString(label.Text)
		}
	}
}

// SavePNG writes an image to a file, replacing any that is there. If it fails, that one is
// left as it was.
func SavePNG(path string, img image.Image) error {
	return recording.ReplaceFile(path, func(out io.Writer) error { return png.Encode(out, img) })
}

// crossing is where an edge meets a row of pixels, and its premultiplied color there.
type crossing struct {
	x    float64
	rgba [4]float64
}

// fillTriangle paints the pixels whose centers are inside. Spans are half open,
// so that triangles which share an edge neither overlap nor leave a gap.
func fillTriangle(dst *image.RGBA, a, b, c Vertex) {
	if a.At.Y > b.At.Y {
		a, b = b, a
	}
	if b.At.Y > c.At.Y {
		b, c = c, b
	}
	if a.At.Y > b.At.Y {
		a, b = b, a
	}
	top, bottom := pixelSpan(float64(a.At.Y), float64(c.At.Y), dst.Rect.Min.Y, dst.Rect.Max.Y)
	for y := top; y < bottom; y++ {
		center := float64(y) + 0.5
		from, to := b, c
		if center < float64(b.At.Y) {
			from, to = a, b
		}
		left, right := crossingAt(a, c, center), crossingAt(from, to, center)
		if left.x > right.x {
			left, right = right, left
		}
		fillSpan(dst, y, left, right)
	}
}

// fillSpan blends one row of a triangle over dst, with the operator "source over".
func fillSpan(dst *image.RGBA, y int, left, right crossing) {
	first, end := pixelSpan(left.x, right.x, dst.Rect.Min.X, dst.Rect.Max.X)
	for x := first; x < end; x++ {
		t := (float64(x) + 0.5 - left.x) / (right.x - left.x)
		keep := 1 - (left.rgba[3]+(right.rgba[3]-left.rgba[3])*t)/255
		pixel := dst.Pix[dst.PixOffset(x, y):][:4]
		for i, old := range pixel {
			pixel[i] = uint8(min(left.rgba[i]+(right.rgba[i]-left.rgba[i])*t+float64(old)*keep+0.5, 255))
		}
	}
}

// crossingAt returns where the edge from a to b meets the height y.
func crossingAt(a, b Vertex, y float64) crossing {
	t := (y - float64(a.At.Y)) / (float64(b.At.Y) - float64(a.At.Y))
	out := crossing{x: float64(a.At.X) + (float64(b.At.X)-float64(a.At.X))*t}
	weightA, weightB := (1-t)*float64(a.Color.A)/255, t*float64(b.Color.A)/255
	out.rgba = [4]float64{
		float64(a.Color.R)*weightA + float64(b.Color.R)*weightB,
		float64(a.Color.G)*weightA + float64(b.Color.G)*weightB,
		float64(a.Color.B)*weightA + float64(b.Color.B)*weightB,
		255 * (weightA + weightB),
	}
	return out
}

// pixelSpan returns the pixels from lo up to hi whose centers lie in [from, to).
func pixelSpan(from, to float64, lo, hi int) (first, end int) {
	if !(from < to) { // also when either is NaN
		return 0, 0
	}
	clamp := func(v float64) int { return int(min(max(math.Ceil(v-0.5), float64(lo)), float64(hi))) }
	return clamp(from), clamp(to)
}
