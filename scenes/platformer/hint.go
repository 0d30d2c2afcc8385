package platformer

import (
	"image"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit/art"
	"github.com/retrace/retrace/scenes/kit/calc"
)

// paintHint shows the words of the nearest sign, or the news of the finish.
func (g *game) paintHint(c *art.Canvas) {
	const readable, fading = 5, 1 // m from a sign, and the last part of that in which it fades
	hero := c.World.Character(g.Hero.Character)
	if !hero.Valid() {
		return
	}
	feet := c.Pose(hero.Body()).Position
	if g.Finish > 0 {
		paintSubtitle(c, "You made it! Backspace plays again.", 22, 1, feet)
		return
	}
	words := ""
	nearest := float32(readable)
	for _, e := range levelEntries() {
		if e.Name == "sign" && feet.Sub(placeOf(e)).Len() < nearest {
			words = e.Words
			nearest = feet.Sub(placeOf(e)).Len()
		}
	}
	if words != "" {
		paintSubtitle(c, words, 15, (readable-nearest)/fading, feet)
	}
}

// paintSubtitle writes a line on a card at the bottom of the view. The card moves up past
// what covers the view there, and then past the hero. The size is in points.
func paintSubtitle(c *art.Canvas, text string, size, opacity float32, heroFeet geom.Pos) {
	font := c.Font(size, true)
	area := c.Camera.View
	width, height := c.Fonts.Width(font, text)+c.Pixels(28), c.Pixels(size+18)
	card := image.Rect(0, -height, width, 0).Add(image.Pt(area.Min.X+(area.Dx()-width)/2, area.Max.Y-c.Pixels(14)))

	low := c.Camera.ToScreen(calc.Offset(heroFeet, -0.9, -0.2))
	high := c.Camera.ToScreen(calc.Offset(heroFeet, 0.9, 1.8))
	hero := image.Rect(int(low.X), int(low.Y), int(high.X), int(high.Y))
	if card.Overlaps(c.Covered) {
		card = card.Add(image.Pt(0, c.Covered.Min.Y-c.Pixels(4)-card.Max.Y))
	}
	if card.Overlaps(hero) {
		card = card.Add(image.Pt(0, hero.Min.Y-card.Max.Y))
	}

	first := len(c.List.Vertices)
	c.Card(card)
	for i := first; i < len(c.List.Vertices); i++ {
		c.List.Vertices[i].Color = art.Faded(c.List.Vertices[i].Color, opacity)
	}
	c.List.Text(c.InCard(card, 14, calc.Lerp(9, size+9, 0.86)), text, font, art.Faded(art.InkBright, opacity))
}
