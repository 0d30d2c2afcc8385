package render3d_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/render3d"
)

var (
	black   = render3d.Paint{Fill: color.NRGBA{A: 255}}
	pureRed = color.NRGBA{R: 255, A: 255}
)

func pixelAt(img *image.RGBA, c render3d.Camera, p geom3d.Pos) color.RGBA {
	at, _ := c.ToScreen(p)
	return img.RGBAAt(int(at.X), int(at.Y))
}

func TestThroughIsHowStronglyWhatIsHiddenShows(t *testing.T) {
	camera := render3d.Camera{Distance: 10, View: image.Rect(0, 0, 200, 200)}
	hidden := pos(0, 0, -3)
	for name, add := range map[string]func(l *render3d.List, through float32){
		"line": func(l *render3d.List, through float32) {
			l.Line(pos(-9, 0, -3), pos(9, 0, -3), render3d.Paint{Edge: pureRed, Width: 4, Through: through})
		},
		"point": func(l *render3d.List, through float32) {
			l.Point(hidden, render3d.Paint{Edge: pureRed, Width: 6, Through: through})
		},
		"crease": func(l *render3d.List, through float32) {
			l.Shape(geom3d.Box(1, 1, 1), at(1, 0, -4), render3d.Paint{Edge: pureRed, Width: 4, Through: through}, 0)
		},
		"outline": func(l *render3d.List, through float32) {
			l.Shape(geom3d.Sphere{Radius: 1}, at(1, 0, -3), render3d.Paint{Edge: pureRed, Width: 4, Through: through}, 0)
		},
		"solid": func(l *render3d.List, through float32) {
			l.Shape(unitCube, geom3d.Pose{Position: hidden}, render3d.Paint{Fill: pureRed, Through: through}, 0)
		},
	} {
		var reds [3]int
		for i := range reds {
			var list render3d.List
			add(&list, float32(i)/2)
			list.Shape(geom3d.Box(1, 1, 0.1), at(0, 0, 0), black, 1)
			reds[i] = int(pixelAt(draw(new(render3d.Renderer), &list, camera), camera, hidden).R)
		}
		if reds[0] != 0 || reds[2] < 200 || reds[1] < reds[2]/2-2 || reds[1] > reds[2]/2+2 {
			t.Errorf("a hidden %s shows at %v for Through 0, 0.5 and 1", name, reds)
		}
	}
}

func TestALineIsHiddenOnlyWhereItPassesBehindASolid(t *testing.T) {
	camera := render3d.Camera{Distance: 6, Yaw: 0.3, Pitch: 0.2, View: image.Rect(0, 0, 300, 200)}
	var list render3d.List
	list.Shape(geom3d.Box(9, 9, 0.1), at(0, 0, -0.1), black, 1)
	list.Line(pos(-30, 0, 30), pos(30, 0, -30), render3d.Paint{Edge: pureRed, Width: 3}) // It begins behind the eye.
	img := draw(new(render3d.Renderer), &list, camera)
	for _, x := range []float64{-1.5, -0.5, -0.1, 0.2, 1, 3} {
		if shown := pixelAt(img, camera, pos(x, 0, -x)).R > 200; shown != (x < 0) {
			t.Errorf("at x = %v, the line shows: %v", x, shown)
		}
	}
}

func TestALineOnAFloorKeepsItsWholeWidth(t *testing.T) {
	camera := render3d.Camera{Distance: 6, Pitch: 0.1, View: image.Rect(0, 0, 100, 100)}
	var list render3d.List
	list.Shape(geom3d.Plane{}, at(0, 0, 0), black, 1)
	list.Line(pos(-1, 0, 0), pos(1, 0, 0), render3d.Paint{Edge: pureRed, Width: 2.5})
	img := draw(&render3d.Renderer{Scale: 2}, &list, camera)
	width := 0.0
	for y := 45; y < 55; y++ {
		width += float64(img.RGBAAt(50, y).R) / 255
	}
	if math.Abs(width-5) > 0.1 {
		t.Errorf("it is %v pixels wide, want 5", width)
	}
}

func TestAGhostOverTheSameShapeShowsItsFrontEdgesOnly(t *testing.T) {
	camera := render3d.Camera{Distance: 3, Yaw: 0.6, Pitch: 0.5, View: image.Rect(0, 0, 200, 200)}
	var list render3d.List
	list.Shape(geom3d.Plane{}, at(0, -0.5, 0), black, 1)
	list.Shape(unitCube, at(0, 0, 0), black, 2)
	list.Shape(unitCube, at(0, 0, 0), render3d.Paint{Edge: render.Ghost, Width: 3, Through: 0.5}, 0)
	img := draw(new(render3d.Renderer), &list, camera)
	for _, middle := range []geom3d.Pos{pos(0.5, 0.5, 0), pos(0, -0.5, 0.5), pos(0.5, 0, -0.5), pos(-0.5, 0.5, 0)} {
		if got := pixelAt(img, camera, middle); got != color.RGBA(render.Ghost) {
			t.Errorf("the edge through %v is %v", middle, got)
		}
	}
	if got := pixelAt(img, camera, pos(0, -0.5, -0.5)); got.R != 0 {
		t.Errorf("an edge at the back is %v", got)
	}
}

func TestATintCoversASolidOfTheSameShapeEvenly(t *testing.T) {
	camera := render3d.Camera{Distance: 9, Yaw: 0.6, Pitch: 0.5, View: image.Rect(0, 0, 200, 200)}
	pose := turned(at(0, 0, 0), vec(1, 2, 3), 1)
	for _, shape := range []geom3d.Shape{geom3d.Box(1, 2, 1), limb, geom3d.Sphere{Radius: 2}, rock(), ringMesh()} {
		var list render3d.List
		list.Shape(shape, pose, black, 1)
		list.Shape(shape, pose, render3d.Paint{Fill: faded(pureRed, 200)}, 0)
		var renderer render3d.Renderer
		img := draw(&renderer, &list, camera)
		for i := range 200 * 200 {
			x, y := i%200, i/200
			if _, ok := renderer.Pick(center(x, y)); ok && amidOneFace(&renderer, x, y) && img.RGBAAt(x, y).R < 120 {
				t.Fatalf("pixel %d, %d of %T is %v", x, y, shape, img.RGBAAt(x, y))
			}
		}
	}
}

func TestTheNearerTranslucentShapeIsOnTop(t *testing.T) {
	camera := render3d.Camera{Distance: 10, View: image.Rect(0, 0, 64, 64)}
	for _, redZ := range []float64{-2, 2} {
		var list render3d.List
		list.Shape(geom3d.Box(1, 1, 1), at(0, 0, redZ), render3d.Paint{Fill: color.NRGBA{R: 255, A: 200}}, 1)
		list.Shape(geom3d.Sphere{Radius: 1}, at(0, 0, 0), render3d.Paint{Fill: color.NRGBA{B: 255, A: 200}}, 2)
		got := draw(new(render3d.Renderer), &list, camera).RGBAAt(32, 32)
		if (got.R > got.B) != (redZ > 0) || min(got.R, got.B) < 25 {
			t.Errorf("with red at z = %v, the middle is %v", redZ, got)
		}
	}
}

func TestATranslucentShapeTintsAllThatIsSeenFromInsideIt(t *testing.T) {
	camera := render3d.Camera{Distance: 2, View: image.Rect(0, 0, 150, 90)}
	for _, shape := range []geom3d.Shape{geom3d.Box(5, 5, 5), geom3d.Sphere{Radius: 5}} {
		var list render3d.List
		list.Shape(shape, at(0, 0, 0), render3d.Paint{Fill: faded(pureRed, 128)}, 1)
		list.Shape(unitCube, at(0, 0, 0), black, 2)
		img := draw(new(render3d.Renderer), &list, camera)
		for _, p := range []image.Point{{0, 0}, {75, 45}, {149, 89}} {
			if got := img.RGBAAt(p.X, p.Y); got.R < 80 {
				t.Errorf("inside %T, %v is %v", shape, p, got)
			}
		}
	}
}

func TestAPointWithAMaxWorldWidthThinsAndFadesFromFarAway(t *testing.T) {
	ink := func(distance float64, widest float32) (sum int) {
		var list render3d.List
		list.Shape(geom3d.Box(900, 900, 1), at(0, 0, -2), black, 1)
		list.Point(pos(0, 0, 0), render3d.Paint{Edge: pureRed, Width: 8, MaxWorldWidth: widest})
		img := draw(new(render3d.Renderer), &list, render3d.Camera{Distance: distance, View: image.Rect(0, 0, 100, 100)})
		for i := 0; i < len(img.Pix); i += 4 {
			sum += int(img.Pix[i])
		}
		return sum
	}
	full := ink(1, 0)
	if near, middle, far := ink(1, 0.2), ink(6, 0.2), ink(100, 0.2); near != full || middle < full/8 || middle > full/2 || far != 0 {
		t.Errorf("its ink is %d, %d and %d from ever farther away, and %d with no bound", near, middle, far, full)
	}
}
