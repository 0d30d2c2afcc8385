package ui

import (
	"image"
	"iter"
	"math"
)

// Scroll is how far a list has been scrolled. The zero value is its top.
type Scroll struct {
	top    float64 // rows; the fraction gathers a touchpad's small moves
	reveal int     // the first row to bring into view, plus 1
	more   int     // how many rows after it should show too
	grip   Grip
}

// Reveal brings a row into view when the list is next drawn.
func (s *Scroll) Reveal(row int) { s.RevealRows(row, row) }

// RevealRows is like Reveal for several rows. If they do not all fit, the first ones show.
func (s *Scroll) RevealRows(first, last int) {
	s.reveal = first + 1
	s.more = last - first
}

// Rows visits those of n rows that show in an area, each with its rectangle, and
// draws a scroll bar. Its cost does not depend on n. Only whole rows show, and each
// can be copied.
func (c *Canvas) Rows(area image.Rectangle, s *Scroll, n int, rowPoints float64) iter.Seq2[int, image.Rectangle] {
	const rowsPerNotch = 3
	height := c.Px(rowPoints)
	shown := min(area.Dy()/height, n)
	if c.In.Over(area) {
		s.top -= c.In.Wheel * rowsPerNotch
	}
	if row := s.reveal - 1; row >= 0 && shown > 0 {
		s.reveal = 0
		if row < int(s.top) || row+s.more >= int(s.top)+shown {
			s.top = float64(row - max(shown-s.more, 0)/2)
		}
	}
	s.top = min(max(s.top, 0), float64(n-shown))
	if shown < n && shown > 0 {
		c.scrollBar(CutRight(&area, c.Px(10)), s, shown, n)
	}
	first := int(s.top)
	return func(yield func(int, image.Rectangle) bool) {
		rest := area
		for i := range shown {
			row := CutTop(&rest, height)
			c.Copyable(row)
			if !yield(first+i, row) {
				return
			}
		}
	}
}

func (c *Canvas) scrollBar(track image.Rectangle, s *Scroll, shown, n int) {
	length := min(max(track.Dy()*shown/n, c.Px(24)), track.Dy())
	travel := float64(track.Dy() - length)
	most := float64(n - shown)
	offset := func() float64 { return travel * math.Floor(s.top) / most }

	dragged := c.Dragged(track)
	if dragged && travel > 0 {
		start := s.grip.Follow(c, float64(c.In.Pointer.Y)-float64(track.Min.Y), offset(), float64(length))
		s.top = min(max(math.Round(start/travel*most), 0), most)
	}
	ink := Hover
	if dragged || c.Hovered(track) {
		ink = Off
	}
	CutTop(&track, int(offset()))
	c.Box(Inset(CutTop(&track, length), c.Px(2), 0), ink)
}

// Grip is where the pointer holds the thumb of a bar, in pixels from the thumb's start.
type Grip float64

// Follow returns where a dragged thumb should start. A press on the thumb takes hold of it
// without moving it, and a press beside it brings its middle to the pointer.
func (g *Grip) Follow(c *Canvas, pointer, start, length float64) float64 {
	if c.In.Left.Pressed {
		*g = Grip(length / 2)
		if pointer >= start && pointer <= start+length {
			*g = Grip(pointer - start)
		}
	}
	return pointer - float64(*g)
}
