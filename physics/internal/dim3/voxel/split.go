package voxel

import "github.com/retrace/retrace/physics/internal/core/bitset"

// Splitter finds the pieces that are to leave a grid, one at a time, and moves them to grids of their own.
// It remembers nothing from one grid to the next.
type Splitter struct {
	store *Store

	grids  bitset.Set // those that have unchecked chunks
	marks  []marks    // by chunk, for those that are marked
	marked bitset.Set
	piece  []int32 // the chunks in which the piece at hand has cells
	stack  []int32 // the chunks that have pending words
}

// NewSplitter returns the splitter of a store.
func NewSplitter(s *Store) *Splitter {
	chunks := len(s.summaries)
	return &Splitter{
		store:  s,
		grids:  bitset.New(chunks),
		marks:  make([]marks, chunks),
		marked: bitset.New(chunks),
		piece:  make([]int32, 0, chunks),
		stack:  make([]int32, 0, chunks),
	}
}

// Taker is offered the piece at hand. It either calls [Splitter.MoveTo] and reports true, or leaves the piece where it is.
type Taker func() (taken bool)

// EachUnchecked visits the grids that have unchecked chunks, in slot order. Visit may remove the one that it is given.
func (p *Splitter) EachUnchecked(visit func(*Cells)) {
	s := p.store
	if s.unchecked.Len() == 0 {
		return
	}
	p.grids.Clear()
	for chunk := range s.unchecked.All() {
		p.grids.Add(s.summaries[chunk].grid)
	}
	for grid := range p.grids.All() {
		visit(&s.grids[grid])
	}
}

// selectUnchecked lists a grid's unchecked chunks in slot order, as [Cells.selectChunks] would.
func (c *Cells) selectUnchecked() []int32 {
	s := c.store
	s.selected = s.selected[:0]
	try := func(chunk int32) {
		if s.summaries[chunk].grid == c.grid && s.unchecked.Has(chunk) {
			s.selected = append(s.selected, chunk)
		}
	}
	if c.chunks < s.unchecked.Len() {
		for chunk := range s.byGrid.Of(c.grid) {
			try(chunk)
		}
		return s.selected
	}
	for chunk := range s.unchecked.All() {
		try(chunk)
	}
	return s.selected
}

// Excuse counts all of a grid as checked.
func (p *Splitter) Excuse(c *Cells) {
	for _, chunk := range c.selectUnchecked() {
		p.store.setUnchecked(chunk, false)
	}
}

// SplitUnsupported offers each piece that has cells in an unchecked chunk, and no anchor. A chunk stays unchecked
// if a piece that was found from it is not taken.
func (p *Splitter) SplitUnsupported(c *Cells, take Taker) {
	p.marked.Clear()
	anchors := c.Row().Settings
	for _, chunk := range c.selectUnchecked() {
		p.offerPiecesOf(c, chunk, &anchors, take)
	}
}

// SplitAllButLargest is [Splitter.SplitUnsupported] for a grid that moves freely, and so has no anchors.
// It goes through the whole grid.
func (p *Splitter) SplitAllButLargest(c *Cells, take Taker) {
	p.marked.Clear()
	chunks := c.selectChunks(Everywhere)
	var largest seed
	var mostCells int64
	for _, chunk := range chunks {
		p.eachSeed(c, chunk, func(from seed) {
			p.flood(nil)
			if count := p.count(); count > mostCells {
				largest, mostCells = from, count
			}
		})
	}
	if mostCells < c.Count() {
		p.marked.Clear()
		p.reach(largest.chunk, largest.word, largest.cell)
		p.flood(nil)
		p.holdPiece()
	}
	for _, chunk := range chunks {
		p.offerPiecesOf(c, chunk, nil, take)
	}
}

func (p *Splitter) offerPiecesOf(c *Cells, chunk int32, anchors *Settings, take Taker) {
	stuck := false
	p.eachSeed(c, chunk, func(seed) {
		supported := p.flood(anchors)
		if !supported {
			taken := take()
			stuck = stuck || !taken
		}
	})
	if p.store.summaries[chunk].grid == c.grid {
		p.store.setUnchecked(chunk, stuck)
	}
}

// seed is the cell that a piece is found from, as one bit of a word of a chunk.
type seed struct {
	chunk int32
	word  int
	cell  uint64
}

// eachSeed starts a piece from each cell of a chunk that is not yet held, and holds that piece once it has been visited.
// It ends if the chunk goes to another grid.
func (p *Splitter) eachSeed(c *Cells, chunk int32, visit func(seed)) {
	row, m := p.store.tables.Chunks.At(chunk), p.marksOf(chunk)
	for word := 0; word < Words && row.Grid == c.grid; {
		open := row.Solid[word] &^ m.held[word]
		if open == 0 {
			word++
			continue
		}
		lowest := open & -open
		p.reach(chunk, word, lowest)
		visit(seed{chunk, word, lowest})
		p.holdPiece()
	}
}

// holdPiece ends the piece at hand, and keeps later searches from going through it again.
func (p *Splitter) holdPiece() {
	for _, chunk := range p.piece {
		m := &p.marks[chunk]
		for word, cells := range &m.reached {
			m.held[word] |= cells
		}
		m.reached = Bits{}
		m.pending = 0
		m.listed = false
	}
	p.piece = p.piece[:0]
	p.stack = p.stack[:0]
}

// SplitLumps cuts each chunk into cubes of a side, and offers the solid cells of those whose middles are in a ball.
// Cells whose payloads have any of the spared bits stay. The cells of a lump need not be joined.
func (p *Splitter) SplitLumps(c *Cells, ball *Ball, side int32, spared uint16, take Taker) {
	p.marked.Clear()
	for _, chunk := range c.selectChunks(ball.box().wholeChunks()) {
		whole := chunkAt(p.store.summaries[chunk].corner)
		for y := whole.Min[1]; y < whole.End[1]; y += side {
			for z := whole.Min[2]; z < whole.End[2]; z += side {
				for x := whole.Min[0]; x < whole.End[0]; x += side {
					lump := Box{Cell{x, y, z}, Cell{x + side, y + side, z + side}}.Intersect(whole)
					if p.store.summaries[chunk].grid == c.grid && ball.holdsMiddleOf(lump) {
						p.offerLump(c, chunk, lump.from(whole.Min), spared, take)
					}
				}
			}
		}
	}
}

func (p *Splitter) offerLump(c *Cells, chunk int32, lump Box, spared uint16, take Taker) {
	if !p.store.tables.Chunks.At(chunk).Solid.anyIn(lump) {
		return
	}
	var selection Bits
	selection.addBox(lump)
	p.store.narrow(&selection, chunk, spared)
	for word, cells := range &selection {
		p.reach(chunk, word, cells)
	}
	bounds := p.Bounds()
	taken := !bounds.Empty() && take()
	if taken {
		c.finishEdit(bounds)
	}
	p.holdPiece()
}

// count returns how many cells the piece at hand has.
func (p *Splitter) count() (count int64) {
	for _, chunk := range p.piece {
		count += p.marks[chunk].reached.count()
	}
	return count
}

// IsAllOf reports whether the piece at hand is the whole of its grid.
func (p *Splitter) IsAllOf(c *Cells) bool { return p.count() == c.Count() }

// Bounds returns the smallest box around the piece at hand.
func (p *Splitter) Bounds() (bounds Box) {
	for _, chunk := range p.piece {
		bounds = bounds.Union(p.marks[chunk].reached.bounds().moved(p.store.summaries[chunk].corner))
	}
	return bounds
}

// fills reports whether the piece at hand has all the solid cells of a chunk.
func (p *Splitter) fills(chunk int32) bool {
	return p.marks[chunk].reached == p.store.tables.Chunks.At(chunk).Solid
}

// ChunksToMove returns how many more chunks [Splitter.MoveTo] needs: one for each that the piece shares with the rest.
func (p *Splitter) ChunksToMove() (shared int) {
	for _, chunk := range p.piece {
		if !p.fills(chunk) {
			shared++
		}
	}
	return shared
}

// MoveTo moves the piece at hand from its grid to an empty one. Its cells keep their coordinates. Unless they are known
// to be joined, they are left unchecked.
func (p *Splitter) MoveTo(from, to *Cells, joined bool) {
	s := p.store
	for _, chunk := range p.piece {
		s.setUnchecked(p.moveChunk(chunk, to.grid), !joined)
	}
	from.tighten()
}

// moveChunk moves the piece's cells in one chunk to another grid, and returns the chunk that has them there.
func (p *Splitter) moveChunk(chunk, grid int32) int32 {
	s := p.store
	if p.fills(chunk) {
		s.detach(chunk)
		s.tables.Chunks.Edit(chunk).Grid = grid
		s.attach(chunk)
		return chunk
	}
	added := s.addChunk(grid, s.summaries[chunk].corner)
	for word, cells := range &p.marks[chunk].reached {
		if cells != 0 {
			s.move(chunk, added, word, cells)
		}
	}
	s.finishChunk(chunk)
	s.finishChunk(added)
	return added
}
