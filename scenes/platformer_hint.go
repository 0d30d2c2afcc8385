package scenes

import (
	"image"

	"github.com/retrace/retrace/physics/geom"
)

// paintHint shows the words of the nearest sign, or the news of the finish.
func (g *platformGame) paintHint(c *canvas) {
	const readable, fading = 5, 1 // m from a sign, and the last part of that in which it fades
	hero := c.world.Character(g.Hero.Character)
	if !hero.Valid() {
		return
	}
	feet := c.pose(hero.Body()).Position
	if g.Finish > 0 {
		c.subtitle("You made it! Backspace plays again.", 22, 1, feet)
		return
	}
	words, nearest := "", float32(readable)
	for _, e := range levelEntries() {
		if e.name == "sign" && feet.Sub(e.at()).Len() < nearest {
			words = e.words
			nearest = feet.Sub(e.at()).Len()
		}
	}
	if words != "" {
		c.subtitle(words, 15, (readable-nearest)/fading, feet)
	}
}

// subtitle writes a line on a card at the bottom of the view. The card moves up past
// what covers the view there, and then past the hero. The size is in points.
func (c *canvas) subtitle(text string, size, opacity float32, heroFeet geom.Pos) {
	font, area := c.font(size, true), c.Camera.View
	width, height := c.fonts.Width(font, text)+c.pixels(28), c.pixels(size+18)
	card := image.Rect(0, -height, width, 0).Add(image.Pt(area.Min.X+(area.Dx()-width)/2, area.Max.Y-c.pixels(14)))

	low, high := c.Camera.ToScreen(off(heroFeet, -0.9, -0.2)), c.Camera.ToScreen(off(heroFeet, 0.9, 1.8))
	hero := image.Rect(int(low.X), int(low.Y), int(high.X), int(high.Y))
	if card.Overlaps(c.Covered) {
		card = card.Add(image.Pt(0, c.Covered.Min.Y-c.pixels(4)-card.Max.Y))
	}
	if card.Overlaps(hero) {
		card = card.Add(image.Pt(0, hero.Min.Y-card.Max.Y))
	}

	first := len(c.list.Vertices)
	c.card(card)
	for i := first; i < len(c.list.Vertices); i++ {
		c.list.Vertices[i].Color = faded(c.list.Vertices[i].Color, opacity)
	}
	c.list.Text(c.within(card, 14, between(9, size+9, 0.86)), text, font, faded(inkBright, opacity))
}
