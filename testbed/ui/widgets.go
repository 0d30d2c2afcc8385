package ui

import (
	"image"
	"image/color"

	"github.com/retrace/retrace/render"
)

// Box fills a rectangle with round corners.
func (c *Canvas) Box(r image.Rectangle, fill color.NRGBA) { c.round(r, render.Paint{Fill: fill}) }

// Card draws the ground of something that floats.
func (c *Canvas) Card(r image.Rectangle, edge color.NRGBA) {
	c.round(r, render.Paint{Fill: Panel, Edge: edge, Width: float32(c.Px(1))})
}

func (c *Canvas) round(r image.Rectangle, paint render.Paint) {
	radius := min(c.Px(4), r.Dx()/2-1, r.Dy()/2-1)
	if radius < 1 {
		c.Rect(r, paint.Fill)
		return
	}
	r = r.Inset(radius)
	corners := [4]render.Point{Pt(r.Min.X, r.Min.Y), Pt(r.Max.X, r.Min.Y), Pt(r.Max.X, r.Max.Y), Pt(r.Min.X, r.Max.Y)}
	c.Shape(corners[:], float32(radius), paint)
}

// Key draws the ground of a button, and reports whether it was clicked.
func (c *Canvas) Key(r image.Rectangle, chosen bool, hint string) bool {
	switch {
	case chosen:
		c.Box(r, Chosen)
	case c.Hovered(r):
		c.Box(r, Hover)
	default:
		c.Box(r, Face)
	}
	c.Hint(r, hint)
	return c.Clicked(r)
}

// Row is like Key, with no ground until it is pointed at or chosen.
func (c *Canvas) Row(r image.Rectangle, chosen bool) bool {
	if chosen {
		c.Box(r, Chosen)
	} else if c.Hovered(r) {
		c.Box(r, Face)
	}
	return c.Clicked(r)
}

// ButtonWidth returns the room that Button takes.
func (x *Context) ButtonWidth(label string) int { return x.Width(Body, label) + x.Px(20) + x.Px(4) }

// Button draws a button at the left of a row, and reports whether it was clicked.
func (c *Canvas) Button(row *image.Rectangle, label string, chosen bool, hint string) bool {
	r := CutLeft(row, c.ButtonWidth(label))
	CutRight(&r, c.Px(4))
	clicked := c.Key(r, chosen, hint)
	c.Centered(r, Body, label)
	return clicked
}

// Chip is a small button at the right of a row.
func (c *Canvas) Chip(row *image.Rectangle, label string, chosen bool, hint string) bool {
	r := CutRight(row, c.Width(Small, label)+c.Px(12))
	CutRight(row, c.Px(4))
	clicked := c.Key(Middle(r, r.Dx(), c.Px(20)), chosen, hint)
	c.Centered(r, Small.In(Ink), label)
	return clicked
}

// CheckHeight is the room that Check takes, in points.
const CheckHeight = 24

// Check draws a tick box at the top of a column, and reports whether it was clicked.
func (c *Canvas) Check(column *image.Rectangle, label string, on bool) bool {
	row := CutTop(column, c.Px(CheckHeight))
	clicked := c.Clicked(row)
	box := Middle(CutLeft(&row, c.Px(16)), c.Px(16), c.Px(16))
	c.Key(box, on, "")
	if on {
		c.Icon(Center(box), IconTick, Ink)
	}
	CutLeft(&row, c.Px(8))
	c.Label(row, Data, label)
	return clicked
}

// SliderHeight is the room that Slider takes, in points.
const SliderHeight = 36

// Slider draws a named value from lo to hi at the top of a column, where text is
// how the value reads. It reports whether the user is setting it.
func (c *Canvas) Slider(column *image.Rectangle, label, text string, value *float64, lo, hi float64) bool {
	if column.Dy() < c.Px(SliderHeight) {
		return false
	}
	area := CutTop(column, c.Px(SliderHeight))
	c.Pair(&area, label, text)
	track := Inset(Middle(area, area.Dx(), c.Px(4)), c.Px(6), 0)
	dragged := c.Dragged(area) && track.Dx() > 0
	if dragged {
		share := (float64(c.In.Pointer.X) - float64(track.Min.X)) / float64(track.Dx())
		*value = lo + (hi-lo)*min(max(share, 0), 1)
	}
	c.Rect(track, Hover)
	if hi > lo {
		filled := CutLeft(&track, int(float64(track.Dx())*(*value-lo)/(hi-lo)))
		c.Rect(filled, Accent)
		c.Shape([]render.Point{Center(CutRight(&filled, 0))}, float32(c.Px(6)), render.Paint{Fill: Ink})
	}
	return dragged
}

// Meter fills a share, from 0 to 1, of a bar.
func (c *Canvas) Meter(r image.Rectangle, share float64, ink color.NRGBA) {
	c.Rect(r, Well)
	if share > 0 {
		c.Rect(CutLeft(&r, max(int(float64(r.Dx())*min(share, 1)), 1)), ink)
	}
}

// Tabs divides a row among some names, and returns the one that is now chosen.
func (c *Canvas) Tabs(row image.Rectangle, names []string, chosen string) string {
	spare := row.Dx()
	for _, name := range names {
		spare -= c.Width(Data, name)
	}
	rule := row
	c.Rect(CutBottom(&rule, c.Px(1)), Rule)
	now := chosen
	for _, name := range names {
		r := CutLeft(&row, c.Width(Data, name)+spare/len(names))
		pen := Data.In(Faint)
		if c.Clicked(r) {
			now = name
		}
		if name == chosen || c.Hovered(r) {
			pen = Data
		}
		c.Centered(r, pen, name)
		if name == chosen {
			c.Rect(CutBottom(&r, c.Px(2)), Accent)
		}
	}
	return now
}

// Dialog dims the window, and draws a titled card of a size in points in its middle.
// It returns the room inside. Draw all else muted.
func (x *Context) Dialog(title string, width, height float64) (*Canvas, image.Rectangle) {
	c := x.Popup()
	c.Rect(c.Clip, color.NRGBA{8, 9, 12, 170})
	r := Middle(c.Clip, c.Px(width), c.Px(height))
	c.Card(r, Hover)
	r = Inset(r, c.Px(20), c.Px(16))
	c.Label(CutTop(&r, c.Px(28)), Title, title)
	return c, r
}
