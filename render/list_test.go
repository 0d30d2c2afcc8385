package render

import (
	"image"
	"image/color"
	"math"
	"testing"
)

var white = color.NRGBA{255, 255, 255, 255}

func paint(fill func(*List)) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 200, 200))
	list := List{Clip: img.Rect}
	fill(&list)
	Rasterize(img, &list)
	return img
}

// coverage returns the painted area in pixels, and how many are only partly painted.
func coverage(img *image.RGBA) (area float64, partial int) {
	for i := 3; i < len(img.Pix); i += 4 {
		area += float64(img.Pix[i]) / 255
		if img.Pix[i] != 0 && img.Pix[i] != 255 {
			partial++
		}
	}
	return area, partial
}

func TestShapesCoverTheirTrueAreaWithSoftEdges(t *testing.T) {
	diamond := []Point{{100, 50}, {150, 100}, {100, 150}, {50, 100}}
	mirrored := []Point{diamond[3], diamond[2], diamond[1], diamond[0]}
	side := 50 * math.Sqrt2
	for _, c := range []struct {
		name   string
		points []Point
		radius float32
		want   float64
	}{
		{"disc", []Point{{100, 100}}, 60, math.Pi * 3600},
		{"capsule", []Point{{60, 70}, {120, 150}}, 20, 100*40 + math.Pi*400},
		{"polygon", diamond, 0, 5000},
		{"polygon wound the other way", mirrored, 0, 5000},
		{"rounded polygon", diamond, 10, 5000 + 40*side + math.Pi*100},
		{"rounded polygon wound the other way", mirrored, 10, 5000 + 40*side + math.Pi*100},
	} {
		for _, width := range []float32{0, 1, 3} {
			area, partial := coverage(paint(func(l *List) { l.Shape(c.points, c.radius, Paint{white, white, width}) }))
			if math.Abs(area/c.want-1) > 0.01 || partial < 100 {
				t.Errorf("%s, edge %v: area %.0f with %d soft pixels, want %.0f", c.name, width, area, partial, c.want)
			}
		}
	}
}

func TestLineCoversLengthTimesWidth(t *testing.T) {
	for _, width := range []float32{1, 4} {
		area, _ := coverage(paint(func(l *List) { l.Line(Point{20, 30}, Point{140, 120}, width, white) }))
		if want := 150 * float64(width); math.Abs(area/want-1) > 0.03 {
			t.Errorf("width %v: area %.1f, want %.0f", width, area, want)
		}
	}
}

func TestTranslucentFillShowsNoSeams(t *testing.T) {
	img := paint(func(l *List) { l.Shape([]Point{{100, 100}}, 80, Paint{Fill: withAlpha(white, 100)}) })
	for y := 50; y < 150; y++ {
		for x := 50; x < 150; x++ {
			if a := img.RGBAAt(x, y).A; a != 100 {
				t.Fatalf("alpha at (%d, %d) is %d, want 100", x, y, a)
			}
		}
	}
}

func TestNothingIsDrawnOutsideTheClip(t *testing.T) {
	nan := float32(math.NaN())
	img := paint(func(l *List) {
		l.Clip = image.Rect(10, 10, 30, 20)
		l.Shape([]Point{{-1e6, -1e6}, {1e6, -1e6}, {0, 1e6}}, 0, Paint{Fill: white})
		l.Shape([]Point{{nan, 0}, {5, 5}, {0, nan}}, 2, Paint{Fill: white})
		l.Text(Point{0, 24}, "a long line of text", Font{Size: 20}, white)
	})
	if area, _ := coverage(img); area != 200 {
		t.Errorf("painted %v pixels, want the clip's 200", area)
	}
}
