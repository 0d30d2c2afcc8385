package render

import (
	"image"
	"math"
)

// Backdrop fills the camera's view with the background and a grid. It returns
// the side of a cell in meters: a power of ten, chosen to suit the zoom.
func (l *List) Backdrop(c Camera) (cell float64) {
	const smallest = 12 // pixels between lines
	l.Rect(c.View, Background)
	cell = math.Pow(10, math.Ceil(math.Log10(smallest/c.Zoom)))
	gap := cell * c.Zoom
	if !(gap >= smallest/2) {
		return cell
	}
	// Lines fade as they crowd, so that zooming out does not make them pop.
	l.gridLines(c, cell, uint8(min(2+gap/6, 10)))
	l.gridLines(c, 10*cell, 10)
	return cell
}

func (l *List) gridLines(c Camera, cell float64, alpha uint8) {
	ink := withAlpha(Joint, alpha)
	seen := c.Visible()
	gap := cell * c.Zoom
	// The loops count pixels. In meters they would never end far from the origin, where floats
	// are coarser than a cell.
	for x := math.Mod(-seen.Min.X, cell) * c.Zoom; x < float64(c.View.Dx()); x += gap {
		at := c.View.Min.X + int(math.Floor(x))
		l.Rect(image.Rect(at, c.View.Min.Y, at+1, c.View.Max.Y).Intersect(c.View), ink)
	}
	top := seen.Max.Y
	if c.YDown {
		top = -seen.Min.Y
	}
	for y := math.Mod(top, cell) * c.Zoom; y < float64(c.View.Dy()); y += gap {
		at := c.View.Min.Y + int(math.Floor(y))
		l.Rect(image.Rect(c.View.Min.X, at, c.View.Max.X, at+1).Intersect(c.View), ink)
	}
}
