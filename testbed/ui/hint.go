package ui

import (
	"image"
	"time"
)

// hint is the text that appears where the pointer rests.
type hint struct {
	text         string
	over, before image.Rectangle // what asked for it, in this frame and the last
	rested       time.Duration
	beside       bool // it goes to the right of what asked for it, so as not to cover a menu
}

func (h *hint) begin() {
	h.text = ""
	h.before = h.over
	h.over = image.Rectangle{}
}

// Hint shows a text once the pointer has rested in r. The last of a frame wins.
func (c *Canvas) Hint(r image.Rectangle, text string) {
	if text != "" && c.In.Over(r) {
		c.hint.text = text
		c.hint.over = r
		c.hint.beside = false
	}
}

func (x *Context) drawHint() {
	const delay, mostLines = 500 * time.Millisecond, 16
	h := &x.hint
	h.rested += x.In.Elapsed
	if h.over != h.before || x.In.Left.Held || x.In.Left.Pressed {
		h.rested = 0
	}
	if h.text == "" || h.rested < delay {
		return
	}
	c := x.Popup()
	lines := c.Wrap(Data, h.text, c.Px(420))
	if len(lines) > mostLines {
		lines = append(lines[:mostLines-1], "…")
	}
	size := image.Pt(c.Widest(Data, lines)+2*c.Px(8), len(lines)*c.Px(17)+2*c.Px(5))
	at := image.Pt(int(x.In.Pointer.X), int(x.In.Pointer.Y)+c.Px(22))
	if h.beside {
		at = image.Pt(h.over.Max.X+c.Px(10), h.over.Min.Y)
	}
	if at.Y+size.Y > c.Clip.Max.Y {
		at.Y -= size.Y + c.Px(34)
	}
	at.X = max(min(at.X, c.Clip.Max.X-size.X-c.Px(4)), 0)
	r := image.Rectangle{Min: at, Max: at.Add(size)}
	c.Card(r, Off)
	r = Inset(r, c.Px(8), c.Px(5))
	for _, line := range lines {
		c.Label(CutTop(&r, c.Px(17)), Data, line)
	}
}

// Widest returns the width of the longest of some lines.
func (x *Context) Widest(p Pen, lines []string) (width int) {
	for _, line := range lines {
		width = max(width, x.Width(p, line))
	}
	return width
}
