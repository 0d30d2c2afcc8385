package netplay

import (
	"fmt"
	"image"
	"math"

	"github.com/retrace/retrace/testbed/ui"
)

// drawControls draws the link's sliders and the buttons. Each keeps its place whatever
// happens, so that nothing slides under a pointer that has just pressed.
func (p *Panel) drawControls(c *ui.Canvas, column image.Rectangle) {
	slider := func(label, text, hint string, value *float64, most float64) bool {
		before := *value
		c.Hint(ui.CutTop(new(column), c.Px(ui.LineHeight)), hint)
		c.Slider(&column, label, text, value, 0, most)
		*value = math.Round(*value)
		return *value != before
	}
	nextRow := func() image.Rectangle {
		ui.CutTop(&column, c.Px(4))
		return ui.CutTop(&column, c.Px(ui.ButtonHeight))
	}
	button := func(label, hint string) bool {
		row := nextRow()
		clicked := c.Key(row, false, hint)
		c.Centered(row, ui.Body, label)
		return clicked
	}
	c.Heading(&column, "Link")
	slider("Delay, one way", milliseconds(p.delay), "How long every packet takes. More of it makes rollbacks deeper.", &p.delay, 18)
	slider("Jitter", milliseconds(p.jitter), "The most that a packet takes besides.", &p.jitter, 6)
	slider("Loss", fmt.Sprintf("%.0f%%", p.loss), "The share of packets that never arrive. The next one makes up for each.", &p.loss, 80)
	changed := slider("Input delay (restarts)", milliseconds(p.inputDelay), "Keys act this much later, so that there is less to guess.", &p.inputDelay, 8)
	if changed {
		p.Restart()
	}

	c.Hint(ui.CutTop(new(column), c.Px(ui.CheckHeight)), "Ease a corrected body to its place over a few frames. It changes only the picture.")
	if c.Check(&column, "Smooth corrections", p.smooth) {
		p.smooth = !p.smooth
	}

	pen := ui.Small
	note := "Orange outlines are wrong guesses; crosses are kicks taken back."
	m := p.match
	switch {
	case m.desync() != nil:
		pen = ui.Small.In(ui.Differs)
		note = fmt.Sprintf("Out of sync at frame %d, in %v.", m.desync().Frame, m.desync().Parts)
		if button("Play again", "Start a new match") {
			p.Restart()
		}
	case m.planted():
		pen = ui.Small.In(ui.Changed)
		note = "As play goes on, the peers find it when they swap that frame's hashes."
		c.Centered(nextRow(), ui.Body.In(ui.Changed), fmt.Sprintf("Planted in frame %d", m.peers[1].fault.Step))
	case button("Plant a desync", "Change one body's velocity at peer B by the least amount there is, and open the comparison"):
		m.plant()
	}
	if button("Compare the recordings", "Open the last ten seconds of both peers as runs A and B") {
		p.opening = true
	}
	ui.CutTop(&column, c.Px(10))
	c.Paragraph(&column, pen, note)
}

func milliseconds(ticks float64) string { return fmt.Sprintf("%.0f ms", ticks*1000/60) }
