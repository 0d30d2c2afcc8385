package tile

import (
	"math"

	"github.com/retrace/retrace/render/render3d/internal/scan"
)

const (
	blockBits = 3 // a block is 8 pixels a side
	// Measuring the blocks takes about as long as drawing the tile once, so it is done only after this
	// many pixels have been drawn. A tile with few layers is never measured.
	pixelsPerMeasure = 3 * tileWidth * tileHeight
)

// occlusion skips what is deep in a pile, by a coarse depth buffer (Greene, Kass and Miller,
// "Hierarchical Z-Buffer Visibility", 1993).
type occlusion struct {
	// farthest holds the least nearness that each block of the window had when it was last measured.
	farthest [bufferRows>>blockBits + 1][stride>>blockBits + 1]float64
	measured bool
	drawn    int32 // pixels since then
}

// hides reports whether something within some bounds, and no nearer than a nearness, is sure to be
// hidden. If not, the caller is taken to draw it.
func (p *Painter) hides(bounds scan.Rect, nearest float64) bool {
	o := &p.occlusion
	bounds = bounds.Intersect(p.window)
	if bounds.Empty() {
		return true
	}
	if o.drawn > pixelsPerMeasure {
		p.measureBlocks()
	}
	if o.measured && p.blocksAreNearer(bounds, nearest) {
		return true
	}
	o.drawn += (bounds.Right - bounds.Left) * (bounds.Bottom - bounds.Top)
	return false
}

func (p *Painter) blocksAreNearer(bounds scan.Rect, nearness float64) bool {
	left, right := (bounds.Left-p.window.Left)>>blockBits, (bounds.Right-1-p.window.Left)>>blockBits
	top, bottom := (bounds.Top-p.window.Top)>>blockBits, (bounds.Bottom-1-p.window.Top)>>blockBits
	for row := top; row <= bottom; row++ {
		for _, farthest := range p.occlusion.farthest[row][left : right+1] {
			if farthest <= nearness {
				return false
			}
		}
	}
	return true
}

func (p *Painter) measureBlocks() {
	const side = 1 << blockBits
	w := p.window
	for top := w.Top; top < w.Bottom; top += side {
		for left := w.Left; left < w.Right; left += side {
			// Positive floats are in the order of their bits, which compare without a branch.
			least := uint64(math.MaxUint64)
			for y := top; y < min(top+side, w.Bottom); y++ {
				for _, nearness := range p.nearness[p.offset(left, y):p.offset(min(left+side, w.Right), y)] {
					least = min(least, math.Float64bits(nearness))
				}
			}
			p.occlusion.farthest[(top-w.Top)>>blockBits][(left-w.Left)>>blockBits] = math.Float64frombits(least)
		}
	}
	p.occlusion.measured = true
	p.occlusion.drawn = 0
}
