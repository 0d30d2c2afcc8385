package sceneview

import (
	"image"
	"slices"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit/art"
)

// RateChartSpan is how far back the chart of drawn positions reaches.
const RateChartSpan = 300 * time.Millisecond

// trail is where a character was drawn in recent frames, oldest first.
type trail []sample

type sample struct {
	at  geom.Pos
	age time.Duration
}

// Trace notes where the world's character is drawn in this frame. Call it once in each
// frame in which time runs, and not while paused, so that a still keeps its chart.
func (r *Renderer) Trace(w *physics.World, blend render.Blend, elapsed time.Duration) {
	const jump = 5 // m, which only a seek or a respawn explains
	for id := range w.Characters() {
		at := blend.Pose(w, w.Character(id).Body()).Position
		if n := len(r.trail); n > 0 && at.Sub(r.trail[n-1].at).Len() > jump {
			r.trail = r.trail[:0]
		}
		for i := range r.trail {
			r.trail[i].age += max(elapsed, time.Millisecond)
		}
		r.trail = slices.DeleteFunc(r.trail, func(old sample) bool { return old.age > RateChartSpan })
		r.trail = append(r.trail, sample{at: at})
		return
	}
	r.trail = r.trail[:0]
}

// draw plots the way that the character has come against time, a dot for each frame.
// Smooth motion makes a line, and judder a staircase. It returns the card that it drew.
func (t trail) draw(c *art.Canvas, row image.Rectangle, rate string) image.Rectangle {
	const width, height, top, margin = 216, 132, 32, 12 // points
	card := image.Rect(row.Max.X-c.Pixels(width), row.Min.Y, row.Max.X, row.Min.Y+c.Pixels(height))
	if card.Min.X < row.Min.X {
		card = card.Add(image.Pt(0, row.Dy()+c.Pixels(6)))
	}
	c.Card(card)
	c.List.Text(c.InCard(card, margin, 20), rate, c.Font(14, true), art.InkBright)
	const hint = "Press I"
	small := c.Font(11, false)
	const cross = 24 // points kept free for the testbed's button that closes the card
	at := c.InCard(card, width-cross-4, 19)
	at.X -= float32(c.Fonts.Width(small, hint))
	c.List.Text(at, hint, small, art.InkDim)
	c.List.Text(c.InCard(card, margin, height-9), "Distance as drawn, a dot a frame", small, art.InkDim)

	const floor = height - 28
	var whole, way float32
	for i := 1; i < len(t); i++ {
		whole += t[i].at.Sub(t[i-1].at).Len()
	}
	var before render.Point
	for i, seen := range t {
		if i > 0 {
			way += seen.at.Sub(t[i-1].at).Len()
		}
		x := width - margin - float32((width-2*margin)*float32(seen.age))/float32(RateChartSpan)
		y := floor - (floor-top)*way/max(whole, 1.5)
		p := c.InCard(card, x, y)
		if i > 0 {
			c.List.Line(before, p, c.Px(1), art.Faded(art.InkAccent, 0.6))
		}
		c.List.Shape([]render.Point{p}, c.Px(2), render.Paint{Fill: art.InkAccent})
		before = p
	}
	return card
}
