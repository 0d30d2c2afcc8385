package sceneview

import (
	"fmt"
	"image"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit/art"
)

// DrawStatus adds what lies along the top of the view: the scene's status, and the scale
// or, if the scene shows it, the rate chart that [Renderer.Trace] fills.
func (r *Renderer) DrawStatus(l *render.List, w *physics.World, v View) {
	c, form := r.begin(l, w, v)
	r.rateChart = image.Rectangle{}
	row := c.Camera.View.Inset(c.Pixels(10))
	row.Max.Y = row.Min.Y + c.Pixels(30)
	if status := form.Status(w); status != "" {
		font := c.Font(14, true)
		card := row
		card.Max.X = card.Min.X + c.Fonts.Width(font, status) + c.Pixels(24)
		c.Card(card)
		l.Text(c.InCard(card, 12, 20), status, font, art.InkBright)
		row.Min.X = card.Max.X
	}
	if form.ShowsRateChart && v.Rate != "" {
		r.rateChart = r.trail.draw(c, row, v.Rate)
	} else {
		scaleBar(c, row)
	}
}

// RateChart returns the card of the chart that [Renderer.DrawStatus] last drew. It is empty if
// that drew none.
func (r *Renderer) RateChart() image.Rectangle { return r.rateChart }

// scaleBar shows a power of ten meters at the right of a row, if there is room.
func scaleBar(c *art.Canvas, row image.Rectangle) {
	const shortest = 12 // pixels, as the grid's cells
	meters := math.Pow(10, math.Ceil(math.Log10(shortest/c.Camera.Zoom)))
	label := fmt.Sprintf("%g m", meters)
	font := c.Font(12, false)
	length := int(meters * c.Camera.Zoom)
	card := row
	card.Min.X = row.Max.X - length - c.Fonts.Width(font, label) - c.Pixels(28)
	if card.Min.X < row.Min.X {
		return
	}
	c.Card(card)
	c.List.Text(c.InCard(card, 10, 19), label, font, art.InkDim)
	right := card.Max.X - c.Pixels(10)
	middle := card.Min.Y + card.Dy()/2
	c.List.Rect(image.Rect(right-length, middle-c.Pixels(1), right, middle+c.Pixels(1)), art.InkDim)
}
