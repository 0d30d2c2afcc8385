// Package panel is the testbed's docked panels, bars and messages, one type for each.
//
// A panel owns what only it needs to remember, such as how far it is scrolled. Its exported
// fields are what it shares or calls on, and are set once. Each frame, its Draw method gets
// a canvas, its room and the open session; it draws, and acts on what the user did. An action
// that could change the session under another panel waits in [ui.Context.Later].
//
// Panels take no world, so that they serve every engine. They read a [recording.View], which
// a [session.State] carries, and runs and plain data. Nor do they know of a viewport.
package panel

import (
	"fmt"
	"image"
	"image/color"
	"strings"

	"github.com/retrace/retrace/testbed/ui"
)

// ground fills a panel, with a rule along one side, and returns the rest.
func ground(c *ui.Canvas, r image.Rectangle, side func(*image.Rectangle, int) image.Rectangle) image.Rectangle {
	c.Rect(side(&r, c.Px(1)), ui.Rule)
	c.Rect(r, ui.Panel)
	return r
}

// barRow fills a bar of buttons, and returns the row for those.
func barRow(c *ui.Canvas, r image.Rectangle, side func(*image.Rectangle, int) image.Rectangle) image.Rectangle {
	return ui.Inset(ground(c, r, side), c.Px(ui.Margin), c.Px(5))
}

// The letters and colors of the two runs, by track.
var (
	trackLetters = [2]string{"A", "B"}
	trackColors  = [2]color.NRGBA{ui.Accent, ui.Differs}
)

// drawTrackName writes a run's letter in its color, and a text after it.
func drawTrackName(c *ui.Canvas, row image.Rectangle, track int, text string) {
	c.Label(ui.CutLeft(&row, c.Px(17)), ui.Strong.In(trackColors[track]), trackLetters[track])
	c.Label(row, ui.Data, text)
}

// DrawPaneName puts a card with a run's name in the corner of the pane that shows it.
func DrawPaneName(c *ui.Canvas, pane image.Rectangle, track int, name string) {
	row := ui.CutTop(new(pane.Inset(c.Px(8))), c.Px(24))
	card := ui.CutLeft(&row, c.Width(ui.Data, name)+c.Px(36))
	c.Card(card, ui.Rule)
	drawTrackName(c, ui.Inset(card, c.Px(8), 0), track, name)
}

// count reads like "1 call" or "2 calls".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// sentences gives each text a capital and a period.
func sentences(texts ...string) string {
	var all []string
	for _, text := range texts {
		if text != "" {
			all = append(all, strings.ToUpper(text[:1])+strings.TrimSuffix(text[1:], ".")+".")
		}
	}
	return strings.Join(all, " ")
}
