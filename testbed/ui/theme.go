package ui

import (
	"image/color"

	"github.com/retrace/retrace/render"
)

// The colors of the panels. Blue is run A and what is chosen; orange is run B and
// what differs; yellow is what has changed or is marked.
var (
	Panel   = color.NRGBA{32, 35, 42, 255}
	Well    = color.NRGBA{24, 26, 32, 255}
	Rule    = color.NRGBA{54, 58, 69, 255}
	Face    = color.NRGBA{47, 51, 61, 255}
	Hover   = color.NRGBA{64, 70, 84, 255}
	Chosen  = color.NRGBA{46, 82, 126, 255}
	Ink     = color.NRGBA{226, 230, 238, 255}
	Faint   = color.NRGBA{156, 164, 179, 255}
	Off     = color.NRGBA{108, 115, 129, 255}
	Accent  = render.Dynamic
	Differs = render.Ghost
	Changed = color.NRGBA{250, 222, 120, 255}
	Alarm   = color.NRGBA{255, 130, 130, 255}
	Violet  = color.NRGBA{186, 160, 250, 255}
	Teal    = color.NRGBA{96, 208, 200, 255}
)

// Pen is a style of text, with its size in points.
type Pen struct {
	Size  float64
	Bold  bool
	Color color.NRGBA
}

// The pens.
var (
	Title   = Pen{16, true, Ink}
	Body    = Pen{13, false, Ink}
	Dim     = Pen{13, false, Faint}
	Strong  = Pen{13, true, Ink}
	Data    = Pen{12, false, Ink} // rows of a table
	Small   = Pen{11, false, Faint}
	Heading = Pen{11, true, Faint}
)

// Sizes in points.
const (
	LineHeight   = 18
	RowHeight    = 20
	ButtonHeight = 26
	Margin       = 12
)

// In returns the pen in another color.
func (p Pen) In(c color.NRGBA) Pen {
	p.Color = c
	return p
}

// Fade returns a color with another alpha.
func Fade(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}
