package scenes

import (
	"fmt"
	"image"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/render"
)

// DrawStatus adds what lies along the top of the view: the scene's status, the scale,
// and in the platformer the rate and the strip that [Stage.Trace] fills.
func (s *Stage) DrawStatus(l *render.List, w *physics.World, v View) {
	c := s.begin(l, w, v)
	s.rateChart = image.Rectangle{}
	row := c.Camera.View.Inset(c.pixels(10))
	row.Max.Y = row.Min.Y + c.pixels(30)
	if status := c.Scene.Status(w); status != "" {
		font := c.font(14, true)
		card := row
		card.Max.X = card.Min.X + c.fonts.Width(font, status) + c.pixels(24)
		c.card(card)
		l.Text(c.within(card, 12, 20), status, font, inkBright)
		row.Min.X = card.Max.X
	}
	if c.Scene == &platformer && c.Rate != "" {
		s.rateChart = s.trail.draw(c, row)
	} else {
		c.scaleBar(row)
	}
}

// RateChart returns the card of the strip that [Stage.DrawStatus] last drew. It is empty if
// that drew none.
func (s *Stage) RateChart() image.Rectangle { return s.rateChart }

func (c *canvas) pixels(points float32) int { return int(c.px(points) + 0.5) }

// within returns the place some points from a rectangle's top left corner.
func (c *canvas) within(r image.Rectangle, x, y float32) render.Point {
	return render.Point{X: float32(r.Min.X) + c.px(x), Y: float32(r.Min.Y) + c.px(y)}
}

func (c *canvas) card(r image.Rectangle) {
	radius := c.pixels(6)
	r = r.Inset(radius)
	x0, y0, x1, y1 := float32(r.Min.X), float32(r.Min.Y), float32(r.Max.X), float32(r.Max.Y)
	c.list.Shape([]render.Point{{X: x0, Y: y0}, {X: x1, Y: y0}, {X: x1, Y: y1}, {X: x0, Y: y1}}, float32(radius), cardPaint)
}

// scaleBar shows a power of ten metres at the right of a row, if there is room.
func (c *canvas) scaleBar(row image.Rectangle) {
	const shortest = 12 // pixels, as the grid's cells
	metres := math.Pow(10, math.Ceil(math.Log10(shortest/c.Camera.Zoom)))
	label, font, length := fmt.Sprintf("%g m", metres), c.font(12, false), int(metres*c.Camera.Zoom)
	card := row
	card.Min.X = row.Max.X - length - c.fonts.Width(font, label) - c.pixels(28)
	if card.Min.X < row.Min.X {
		return
	}
	c.card(card)
	c.list.Text(c.within(card, 10, 19), label, font, inkDim)
	right, middle := card.Max.X-c.pixels(10), card.Min.Y+card.Dy()/2
	c.list.Rect(image.Rect(right-length, middle-c.pixels(1), right, middle+c.pixels(1)), inkDim)
}
