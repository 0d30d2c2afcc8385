package panel

import (
	"image"
	"iter"
	"strings"

	"github.com/retrace/retrace/testbed/ui"
)

// page is a scrolling column of text, which a long list may follow.
type page struct {
	c    *ui.Canvas
	area image.Rectangle
	rows []func(image.Rectangle)
}

func newPage(c *ui.Canvas, area image.Rectangle) *page { return &page{c: c, area: area} }

func (p *page) row(draw func(image.Rectangle)) { p.rows = append(p.rows, draw) }

func (p *page) text(pen ui.Pen, text string) {
	for _, line := range p.c.Wrap(pen, text, p.width()) {
		p.row(func(r image.Rectangle) {
			p.c.CopyableAs(r, text)
			p.c.Label(r, pen, line)
		})
	}
}

// width is the room in a row, beside a scroll bar.
func (p *page) width() int { return p.area.Dx() - 2*p.c.Px(6) - p.c.Px(10) }

func (p *page) heading(text string) {
	p.row(func(r image.Rectangle) {
		ui.CutTop(&r, p.c.Px(4))
		p.c.Label(r, ui.Heading, strings.ToUpper(text))
	})
}

// pair adds a name and its value, on one row if they fit.
func (p *page) pair(name, value string) {
	if p.c.Width(ui.Data, name)+p.c.Width(ui.Data, value)+p.c.Px(8) > p.width() {
		p.text(ui.Data.In(ui.Faint), name)
		p.text(ui.Data, value)
		return
	}
	p.row(func(r image.Rectangle) { p.c.Pair(&r, name, value) })
}

// drawWithList draws the rows in view, and visits those in view of n more that follow them.
func (p *page) drawWithList(scroll *ui.Scroll, n int) iter.Seq2[int, image.Rectangle] {
	return func(yield func(int, image.Rectangle) bool) {
		for i, r := range p.c.Rows(p.area, scroll, len(p.rows)+n, 19) {
			if i < len(p.rows) {
				p.rows[i](ui.Inset(r, p.c.Px(6), 0))
			} else if !yield(i-len(p.rows), r) {
				return
			}
		}
	}
}

// draw draws a page that no list follows.
func (p *page) draw(scroll *ui.Scroll) {
	noRows := func(int, image.Rectangle) bool { return true }
	p.drawWithList(scroll, 0)(noRows)
}
