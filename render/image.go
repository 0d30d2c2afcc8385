package render

import (
	"image"
	"math"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// Picture says what [Image] draws. The zero value frames the world in 1280×720.
type Picture struct {
	Width, Height int         // pixels
	Bounds        geom.Bounds // the part of the world to show; zero for [Extent]
	Style         Style
}

// Image draws a world on its backdrop, with its up at the top.
func Image(w *physics.World, p Picture) *image.RGBA {
	if p.Width <= 0 {
		p.Width = 1280
	}
	if p.Height <= 0 {
		p.Height = 720
	}
	if p.Bounds == (geom.Bounds{}) {
		p.Bounds = Extent(w)
	}
	img := image.NewRGBA(image.Rect(0, 0, p.Width, p.Height))
	camera := Fit(p.Bounds, img.Rect).Upright(w)
	list := List{Clip: img.Rect}
	list.Backdrop(camera)
	list.World(w, camera, p.Style)
	Rasterize(img, &list)
	return img
}

// Extent returns the part of w worth looking at: the bodies and particles that can move,
// the ground near them, and a margin. It leaves out strays that have fallen far from
// the rest.
func Extent(w *physics.World) geom.Bounds {
	var moving, fixed []geom.Bounds
	for id := range w.Shapes() {
		shape := w.Shape(id)
		switch body := w.Body(shape.Body()); {
		case !body.Enabled():
		case body.Type() == physics.Static:
			fixed = append(fixed, shape.Bounds())
		default:
			moving = append(moving, shape.Bounds())
		}
	}
	for _, at := range w.ParticlePositions(nil) {
		moving = append(moving, geom.Bounds{Min: at, Max: at})
	}
	for id := range w.Volumes() {
		fixed = append(fixed, w.Volume(id).Bounds())
	}
	if len(moving) == 0 {
		moving = fixed
	}
	if len(moving) == 0 {
		return geom.Bounds{}.Grow(10)
	}
	frame := withoutOutliers(moving)
	near := frame.Grow(max(longerSide(frame)/10, 5))
	for _, b := range fixed {
		if b.Overlaps(near) {
			frame = frame.Union(geom.Bounds{
				Min: geom.Pos{X: max(b.Min.X, near.Min.X), Y: max(b.Min.Y, near.Min.Y)},
				Max: geom.Pos{X: min(b.Max.X, near.Max.X), Y: min(b.Max.Y, near.Max.Y)},
			})
		}
	}
	return frame.Grow(max(longerSide(frame)/25, 0.5))
}

// withoutOutliers returns the box around the boxes that are not far from the median one.
func withoutOutliers(boxes []geom.Bounds) geom.Bounds {
	median := func(of func(geom.Pos) float64) float64 {
		values := make([]float64, len(boxes))
		for i, b := range boxes {
			values[i] = of(middle(b))
		}
		slices.Sort(values)
		return values[len(values)/2]
	}
	x := median(func(p geom.Pos) float64 { return p.X })
	y := median(func(p geom.Pos) float64 { return p.Y })
	distance := func(p geom.Pos) float64 { return math.Hypot(p.X-x, p.Y-y) }
	reach := 4*median(distance) + 20

	var all geom.Bounds
	found := false
	for _, b := range boxes {
		switch {
		case distance(middle(b)) > reach:
		case found:
			all = all.Union(b)
		default:
			all = b
			found = true
		}
	}
	return all
}

func longerSide(b geom.Bounds) float64 { return max(b.Max.X-b.Min.X, b.Max.Y-b.Min.Y) }
