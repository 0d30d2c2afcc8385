package draw3d

import (
	"image"
	"slices"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render/render3d"
)

// Picture says what [Image] draws. The zero value frames the world in 1280×720.
type Picture struct {
	Width, Height int           // pixels
	Bounds        geom3d.Bounds // the part of the world to show; zero for [Extent]
	Style         Style
}

// Image draws a world under the sky, from the front, a little to the right and above.
func Image(w *physics3d.World, p Picture) *image.RGBA {
	if p.Width <= 0 {
		p.Width = 1280
	}
	if p.Height <= 0 {
		p.Height = 720
	}
	if p.Bounds == (geom3d.Bounds{}) {
		p.Bounds = Extent(w)
	}
	img := image.NewRGBA(image.Rect(0, 0, p.Width, p.Height))
	var list render3d.List
	World(&list, w, p.Style)
	new(render3d.Renderer).Draw(img, &list, render3d.Fit(p.Bounds, img.Rect))
	return img
}

// Extent returns the part of w worth looking at: the bodies that can move, the ground near them, and
// a margin. It leaves out strays that have fallen far from the rest.
func Extent(w *physics3d.World) geom3d.Bounds {
	var moving, fixed, planes []geom3d.Bounds
	for id := range w.Shapes() {
		shape := w.Shape(id)
		body := w.Body(shape.Body())
		_, isPlane := shape.Geometry().(geom3d.Plane)
		switch {
		case !body.Enabled():
		case isPlane:
			planes = append(planes, geom3d.Bounds{Min: body.Position(), Max: body.Position()})
		case body.Type() == physics3d.Static:
			fixed = append(fixed, shape.Bounds())
		default:
			moving = append(moving, shape.Bounds())
		}
	}
	for id := range w.Volumes() {
		fixed = append(fixed, WaterBounds(w.Volume(id)))
	}
	for id := range w.SoftBodies() {
		moving = append(moving, w.SoftBody(id).Bounds())
	}
	if len(moving) == 0 {
		moving = fixed
	}
	if len(moving) == 0 {
		return append(planes, geom3d.Bounds{})[0].Grow(5)
	}
	frame := withoutOutliers(moving)
	near := frame.Grow(max(longestSide(frame)/10, 2))
	for _, box := range fixed {
		if box.Overlaps(near) {
			frame = frame.Union(intersection(box, near))
		}
	}
	return frame.Grow(max(longestSide(frame)/25, 0.5))
}

// withoutOutliers returns the box around the boxes that are not far from the median one.
func withoutOutliers(boxes []geom3d.Bounds) geom3d.Bounds {
	median := func(of func(geom3d.Pos) float64) float64 {
		values := make([]float64, len(boxes))
		for i, box := range boxes {
			values[i] = of(middle(box))
		}
		slices.Sort(values)
		return values[len(values)/2]
	}
	center := geom3d.Pos{
		X: median(func(p geom3d.Pos) float64 { return p.X }),
		Y: median(func(p geom3d.Pos) float64 { return p.Y }),
		Z: median(func(p geom3d.Pos) float64 { return p.Z }),
	}
	distance := func(p geom3d.Pos) float64 { return float64(p.Sub(center).Len()) }
	reach := 4*median(distance) + 20

	near := slices.DeleteFunc(slices.Clone(boxes), func(box geom3d.Bounds) bool { return distance(middle(box)) > reach })
	all := near[0] // At least half of them are within the median distance.
	for _, box := range near {
		all = all.Union(box)
	}
	return all
}

func intersection(a, b geom3d.Bounds) geom3d.Bounds {
	return geom3d.Bounds{
		Min: geom3d.Pos{X: max(a.Min.X, b.Min.X), Y: max(a.Min.Y, b.Min.Y), Z: max(a.Min.Z, b.Min.Z)},
		Max: geom3d.Pos{X: min(a.Max.X, b.Max.X), Y: min(a.Max.Y, b.Max.Y), Z: min(a.Max.Z, b.Max.Z)},
	}
}

func middle(b geom3d.Bounds) geom3d.Pos {
	return geom3d.Pos{X: b.Min.X/2 + b.Max.X/2, Y: b.Min.Y/2 + b.Max.Y/2, Z: b.Min.Z/2 + b.Max.Z/2}
}

func longestSide(b geom3d.Bounds) float64 {
	return max(b.Max.X-b.Min.X, b.Max.Y-b.Min.Y, b.Max.Z-b.Min.Z)
}
