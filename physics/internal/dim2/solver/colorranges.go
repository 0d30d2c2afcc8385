package solver

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// colorCount counts the colors, the overflow color included.
const colorCount = limit.Colors + 1

// colorRanges is one group's part of a list of batches that is sorted by color.
//
// The list is filled by a counting sort: [colorRanges.tally] each constraint, call
// [colorRanges.layOut], and then [colorRanges.put] each constraint in its place.
type colorRanges struct {
	total int                 // how many constraints there are
	first int                 // the group's first batch in the list
	start [colorCount + 1]int // where each color's batches start, counted from first; then where they end
	count [colorCount]int     // how many constraints each color has
}

// batches returns how many batches of the list the group has.
func (r *colorRanges) batches() int { return r.start[colorCount] }

// tally counts a constraint.
func (r *colorRanges) tally(color uint8) {
	r.total++
	r.count[color]++
}

// layOut reserves batches for the constraints that were tallied, from a first one on. It returns
// the batch after the group's last. It zeroes the counts, which the constraints raise again as they
// are put in their places.
func (r *colorRanges) layOut(first int) (end int) {
	r.first = first
	for color, count := range r.count {
		r.start[color+1] = r.start[color] + batchesFor(count)
	}
	clear(r.count[:])
	return first + r.batches()
}

// put puts a constraint in the next lane of its color.
func (r *colorRanges) put(list []lanes.Indices, color uint8, index int32) {
	n := uint(r.count[color]) // unsigned, so that dividing is a shift
	list[r.first+r.start[color]+int(n/lanes.Width)][n%lanes.Width] = index
	r.count[color]++
}

// pad fills the spare lanes of each color's last batch.
func (r *colorRanges) pad(list []lanes.Indices) {
	for color, count := range r.count {
		if used := count % lanes.Width; used != 0 {
			last := r.first + r.start[color+1] - 1
			list[last].Pad(used)
		}
	}
}
