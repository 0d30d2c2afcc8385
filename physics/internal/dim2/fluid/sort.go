package fluid

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Particles are sorted into rows as tall as their reach, and along each row into narrow
// columns, by where they will be half way through the leg. The sort is a radix sort, and
// empty rows and columns are then closed up. So its cost is linear in the count, wherever
// the particles are, and those that share a cell stay in the order of their slots.

const (
	columnsInReach = 4
	digitBits      = 11
	// farthest is the distance from the origin past which particles meet nothing.
	farthest = 1e12
)

// cell is a column and a row.
type cell [2]int64

// sorter is the scratch of the sort.
type sorter struct {
	cells   []cell // by slot
	spare   []int32
	counts  [1<<digitBits + 1]int32
	placeOf []int32 // by slot
	// keys is row<<32 | column by place, for those within the farthest. After them are
	// some that are past all.
	keys []uint64
}

const sentinels = 3

func newSorter(particles int) sorter {
	return sorter{
		cells: make([]cell, particles), spare: make([]int32, particles),
		placeOf: make([]int32, particles), keys: make([]uint64, particles+sentinels),
	}
}

func inRange(p geom.Pos) bool { return math.Abs(p.X) < farthest && math.Abs(p.Y) < farthest }

// survey lists the particles within the farthest and then the rest, and notes their kinds.
func (f *Solver) survey() {
	slots, lost := f.slots[:0], f.sorter.spare[:0]
	f.kinds, f.mortal = 0, false
	for i := range f.state.Particles {
		p := &f.state.Particles[i]
		if !p.Live() {
			continue
		}
		f.kinds, f.mortal = f.kinds|p.Kind, f.mortal || p.Lifetime > 0
		if inRange(p.Position) {
			slots = append(slots, int32(i))
		} else {
			lost = append(lost, int32(i))
		}
	}
	f.placed = len(slots)
	slots = append(slots, lost...)
	f.slots = slots
}

func (f *Solver) sort() {
	f.survey()
	f.reach = f.coefficients.reach
	if f.kinds&state.Tensile != 0 {
		f.reach = f.coefficients.tensionRange
	}
	f.each(f.tasks.locate)
	s, slots := &f.sorter, f.slots[:f.placed]
	s.sortBy(0, slots, columnsInReach+1)
	s.sortBy(1, slots, 2)
	for place := range sentinels {
		s.keys[f.placed+place] = math.MaxInt64
	}
	f.each(f.tasks.load)
}

func (f *Solver) locate(lo, hi int) {
	first, end := f.places(lo, hi)
	perRow, half := 1/float64(f.reach), float32(0.5*f.leg)
	for _, slot := range f.slots[min(first, f.placed):min(end, f.placed)] {
		p := &f.state.Particles[slot]
		at := p.Position.Add(p.Velocity.Scale(half))
		// A row and a column through the origin are twice as wide, which does no harm.
		f.sorter.cells[slot] = cell{int64(at.X * perRow * columnsInReach), int64(at.Y * perRow)}
	}
}

// sortBy sorts slots by one axis of their cells, and numbers that axis again: from a gap
// on, and with no step longer than the gap.
func (s *sorter) sortBy(axis int, slots []int32, gap int64) {
	axis &= 1
	cells, least, most := s.cells, int64(math.MaxInt64), int64(math.MinInt64)
	for _, slot := range slots {
		least, most = min(least, cells[slot][axis]), max(most, cells[slot][axis])
	}
	for shift := uint(0); len(slots) > 0 && (most-least)>>shift != 0; shift += digitBits {
		const mask = 1<<digitBits - 1
		counts := s.counts[:min((most-least)>>shift, mask)+2]
		clear(counts)
		for _, slot := range slots {
			s.counts[(cells[slot][axis]-least)>>(shift&63)&mask+1]++
		}
		for i := 1; i < len(counts); i++ {
			counts[i] += counts[i-1]
		}
		for _, slot := range slots {
			next := &s.counts[(cells[slot][axis]-least)>>(shift&63)&mask]
			s.spare[*next] = slot
			*next++
		}
		copy(slots, s.spare)
	}
	number := gap
	for _, slot := range slots {
		was := cells[slot][axis]
		number += min(was-least, gap)
		cells[slot][axis], least = number, was
	}
}

// load copies particles from the state to their places.
func (f *Solver) load(lo, hi int) {
	s := &f.sorter
	for place, end := f.places(lo, hi); place < end; place++ {
		slot := f.slots[place]
		p := &f.state.Particles[slot]
		s.placeOf[slot], f.kind[place], f.squeeze[place] = int32(place), p.Kind, p.MeanPressure
		f.from[place], f.at[place], f.next[place] = p.Position, p.Position, p.Velocity
		if place < f.placed {
			s.keys[place] = uint64(s.cells[slot][1])<<32 | uint64(s.cells[slot][0])
		}
	}
	f.move(lo, hi, 0)
}
