package fluid

import (
	"slices"

	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// This file finds each particle's neighbors, in the order that sort.go has made.
//
// They lie in three runs of consecutive places: one in the particle's own row, and one in the row on
// either side. The runs are cut into windows of up to eight places, which a kernel loads as one vector.
// A window may hold particles that are out of range, and those add nothing to the kernels' sums.

const (
	// maxRun is the most of a run that a particle meets. Only a crush has more, and this keeps the cost of
	// one linear.
	maxRun = 32
	// maxWindows is the most windows of one particle.
	maxWindows = 3 * maxRun / lanes.Width
)

// windowsOf returns the windows of a block's particles. They lie end to end from the start of the block's
// own part of the array, and each particle's last one is marked.
func (f *Solver) windowsOf(block int) []lanes.Window { return f.windows[block*blockSize*maxWindows:] }

// findNeighbors lists the windows of a block's particles. The runs of the first particle are found by
// binary search. From one place to the next, their ends only move forward.
func (f *Solver) findNeighbors(block int) {
	const oneRow = 1 << rowShift
	keys := f.sorter.keys[:f.sortedCount+sentinels]
	windows := f.windowsOf(block)
	count := 0
	place, end := f.places(block, block+1)

	var runs [3]struct{ first, end int32 }
	if place < f.sortedCount {
		center := keys[place] - oneRow
		for i := range runs {
			runFirst, _ := slices.BinarySearch(keys[:f.sortedCount], center-columnsPerRadius)
			runEnd, _ := slices.BinarySearch(keys[:f.sortedCount], center+columnsPerRadius)
			runs[i].first, runs[i].end = int32(runFirst), int32(runEnd)
			center += oneRow
		}
	}

	for ; place < min(end, f.sortedCount); place++ {
		center := keys[place] - oneRow
		for i := range runs {
			runFirst := seek(keys, runs[i].first, center-columnsPerRadius)
			runEnd := seek(keys, runs[i].end, center+columnsPerRadius+1)
			runs[i].first, runs[i].end = runFirst, runEnd
			center += oneRow

			if runEnd-runFirst > maxRun {
				// The part that is kept is the one nearest to the particle's own place.
				runFirst = max(runFirst, min(int32(place)-maxRun/2, runEnd-maxRun))
				runEnd = runFirst + maxRun
			}
			for first := runFirst; first < runEnd; first += lanes.Width {
				windows[count] = lanes.WindowOf(first, min(runEnd-first, lanes.Width))
				count++
			}
		}
		// The particle has a window, since its own run holds at least itself.
		windows[count-1] |= lanes.LastWindow
	}

	// A particle that is too far out to be sorted meets only itself.
	for ; place < end; place++ {
		windows[count] = lanes.WindowOf(int32(place), 1) | lanes.LastWindow
		count++
	}
}

// seek returns the first place, from a given one on, whose key is not below a bound. That is mostly one of
// the next few, which it tries without a branch: a key below the bound leaves the difference's top bit set.
func seek(keys []uint64, place int32, bound uint64) int32 {
	next := keys[place:][:sentinels]
	place += int32((next[0]-bound)>>63 + (next[1]-bound)>>63 + (next[2]-bound)>>63)
	if keys[place] >= bound {
		return place
	}
	return seekFar(keys, place, bound)
}

// seekFar is a galloping search, since the way is a whole row long where a block goes from one row to
// the next.
func seekFar(keys []uint64, place int32, bound uint64) int32 {
	stride := int32(1)
	for keys[place] < bound {
		if int(place+stride) < len(keys) && keys[place+stride-1] < bound {
			place += stride
			stride *= 2
		} else {
			stride = max(stride/4, 1)
		}
	}
	return place
}
