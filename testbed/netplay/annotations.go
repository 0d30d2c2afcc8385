package netplay

import (
	"image"
	"image/color"
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/versus"
	"github.com/retrace/retrace/testbed/ui"
)

// This file draws over a peer's world what only its session knows.

// age returns how far something that was born at a tick has faded, from 0 to 1.
func (p *peer) age(born int) float32 { return float32(p.ticks-born) / fadeTicks }

// aged returns a color that stays nearly whole at first, and is gone at an age of 1.
func aged(ink color.NRGBA, age float32) color.NRGBA {
	return ui.Fade(ink, uint8(float32(ink.A)*(1-age*age)))
}

// drawTags says over each player whether this peer knows its keys or guesses them.
func (p *peer) drawTags(c *ui.Canvas, local int) {
	place := func(player int, text string) image.Rectangle {
		head := p.court.overHead(player)
		width := c.Width(ui.Heading, text) + c.Px(10)
		return image.Rect(0, -c.Px(15), width, 0).Add(image.Pt(int(head.X)-width/2, int(head.Y)-c.Px(2)))
	}
	known, guessed := place(local, "local"), place(1-local, "guessed")
	c.Box(known, ui.Fade(ui.Well, 190))
	c.Centered(known, ui.Heading.In(ui.Ink), "local")
	if !guessed.Overlaps(known) {
		c.Box(guessed, ui.Fade(ui.Well, 190))
		c.Centered(guessed, ui.Heading.In(ui.Differs), "guessed")
	}
}

// drawSparks draws a burst for each kick and goal, and a cross over one that never was.
func (p *peer) drawSparks(c *ui.Canvas) {
	for _, s := range p.sparks {
		point, meter := p.court.placeOf(s.Effect)
		at := geom.Vec(point)
		age := p.age(s.born)
		switch {
		case s.Stage != rollback.Fresh:
			for _, arm := range [...]geom.Vec{{X: 0.3, Y: 0.3}, {X: 0.3, Y: -0.3}} {
				ends := []render.Point{render.Point(at.AddScaled(arm, meter)), render.Point(at.AddScaled(arm, -meter))}
				c.Shape(ends, 0.07*meter, render.Paint{Fill: aged(ui.Differs, age)})
			}
		case s.Kind == versus.EffectGoal:
			drawBurst(c, at, 20, 3.4*meter, age, versus.Colors[s.Key])
			drawBurst(c, at, 13, 2.2*meter, age, ui.Changed)
		default:
			drawBurst(c, at, 8, 0.9*meter, age, ui.Ink)
		}
	}
}

// drawBurst draws rays that fly out from a point, to a reach in pixels at an age of 1.
func drawBurst(c *ui.Canvas, from geom.Vec, rays int, reach, age float32, ink color.NRGBA) {
	for i := range rays {
		out := geom.RotOf(2 * math.Pi * float32(i) / float32(rays)).Apply(geom.Vec{X: reach * geom.Sqrt(age)})
		ends := []render.Point{render.Point(from.Add(out)), render.Point(from.AddScaled(out, 0.75))}
		c.Shape(ends, max(reach/28, float32(c.Scale)), render.Paint{Fill: aged(ink, age)})
	}
}
