package voxel

import (
	"math/bits"

	"github.com/retrace/retrace/physics/internal/core/pool"
)

// The methods here write some cells of one word of a chunk. [Store.finishChunk] must follow.

// put gives the cells one payload, which is not 0.
func (s *Store) put(chunk int32, word int, cells uint64, payload uint16) {
	row := s.tables.Chunks.Edit(chunk)
	switch {
	case row.Solid[word]&^cells == 0:
		s.freeStrip(chunk, word)
		row.Payloads[word] = payload
	case row.Strips[word] != 0 || row.Payloads[word] != payload:
		setEach(s.editStrip(chunk, word), cells, payload)
	}
	row.Solid[word] |= cells
}

// putEach gives each of the cells its own payload from a list. None of those is 0.
func (s *Store) putEach(chunk int32, word int, cells uint64, payloads *[wordCells]uint16) {
	first := payloads[bits.TrailingZeros64(cells)]
	s.put(chunk, word, cells, first)
	var strip *[wordCells]uint16
	for ; cells != 0; cells &= cells - 1 {
		bit := bits.TrailingZeros64(cells)
		if payloads[bit] == first {
			continue
		}
		if strip == nil {
			strip = s.editStrip(chunk, word)
		}
		strip[bit] = payloads[bit]
	}
}

// erase empties the cells.
func (s *Store) erase(chunk int32, word int, cells uint64) {
	row := s.tables.Chunks.Edit(chunk)
	row.Solid[word] &^= cells
	switch {
	case row.Solid[word] == 0:
		s.freeStrip(chunk, word)
		row.Payloads[word] = 0
	case row.Strips[word] != 0:
		setEach(s.editStrip(chunk, word), cells, 0)
	}
}

// move gives the cells, which are solid, to a chunk of another grid.
func (s *Store) move(from, to int32, word int, cells uint64) {
	source := s.tables.Chunks.At(from)
	if strip := source.Strips[word]; strip != 0 {
		s.putEach(to, word, cells, &s.tables.Strips.At(strip-1).Payloads)
	} else {
		s.put(to, word, cells, source.Payloads[word])
	}
	s.erase(from, word, cells)
}

func setEach(payloads *[wordCells]uint16, cells uint64, payload uint16) {
	for ; cells != 0; cells &= cells - 1 {
		payloads[bits.TrailingZeros64(cells)] = payload
	}
}

// editStrip returns the payloads of a word, to be written. It gives the word a strip if it has none.
func (s *Store) editStrip(chunk int32, word int) *[wordCells]uint16 {
	row := s.tables.Chunks.Edit(chunk)
	if row.Strips[word] == 0 {
		strip := Strip{Chunk: chunk, Word: uint8(word)}
		setEach(&strip.Payloads, row.Solid[word], row.Payloads[word])
		row.Strips[word] = pool.Add(&s.tables.Strips, &s.tables.FreeStrips.Row, strip) + 1
		row.Payloads[word] = 0
	}
	return &s.tables.Strips.Edit(row.Strips[word] - 1).Payloads
}

func (s *Store) freeStrip(chunk int32, word int) {
	if strip := s.tables.Chunks.At(chunk).Strips[word]; strip != 0 {
		pool.Remove(&s.tables.Strips, &s.tables.FreeStrips.Row, strip-1)
		s.tables.Chunks.Edit(chunk).Strips[word] = 0
	}
}
