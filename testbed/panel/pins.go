package panel

import (
	"fmt"
	"image"

	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/ui"
)

// Pins is the buttons, beside numbers in other panels, that plot those along the timeline.
type Pins struct {
	Plots *inspect.Plots
	Toast *Toast
}

// draw draws the button of one number, which is faint unless its row is pointed at.
func (p Pins) draw(c *ui.Canvas, r image.Rectangle, pin inspect.Pin, rowHovered bool) {
	ink := ui.Hover
	if p.Plots.Has(pin) {
		ink = ui.Accent
	} else if rowHovered {
		ink = ui.Faint
	}
	if c.Glyph(r, ui.IconPlot, ink, "Plot it along the timeline") {
		c.Later(func() { p.Toggle(pin) })
	}
}

// Toggle plots a number, or takes its plot away.
func (p Pins) Toggle(pin inspect.Pin) {
	replaced := p.Plots.Toggle(pin)
	if replaced != nil {
		p.Toast.Say(fmt.Sprintf("There is room for %d plots, so %s took the place of %s.", inspect.MostPins, pin.Name(), replaced.Name()))
	}
}
