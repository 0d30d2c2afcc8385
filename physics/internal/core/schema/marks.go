package schema

import (
	"iter"
	"math/bits"
	"sync/atomic"

	"github.com/retrace/retrace/physics/internal/core/bitset"
)

// maxPageSize is the most bytes that a page holds. Hashes are taken page by page, so it is
// part of the format.
const maxPageSize = 4096

// pageRowsFor returns the rows of a page: the largest power of two that fits.
func pageRowsFor(rowSize int) int { return 1 << (bits.Len(uint(maxPageSize/rowSize)) - 1) }

// Marks says which pages of a table have been written. A page is a run of rows. Copies of
// a Marks share their marks, and the zero value keeps none.
type Marks struct {
	words []atomic.Uint32 // page p is bit p%32 of word p/32
	shift uint8           // from a row to its page
}

// NewMarks returns the marks of a table with some capacity. PageRows is a power of two.
func NewMarks(capacity, pageRows int) Marks {
	return Marks{words: make([]atomic.Uint32, capacity/pageRows/32+1), shift: uint8(bits.TrailingZeros(uint(pageRows)))}
}

// Set marks the page of a row. Several workers may call it at once.
func (m *Marks) Set(row int32) {
	page := uint(row) >> (m.shift & 31)
	// Looking first spares the workers from contending for a word whose bit is already set.
	if page/32 < uint(len(m.words)) && m.words[page/32].Load()>>(page%32)&1 == 0 {
		m.words[page/32].Or(1 << (page % 32))
	}
}

// SetRange marks the pages of the rows from first up to end.
func (m *Marks) SetRange(first, end int) {
	if m.words == nil {
		return
	}
	for row := first; row < end; row = m.startOfNextPage(row) {
		m.Set(int32(row))
	}
}

// setAll marks the pages of the rows in a set.
func (m *Marks) setAll(rows *bitset.Set) {
	if m.words == nil {
		return
	}
	for first, members := range rows.Words() {
		for members != 0 {
			row := first + bits.TrailingZeros64(members)
			m.Set(int32(row))
			members &^= 1<<(m.startOfNextPage(row)-first) - 1
		}
	}
}

func (m *Marks) startOfNextPage(row int) int { return (row>>m.shift + 1) << m.shift }

// Pages visits the marked pages among the first ones, in rising order. It may visit a few more.
func (m *Marks) Pages(count int) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i := range (count + 31) / 32 {
			for word := m.words[i].Load(); word != 0; word &= word - 1 {
				if !yield(int32(32*i + bits.TrailingZeros32(word))) {
					return
				}
			}
		}
	}
}

// Count returns how many pages [Marks.Pages] would visit.
func (m *Marks) Count(count int) (marked int) {
	for i := range (count + 31) / 32 {
		marked += bits.OnesCount32(m.words[i].Load())
	}
	return marked
}

// Clear takes away the marks that [Marks.Pages] would visit.
func (m *Marks) Clear(count int) { clear(m.words[:(count+31)/32]) }
