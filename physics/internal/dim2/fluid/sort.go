package fluid

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// This file sorts the particles by position, so that neighbors have places near each other.
//
// Space is cut into rows as tall as the search radius, and each row into narrow columns. A particle's cell
// is where it will be half way through the interval. The cells are sorted by a least-significant-digit
// radix sort, and long runs of empty rows and columns are then closed up, so that a row and a column fit
// in one key. There is no grid in memory, and the cost is linear in the count wherever the particles are.
// The sort is stable, so particles that share a cell stay in the order of their slots.

const (
	columnsPerRadius = 4 // per search radius
	digitBits        = 11
	digitMask        = 1<<digitBits - 1
	// maxCoordinate is the distance from the origin past which particles are not sorted, and meet nothing.
	maxCoordinate = 1e12

	// A key is row<<rowShift | column.
	rowShift = 32
	// sentinels is how many keys that are past all others follow the last, so that [seek] may read ahead.
	sentinels = 3
)

// cell is a column and a row.
type cell [2]int64

// These are the indices of a cell.
const (
	columnAxis = 0
	rowAxis    = 1
)

// sorter is the scratch of the sort.
type sorter struct {
	cells   []cell   // by slot
	placeOf []int32  // by slot
	keys    []uint64 // by place
	spare   []int32
	counts  [1<<digitBits + 1]int32
}

func newSorter(particles int) sorter {
	return sorter{
		cells:   make([]cell, particles),
		placeOf: make([]int32, particles),
		keys:    make([]uint64, particles+sentinels),
		spare:   make([]int32, particles),
	}
}

// sortParticles gives each particle its place, and copies it there from the state.
func (f *Solver) sortParticles() {
	f.listParticles()
	f.searchRadius = f.coefficients.searchRadius
	if f.allKinds&state.Tensile != 0 {
		f.searchRadius = f.coefficients.tensionRadius
	}
	f.runOnBlocks(f.tasks.findCells)

	// Each gap is one more than the search for neighbors looks across.
	slots := f.slots[:f.sortedCount]
	f.sorter.sortBy(columnAxis, slots, columnsPerRadius+1)
	f.sorter.sortBy(rowAxis, slots, 2)
	for i := range sentinels {
		f.sorter.keys[f.sortedCount+i] = math.MaxInt64
	}
	f.runOnBlocks(f.tasks.load)
}

// listParticles lists the slots of the live particles, with those past maxCoordinate last, and notes
// what behaviors and lifetimes there are.
func (f *Solver) listParticles() {
	slots := f.slots[:0]
	tooFar := f.sorter.spare[:0]
	f.allKinds = 0
	f.anyLifetime = false
	for slot := range f.state.Particles.Rows {
		p := &f.state.Particles.Rows[slot]
		if !p.Live() {
			continue
		}
		f.allKinds |= p.Kind
		f.anyLifetime = f.anyLifetime || p.Lifetime > 0
		if isSortable(p.Position) {
			slots = append(slots, int32(slot))
		} else {
			tooFar = append(tooFar, int32(slot))
		}
	}
	f.sortedCount = len(slots)
	slots = append(slots, tooFar...)
	f.slots = slots
}

func isSortable(p geom.Pos) bool {
	return math.Abs(p.X) < maxCoordinate && math.Abs(p.Y) < maxCoordinate
}

func (f *Solver) findCells(lo, hi int) {
	first, end := f.places(lo, hi)
	rowsPerMeter := 1 / float64(f.searchRadius)
	halfTime := float32(0.5 * f.intervalTime)
	for _, slot := range f.slots[min(first, f.sortedCount):min(end, f.sortedCount)] {
		p := f.state.Particles.At(slot)
		midway := p.Position.Add(p.Velocity.Scale(halfTime))
		// Truncating makes the row and the column through the origin twice as wide. That loses no
		// neighbors, except that runs there reach maxRun sooner.
		f.sorter.cells[slot] = cell{
			columnAxis: int64(midway.X * rowsPerMeter * columnsPerRadius),
			rowAxis:    int64(midway.Y * rowsPerMeter),
		}
	}
}

// sortBy sorts slots by one axis of their cells. It then numbers that axis again, starting at maxGap, and
// with no gap wider than that.
func (s *sorter) sortBy(axis int, slots []int32, maxGap int64) {
	if len(slots) == 0 {
		return
	}
	axis &= 1 // This spares the bounds checks.
	cells := s.cells
	lowest, highest := int64(math.MaxInt64), int64(math.MinInt64)
	for _, slot := range slots {
		lowest = min(lowest, cells[slot][axis])
		highest = max(highest, cells[slot][axis])
	}

	// Each pass is a counting sort by one digit. Digits in which no two cells differ are left out.
	for shift := uint(0); (highest-lowest)>>shift != 0; shift += digitBits {
		digitOf := func(slot int32) int64 { return (cells[slot][axis] - lowest) >> (shift & 63) & digitMask }
		highestDigit := min((highest-lowest)>>shift, digitMask)
		counts := s.counts[:highestDigit+2]
		clear(counts)
		for _, slot := range slots {
			s.counts[digitOf(slot)+1]++
		}
		for i := 1; i < len(counts); i++ {
			counts[i] += counts[i-1]
		}
		for _, slot := range slots {
			next := &s.counts[digitOf(slot)]
			s.spare[*next] = slot
			*next++
		}
		copy(slots, s.spare)
	}

	number := maxGap
	previous := lowest
	for _, slot := range slots {
		original := cells[slot][axis]
		number += min(original-previous, maxGap)
		cells[slot][axis] = number
		previous = original
	}
}

// load copies particles from the state to their places.
func (f *Solver) load(lo, hi int) {
	s := &f.sorter
	first, end := f.places(lo, hi)
	for place := first; place < end; place++ {
		slot := f.slots[place]
		p := f.state.Particles.At(slot)
		s.placeOf[slot] = int32(place)
		f.kinds[place] = p.Kind
		f.meanPressures[place] = p.MeanPressure
		f.startPositions[place] = p.Position
		f.positions[place] = p.Position
		f.nextVelocities[place] = p.Velocity
		if place < f.sortedCount {
			s.keys[place] = uint64(s.cells[slot][rowAxis])<<rowShift | uint64(s.cells[slot][columnAxis])
		}
	}
	// Moving for no time fills in the kernels' velocities and coordinates.
	f.move(lo, hi, 0)
}
