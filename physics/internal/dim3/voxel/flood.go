package voxel

import "math/bits"

// This file finds the cells that are joined to one, face to face. It floods a chunk at a time, and a word at a time
// within that. It goes downward first, and ends at the first support, so it seldom visits more than a column of chunks.

// marks is what the searches of one grid have found in a chunk.
type marks struct {
	// held is the cells that need no further search: they have support, or they are to stay where they are.
	held Bits
	// reached is the cells of the piece at hand.
	reached Bits
	// pending has a bit for each word of reached that has gained cells, and has not been flooded from them.
	pending uint64
	listed  bool // the chunk is in the piece's list
}

// marksOf returns a chunk's marks, which are empty when it is first met.
func (p *Splitter) marksOf(chunk int32) *marks {
	if !p.marked.Has(chunk) {
		p.marked.Add(chunk)
		p.marks[chunk] = marks{}
	}
	return &p.marks[chunk]
}

// reach adds to the piece those of some cells of a word that are solid and new to it.
func (p *Splitter) reach(chunk int32, word int, cells uint64) {
	m := p.marksOf(chunk)
	cells &= p.store.tables.Chunks.At(chunk).Solid[word] &^ m.reached[word]
	if cells == 0 {
		return
	}
	if !m.listed {
		m.listed = true
		p.piece = append(p.piece, chunk)
	}
	if m.pending == 0 {
		p.stack = append(p.stack, chunk)
	}
	m.reached[word] |= cells
	m.pending |= 1 << word
}

// flood makes the piece all that is joined to the cells that it has. With anchors, it stops as soon as it finds support,
// and reports that.
func (p *Splitter) flood(anchors *Settings) (supported bool) {
	for len(p.stack) > 0 {
		chunk := p.stack[len(p.stack)-1]
		p.stack = p.stack[:len(p.stack)-1]
		row, m := p.store.tables.Chunks.At(chunk), &p.marks[chunk]
		grown := m.floodWithin(&row.Solid)
		if anchors != nil && p.findsSupport(row, m, grown, anchors) {
			p.stack = p.stack[:0]
			return true
		}
		for i := range crossings {
			p.cross(row, m, grown, &crossings[i])
		}
	}
	return false
}

// floodWithin spreads the reached cells through the chunk, and returns a bit for each word that has gained any.
func (m *marks) floodWithin(solid *Bits) (grown uint64) {
	offer := func(word int, cells uint64) {
		cells &= solid[word] &^ m.reached[word]
		if cells != 0 {
			m.reached[word] |= cells
			m.pending |= 1 << word
		}
	}
	for m.pending != 0 {
		word := bits.TrailingZeros64(m.pending)
		m.pending &^= 1 << word
		grown |= 1 << word
		cells := floodWord(m.reached[word], solid[word])
		m.reached[word] = cells
		if word >= layerWords {
			offer(word-layerWords, cells)
		}
		if word < Words-layerWords {
			offer(word+layerWords, cells)
		}
		if word%layerWords > 0 {
			offer(word-1, cells<<(wordCells-Side))
		}
		if word%layerWords < layerWords-1 {
			offer(word+1, cells>>(wordCells-Side))
		}
	}
	return grown
}

// floodWord returns the solid cells of a word that are joined to some of them within it.
func floodWord(cells, solid uint64) uint64 {
	for cells != solid {
		wider := (cells | cells<<1&^leastX | cells>>1&^greatestX | cells<<Side | cells>>Side) & solid
		if wider == cells {
			break
		}
		cells = wider
	}
	return cells
}

// findsSupport reports whether some words of the piece have a cell that is an anchor, or is known to be held.
func (p *Splitter) findsSupport(row *Chunk, m *marks, words uint64, anchors *Settings) bool {
	for ; words != 0; words &= words - 1 {
		word := bits.TrailingZeros64(words)
		onGround := int(row.Corner.Y)+word/layerWords <= int(anchors.Ground)
		if onGround || m.reached[word]&m.held[word] != 0 || p.store.tables.having(row, word, m.reached[word], anchors.AnchorBits) != 0 {
			return true
		}
	}
	return false
}

// crossing is the way from a chunk into one of its six neighbors.
type crossing struct {
	step         Cell   // between their corners
	words, cells uint64 // which words are on that side, and which cells of each
	// These take a word's number and its bits to those of the cells across the side.
	wordStep, rotation int
}

// crossings has the way down last, since the chunk that is reached last is flooded first.
var crossings = [...]crossing{
	{Cell{0, Side, 0}, 0xf << (Words - layerWords), ^uint64(0), layerWords - Words, 0},
	{Cell{Side, 0, 0}, ^uint64(0), greatestX, 0, 1 - Side},
	{Cell{-Side, 0, 0}, ^uint64(0), leastX, 0, Side - 1},
	{Cell{0, 0, Side}, 0x8888_8888_8888_8888, greatestZ, 1 - layerWords, Side},
	{Cell{0, 0, -Side}, 0x1111_1111_1111_1111, leastZ, layerWords - 1, -Side},
	{Cell{0, -Side, 0}, 0xf, ^uint64(0), Words - layerWords, 0},
}

// cross carries the piece from some words of a chunk into a neighbor.
func (p *Splitter) cross(row *Chunk, m *marks, words uint64, way *crossing) {
	words &= way.words
	if words == 0 {
		return
	}
	neighbor := p.store.find(row.Grid, row.Corner.Cell().Add(way.step))
	for ; words != 0 && neighbor >= 0; words &= words - 1 {
		word := bits.TrailingZeros64(words)
		if cells := m.reached[word] & way.cells; cells != 0 {
			p.reach(neighbor, word+way.wordStep, bits.RotateLeft64(cells, way.rotation))
		}
	}
}
