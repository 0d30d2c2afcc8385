package app

import (
	"image"
	"image/color"
	"strings"

	"github.com/retrace/retrace/render"
)

// The colours of the panels. Blue is run A and what is chosen; orange is run B
// and what differs.
var (
	colorPanel   = color.NRGBA{32, 35, 42, 255}
	colorWell    = color.NRGBA{24, 26, 32, 255}
	colorRule    = color.NRGBA{54, 58, 69, 255}
	colorButton  = color.NRGBA{47, 51, 61, 255}
	colorHover   = color.NRGBA{64, 70, 84, 255}
	colorChosen  = color.NRGBA{46, 82, 126, 255}
	colorText    = color.NRGBA{226, 230, 238, 255}
	colorDim     = color.NRGBA{150, 158, 173, 255}
	colorAccent  = render.Dynamic
	colorDiffers = render.Ghost
	colorError   = color.NRGBA{255, 120, 120, 255}
)

// pen is a style of text, with its size in points.
type pen struct {
	size  float64
	bold  bool
	color color.NRGBA
}

var (
	body    = pen{13, false, colorText}
	dim     = pen{13, false, colorDim}
	strong  = pen{13, true, colorText}
	small   = pen{11, false, colorDim}
	heading = pen{11, true, colorDim}
)

const lineHeight = 19 // points

func (p pen) in(c color.NRGBA) pen {
	p.color = c
	return p
}

// canvas is one layer of the picture, with the text and widgets to fill it.
type canvas struct {
	render.List
	app   *App
	fonts *render.Fonts
}

func (c *canvas) px(points float64) int { return c.app.layout.px(points) }

func (c *canvas) font(p pen) render.Font { return render.Font{Size: c.px(p.size), Bold: p.bold} }

func (c *canvas) width(p pen, text string) int { return c.fonts.Width(c.font(p), text) }

// text writes a line from the left of r, centred in its height, and shortened
// if it does not fit. It returns the width it took.
func (c *canvas) text(r image.Rectangle, p pen, text string) int {
	if c.width(p, text) > r.Dx() {
		runes := []rune(text)
		for len(runes) > 0 && c.width(p, string(runes)+"…") > r.Dx() {
			runes = runes[:len(runes)-1]
		}
		if text = string(runes) + "…"; len(runes) == 0 {
			return 0
		}
	}
	baseline := (r.Min.Y+r.Max.Y)/2 + c.px(p.size*0.36)
	c.Text(point(r.Min.X, baseline), text, c.font(p), p.color)
	return c.width(p, text)
}

// run writes a line at the left of r, and takes its width and a gap from r.
func (c *canvas) run(r *image.Rectangle, p pen, text string, gap float64) {
	cutLeft(r, c.text(*r, p, text)+c.px(gap))
}

func (c *canvas) centred(r image.Rectangle, p pen, text string) {
	cutLeft(&r, max(r.Dx()-c.width(p, text), 0)/2)
	c.text(r, p, text)
}

// wrap breaks text into lines of a width, at spaces where it can.
func (c *canvas) wrap(p pen, text string, width int) []string {
	var lines []string
	for _, word := range strings.Fields(text) {
		if last := len(lines) - 1; last >= 0 && c.width(p, lines[last]+" "+word) <= width {
			lines[last] += " " + word
			continue
		}
		lines = append(lines, "")
		for _, r := range word {
			if line := lines[len(lines)-1]; line != "" && c.width(p, line+string(r)) > width {
				lines = append(lines, "")
			}
			lines[len(lines)-1] += string(r)
		}
	}
	return lines
}

// paragraph writes as much of a text as fits at the top of r, and takes that from r.
func (c *canvas) paragraph(r *image.Rectangle, p pen, text string) {
	for _, line := range c.wrap(p, text, r.Dx()) {
		if row := cutTop(r, c.px(lineHeight)); row.Dy() == c.px(lineHeight) {
			c.text(row, p, line)
		}
	}
}

// box draws a rectangle with round corners.
func (c *canvas) box(r image.Rectangle, paint render.Paint) {
	radius := min(c.px(5), r.Dx()/2-1, r.Dy()/2-1)
	if radius < 1 {
		c.Rect(r, paint.Fill)
		return
	}
	r = r.Inset(radius)
	corners := [4]render.Point{point(r.Min.X, r.Min.Y), point(r.Max.X, r.Min.Y), point(r.Max.X, r.Max.Y), point(r.Min.X, r.Max.Y)}
	c.Shape(corners[:], float32(radius), paint)
}

// card draws the ground of something that floats over the world.
func (c *canvas) card(r image.Rectangle, edge color.NRGBA) {
	c.box(r, render.Paint{Fill: colorPanel, Edge: edge, Width: float32(c.px(1))})
}

// hot makes r clickable, and reports whether the pointer is over it.
func (c *canvas) hot(r image.Rectangle, act func(*App)) bool {
	a := c.app
	over := a.in.over(r) && !a.scrub.active && !a.view.holding && !a.view.panning
	if over && a.in.Left.Pressed {
		a.clicked = act
	}
	return over
}

// face draws a button's ground, and makes it clickable.
func (c *canvas) face(r image.Rectangle, chosen bool, act func(*App)) {
	fill := colorButton
	if over := c.hot(r, act); chosen {
		fill = colorChosen
	} else if over {
		fill = colorHover
	}
	c.box(r, render.Paint{Fill: fill})
}

// button draws a button at the left of a row, and takes its width from the row.
func (c *canvas) button(row *image.Rectangle, label string, chosen bool, act func(*App)) {
	r := cutLeft(row, c.width(body, label)+c.px(22))
	cutLeft(row, c.px(4))
	c.face(r, chosen, act)
	c.centred(r, body, label)
}

func point(x, y int) render.Point { return render.Point{X: float32(x), Y: float32(y)} }
