package ui

import (
	"image"
	"iter"
)

// Scroll is how far a list has been scrolled. The zero value is its top.
type Scroll struct {
	top    float64 // rows; the fraction gathers a touchpad's small moves
	reveal int     // the row to bring into view, plus 1
}

// Reveal brings a row into view when the list is next drawn.
func (s *Scroll) Reveal(row int) { s.reveal = row + 1 }

// Rows visits those of n rows that show in an area, each with its rectangle, and
// draws a scroll bar. Its cost does not depend on n. Only whole rows show.
func (c *Canvas) Rows(area image.Rectangle, s *Scroll, n int, rowPoints float64) iter.Seq2[int, image.Rectangle] {
	const rowsPerNotch = 3
	height := c.Px(rowPoints)
	shown := min(area.Dy()/height, n)
	if c.In.Over(area) {
		s.top -= c.In.Wheel * rowsPerNotch
	}
	if row := s.reveal - 1; row >= 0 && shown > 0 {
		if s.reveal = 0; row < int(s.top) || row >= int(s.top)+shown {
			s.top = float64(row - shown/2)
		}
	}
	var track image.Rectangle
	if shown < n && shown > 0 {
		track = CutRight(&area, c.Px(10))
	}
	thumb := min(max(track.Dy()*shown/max(n, 1), c.Px(24)), track.Dy())
	travel, most := float64(track.Dy()-thumb), float64(n-shown)
	if c.Dragged(track) && travel > 0 {
		s.top = (float64(c.In.Pointer.Y)-float64(track.Min.Y+thumb/2))/travel*most + 0.5
	}
	s.top = min(max(s.top, 0), most)
	if !track.Empty() {
		ink := Hover
		if c.Hovered(track) || c.Dragged(track) {
			ink = Off
		}
		CutTop(&track, int(travel*float64(int(s.top))/most))
		c.Box(Inset(CutTop(&track, thumb), c.Px(2), 0), ink)
	}
	first := int(s.top)
	return func(yield func(int, image.Rectangle) bool) {
		rest := area
		for i := range shown {
			if !yield(first+i, CutTop(&rest, height)) {
				return
			}
		}
	}
}
