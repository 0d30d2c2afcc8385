package fluid

import (
	"slices"

	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// A particle's neighbours lie in three runs of places: in its row, and in those on either side.
const (
	// longestRun is the most of a run that it meets. Only a crush has more, and this keeps
	// the cost of one linear.
	longestRun  = 32
	mostWindows = 3 * longestRun / lanes.Width
)

func (f *Solver) windowsOf(block int) []lanes.Window { return f.windows[block*blockSize*mostWindows:] }

// findNeighbours lists the windows of a block's particles. As the places go by, the ends
// of each run only move on.
func (f *Solver) findNeighbours(block int) {
	const row = 1 << 32
	keys, windows, n := f.sorter.keys[:f.placed+sentinels], f.windowsOf(block), 0
	place, end := f.places(block, block+1)
	var runs [3]struct{ first, end int32 }
	for i := 0; i < len(runs) && place < f.placed; i++ {
		first, _ := slices.BinarySearch(keys[:f.placed], keys[place]+uint64(i)*row-row-columnsInReach)
		past, _ := slices.BinarySearch(keys[:f.placed], keys[place]+uint64(i)*row-row+columnsInReach)
		runs[i].first, runs[i].end = int32(first), int32(past)
	}
	for ; place < min(end, f.placed); place++ {
		middle := keys[place] - row
		for i := range runs {
			first, end := seek(keys, runs[i].first, middle-columnsInReach), seek(keys, runs[i].end, middle+columnsInReach+1)
			runs[i].first, runs[i].end, middle = first, end, middle+row
			if end-first > longestRun {
				first = max(first, min(int32(place)-longestRun/2, end-longestRun))
				end = first + longestRun
			}
			for ; first < end; first += lanes.Width {
				windows[n] = lanes.WindowOf(first, min(end-first, lanes.Width))
				n++
			}
		}
		windows[n-1] |= lanes.LastWindow // its own run has at least itself
	}
	for ; place < end; place, n = place+1, n+1 {
		windows[n] = lanes.WindowOf(int32(place), 1) | lanes.LastWindow
	}
}

// seek returns the first place from a given one on whose key is not below a bound. That is
// mostly one of the next few, which it tries without a branch.
func seek(keys []uint64, place int32, bound uint64) int32 {
	next := keys[place:][:sentinels]
	place += int32((next[0]-bound)>>63 + (next[1]-bound)>>63 + (next[2]-bound)>>63)
	if keys[place] >= bound {
		return place
	}
	return seekFar(keys, place, bound)
}

// seekFar gallops, since the way is a whole row long where a block goes from one to the next.
func seekFar(keys []uint64, place int32, bound uint64) int32 {
	for stride := int32(1); keys[place] < bound; {
		if int(place+stride) < len(keys) && keys[place+stride-1] < bound {
			place, stride = place+stride, 2*stride
		} else {
			stride = max(stride/4, 1)
		}
	}
	return place
}
