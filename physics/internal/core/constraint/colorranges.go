package constraint

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/simd"
)

// ColorCount counts the colors, the overflow color included.
const ColorCount = limit.Colors + 1

// BatchesFor returns how many batches hold n objects.
func BatchesFor(n int) int { return (n + simd.Width - 1) / simd.Width }

// ColorRanges is one group's part of a list of batches that is sorted by color.
//
// The list is filled by a counting sort: tally each constraint, lay the ranges out, and then put
// each constraint in its place.
type ColorRanges struct {
	First int // the group's first batch in the list

	total int                 // how many constraints there are
	start [ColorCount + 1]int // where each color's batches start, counted from First; then where they end
	count [ColorCount]int     // how many constraints each color has
}

// Batches returns how many batches of the list the group has.
func (r *ColorRanges) Batches() int { return r.start[ColorCount] }

// OfColor returns where a color's batches start, counted from First, and how many there are.
func (r *ColorRanges) OfColor(color int) (start, batches int) {
	return r.start[color], r.start[color+1] - r.start[color]
}

// Has reports whether there are constraints of a color.
func (r *ColorRanges) Has(color int) bool { return r.count[color] > 0 }

func (r *ColorRanges) reset() {
	if r.total > 0 {
		*r = ColorRanges{}
	}
}

// tally counts a constraint.
func (r *ColorRanges) tally(color uint8) {
	r.total++
	r.count[color]++
}

// layOut reserves batches for the constraints that were tallied, from a first one on. It returns
// the batch after the group's last. It zeroes the counts, which the constraints raise again as they
// are put in their places.
func (r *ColorRanges) layOut(first int) (end int) {
	if r.total == 0 {
		return first
	}
	r.First = first
	for color, count := range r.count {
		r.start[color+1] = r.start[color] + BatchesFor(count)
	}
	clear(r.count[:])
	return first + r.Batches()
}

// put puts a constraint in the next lane of its color.
func (r *ColorRanges) put(list []simd.Indices, color uint8, index int32) {
	n := uint(r.count[color]) // unsigned, so that dividing is a shift
	list[r.First+r.start[color]+int(n/simd.Width)][n%simd.Width] = index
	r.count[color]++
}

// pad fills the spare lanes of each color's last batch.
func (r *ColorRanges) pad(list []simd.Indices) {
	if r.total == 0 {
		return
	}
	for color, count := range r.count {
		if used := count % simd.Width; used != 0 {
			last := r.First + r.start[color+1] - 1
			list[last].Pad(used)
		}
	}
}
