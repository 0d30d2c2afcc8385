package render

import (
	"image"
	"image/color"
	"slices"

	"github.com/retrace/retrace/physics/recording"
)

// Figures adds a game's debug drawing: what it gives to [recording.Recorder.Draw], or
// what [recording.Run.Figures] gives back. A figure whose color has no alpha is yellow.
// A text stands above its figure's A, and is left out if it would cross the edge of the
// view or cover an earlier one in the list. Of the style, they use the scale.
func (l *List) Figures(c Camera, s Style, figures ...recording.Figure) {
	p := newPen(l, c, s)
	for _, figure := range figures {
		ink := figure.Color
		if ink.A == 0 {
			ink = markYellow
		}
		switch figure.Shape {
		case recording.Line:
			p.segment(figure.A, figure.B, ink)
		case recording.Arrow:
			p.arrow(c.ToScreen(figure.A), c.ToScreen(figure.B), ink)
		case recording.Box:
			p.frame(around(figure.A, figure.B), ink)
		case recording.Circle:
			p.circle(figure.A, max(figure.Radius*float32(c.Zoom), p.pixels(2)), ink)
		}
		if figure.Text != "" && p.sees(figure.A) {
			p.caption(c.ToScreen(figure.A), figure.Text, ink)
		}
	}
}

// caption writes a text on a dark card above a point, if there is room.
func (p pen) caption(at Point, text string, ink color.NRGBA) {
	const size, padding, widest, height, lift, corner = 12, 5, 230, 18, 5, 4 // points
	whole := func(points float32) int { return int(p.pixels(points) + 0.5) }
	font := Font{Size: whole(size)}
	text = p.list.fonts.shorten(font, text, whole(widest))
	width := p.list.fonts.Width(font, text) + 2*whole(padding)
	card := image.Rect(0, 0, width, whole(height)).Add(image.Pt(int(at.X)-width/2, int(at.Y)-whole(height+lift)))
	if !card.In(p.camera.View) || slices.ContainsFunc(p.list.captions, card.Overlaps) {
		return
	}
	p.list.captions = append(p.list.captions, card)

	core := card.Inset(whole(corner))
	left, right := float32(core.Min.X), float32(core.Max.X)
	top, bottom := float32(core.Min.Y), float32(core.Max.Y)
	p.list.Shape([]Point{{left, top}, {right, top}, {right, bottom}, {left, bottom}}, float32(whole(corner)),
		Paint{Fill: withAlpha(Background, 215)})
	baseline := Point{float32(card.Min.X + whole(padding)), float32(card.Max.Y - whole(padding))}
	p.list.Text(baseline, text, font, ink)
}
