package art

import (
	"image"

	"github.com/retrace/retrace/render"
)

// Pixels converts points to whole pixels.
func (c *Canvas) Pixels(points float32) int { return int(c.Px(points) + 0.5) }

// InCard returns the place some points from a rectangle's top left corner.
func (c *Canvas) InCard(r image.Rectangle, x, y float32) render.Point {
	return render.Point{X: float32(r.Min.X) + c.Px(x), Y: float32(r.Min.Y) + c.Px(y)}
}

// Card draws the dark, rounded background of some text on the screen.
func (c *Canvas) Card(r image.Rectangle) {
	radius := c.Pixels(6)
	r = r.Inset(radius)
	x0, y0, x1, y1 := float32(r.Min.X), float32(r.Min.Y), float32(r.Max.X), float32(r.Max.Y)
	c.List.Shape([]render.Point{{X: x0, Y: y0}, {X: x1, Y: y0}, {X: x1, Y: y1}, {X: x0, Y: y1}}, float32(radius), cardPaint)
}
