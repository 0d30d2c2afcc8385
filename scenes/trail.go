package scenes

import (
	"image"
	"slices"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

// TrailSpan is how far back the strip of drawn positions reaches.
const TrailSpan = 300 * time.Millisecond

// trail is where a character was drawn in recent frames, oldest first.
type trail []sighting

type sighting struct {
	at  geom.Pos
	age time.Duration
}

// Trace notes where the world's character is drawn in this frame. Call it once in each
// frame in which time runs, and not while paused, so that a still keeps its strip.
func (s *Stage) Trace(w *physics.World, blend render.Blend, elapsed time.Duration) {
	const jump = 5 // m, which only a seek or a respawn explains
	for id := range w.Characters() {
		at := blend.Pose(w, w.Character(id).Body()).Position
		if n := len(s.trail); n > 0 && at.Sub(s.trail[n-1].at).Len() > jump {
			s.trail = s.trail[:0]
		}
		for i := range s.trail {
			s.trail[i].age += max(elapsed, time.Millisecond)
		}
		s.trail = append(slices.DeleteFunc(s.trail, func(old sighting) bool { return old.age > TrailSpan }), sighting{at: at})
		return
	}
	s.trail = s.trail[:0]
}

// draw plots the way that the character has come against time, a dot for each frame.
// Smooth motion makes a line, and judder a staircase. It returns the card that it drew.
func (t trail) draw(c *canvas, row image.Rectangle) image.Rectangle {
	const width, height, top, margin = 216, 132, 32, 12 // points
	card := image.Rect(row.Max.X-c.pixels(width), row.Min.Y, row.Max.X, row.Min.Y+c.pixels(height))
	if card.Min.X < row.Min.X {
		card = card.Add(image.Pt(0, row.Dy()+c.pixels(6)))
	}
	c.card(card)
	c.list.Text(c.within(card, margin, 20), c.Rate, c.font(14, true), inkBright)
	const hint = "Press I"
	small := c.font(11, false)
	const cross = 24 // points kept free for the testbed's button that closes the card
	at := c.within(card, width-cross-4, 19)
	at.X -= float32(c.fonts.Width(small, hint))
	c.list.Text(at, hint, small, inkDim)
	c.list.Text(c.within(card, margin, height-9), "Distance as drawn, a dot a frame", small, inkDim)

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
		p := c.within(card, width-margin-float32((width-2*margin)*float32(seen.age))/float32(TrailSpan), floor-(floor-top)*way/max(whole, 1.5))
		if i > 0 {
			c.list.Line(before, p, c.px(1), faded(inkAccent, 0.6))
		}
		c.list.Shape([]render.Point{p}, c.px(2), render.Paint{Fill: inkAccent})
		before = p
	}
	return card
}
