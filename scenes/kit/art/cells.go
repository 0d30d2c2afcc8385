package art

import (
	"math"

	"github.com/retrace/retrace/scenes/kit/calc"
)

// Cells visits the cells of a width that are in or next to the view, with a number for each.
func (c *Canvas) Cells(width float64, visit func(x float64, n uint64)) {
	const far = 1e6 // m, beyond which the user has panned out of the game
	first := math.Floor(min(max(c.Visible.Min.X, -far), far)/width) - 1
	for i := first; i < first+min(float64((c.Visible.Max.X-c.Visible.Min.X)/width)+3, 1000); i++ {
		visit(float64(i*width), uint64(int64(i)))
	}
}

// Scatter visits one random place in each cell.
func (c *Canvas) Scatter(width float64, visit func(x float64, n uint64)) {
	c.Cells(width, func(x float64, n uint64) { visit(x+float64(width*float64(calc.Random(n, 0))), n) })
}
