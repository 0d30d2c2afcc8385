package mesh

import (
	"unsafe"

	"github.com/retrace/retrace/physics/internal/dim3/meshlanes"
)

// A height field's blocks are squares of cells that know their least and greatest height. Each level has blocks
// twice as wide as the one before, so together they are a quadtree.

// blockShift is the base 2 logarithm of how many cells wide the finest blocks are.
const blockShift = 2

type level struct {
	columns, rows int // of blocks
	blocks        []heightRange
}

type heightRange struct{ low, high float32 }

func (h heightRange) union(other heightRange) heightRange {
	if other.low < h.low {
		h.low = other.low
	}
	if other.high > h.high {
		h.high = other.high
	}
	return h
}

func (l *level) at(column, row int) *heightRange { return &l.blocks[row*l.columns+column] }

// emptyLevels returns the sizes of the levels over a grid of samples, without their blocks.
func emptyLevels(columns, rows int) (levels []level) {
	for shift := blockShift; ; shift++ {
		l := level{columns: (columns-2)>>shift + 1, rows: (rows-2)>>shift + 1}
		levels = append(levels, l)
		if l.columns == 1 && l.rows == 1 {
			return levels
		}
	}
}

func memoryOf(levels []level) (bytes int64) {
	for _, l := range levels {
		bytes += int64(l.columns*l.rows) * int64(unsafe.Sizeof(heightRange{}))
	}
	return bytes
}

func (f *heightField) buildLevels() {
	f.levels = emptyLevels(f.columns, f.rows)
	for depth := range f.levels {
		l := &f.levels[depth]
		l.blocks = make([]heightRange, 0, l.columns*l.rows)
		for row := range l.rows {
			for column := range l.columns {
				if depth == 0 {
					l.blocks = append(l.blocks, f.rangeOfSamples(column, row))
				} else {
					l.blocks = append(l.blocks, f.levels[depth-1].rangeUnder(column, row))
				}
			}
		}
	}
}

// rangeOfSamples returns the heights in one of the finest blocks, with its rim.
func (f *heightField) rangeOfSamples(column, row int) heightRange {
	cells := f.cellsOf(0, column, row)
	first := f.height(cells.firstColumn, cells.firstRow)
	heights := heightRange{first, first}
	for r := cells.firstRow; r <= cells.endRow; r++ {
		for c := cells.firstColumn; c <= cells.endColumn; c++ {
			height := f.height(c, r)
			heights = heights.union(heightRange{height, height})
		}
	}
	return heights
}

// rangeUnder returns the heights in the blocks that make up one of the next level.
func (l *level) rangeUnder(column, row int) heightRange {
	heights := *l.at(2*column, 2*row)
	for r := 2 * row; r < min(2*row+2, l.rows); r++ {
		for c := 2 * column; c < min(2*column+2, l.columns); c++ {
			heights = heights.union(*l.at(c, r))
		}
	}
	return heights
}

// cellRange is a rectangle of cells. It stops short of its ends.
type cellRange struct{ firstColumn, endColumn, firstRow, endRow int }

func (f *heightField) cellsOf(depth, column, row int) cellRange {
	shift := depth + blockShift
	return cellRange{
		firstColumn: column << shift,
		endColumn:   min((column+1)<<shift, f.columns-1),
		firstRow:    row << shift,
		endRow:      min((row+1)<<shift, f.rows-1),
	}
}

func (f *heightField) boxOf(cells cellRange, heights heightRange) Box {
	return Box{
		Min: Vec{X: f.coordinate(cells.firstColumn), Y: heights.low, Z: f.coordinate(cells.firstRow)},
		Max: Vec{X: f.coordinate(cells.endColumn), Y: heights.high, Z: f.coordinate(cells.endRow)},
	}
}

func (f *heightField) blockBox(depth, column, row int) Box {
	return f.boxOf(f.cellsOf(depth, column, row), *f.levels[depth].at(column, row))
}

// cellsBetween returns a run of cells that has all those which touch an interval of x or z, out of so many.
func (f *heightField) cellsBetween(low, high float32, cells int) (first, end int) {
	// The margin, in cells, is more than the rounding of a coordinate.
	const margin = 0.001
	last := float64(cells - 1)
	first = int(min(max(float64(low)/float64(f.cellSize)-margin, 0), last))
	end = int(min(max(float64(high)/float64(f.cellSize)+margin, 0), last)) + 1
	return first, end
}

// query is [Surface.Query].
func (f *heightField) query(box *Box, visit func(Triangle) bool) {
	f.cellsIn(box, func(column, row int) bool {
		corners := f.cellCorners(column, row)
		for half := range corners {
			around := boxAround(&corners[half])
			if around.overlaps(box) && !visit(f.triangle(column, row, half, &corners)) {
				return false
			}
		}
		return true
	})
}

// gather is [Surface.Gather], but leaves the last triangles in the batch.
func (f *heightField) gather(box *Box, batch *meshlanes.Triangles, visit func()) {
	f.cellsIn(box, func(column, row int) bool {
		corners := f.cellCorners(column, row)
		for half := range corners {
			batch.Index[batch.Count] = int32(2*f.cellAt(column, row) + half)
			for k := range batch.Corners {
				batch.Corners[k].Set(batch.Count, corners[half][k])
			}
			batch.Count++
		}
		if batch.Count == len(batch.Index) {
			visit()
			batch.Count = 0
		}
		return true
	})
}

// cellsIn visits the cells that may overlap a box and are no holes, until visit returns false.
func (f *heightField) cellsIn(box *Box, visit func(column, row int) bool) {
	firstColumn, endColumn := f.cellsBetween(box.Min.X, box.Max.X, f.columns-1)
	firstRow, endRow := f.cellsBetween(box.Min.Z, box.Max.Z, f.rows-1)
	for row := firstRow; row < endRow; row++ {
		for column := f.skipClearBlocks(box, firstColumn, endColumn, row); column < endColumn; {
			if !f.isHole(f.cellAt(column, row)) && !visit(column, row) {
				return
			}
			column = f.skipClearBlocks(box, column+1, endColumn, row)
		}
	}
}

// skipClearBlocks returns the first column, from one on, whose block is neither all above nor all below a box.
// If there is none before the end, it returns the end or more.
func (f *heightField) skipClearBlocks(box *Box, column, end, row int) int {
	for column < end {
		next := column
		for depth := range f.levels {
			shift := depth + blockShift
			heights := f.levels[depth].at(column>>shift, row>>shift)
			if heights.low <= box.Max.Y && box.Min.Y <= heights.high {
				break
			}
			next = (column>>shift + 1) << shift
			if next >= end {
				break
			}
		}
		if next == column {
			break
		}
		column = next
	}
	return column
}

// along is [Surface.along] for a block that the path meets.
func (f *heightField) along(p *path, depth, column, row int, visit func(candidate)) {
	if depth == 0 {
		f.alongCells(p, column, row, visit)
		return
	}
	finer := &f.levels[depth-1]
	for i := range 2 {
		r := inOrder(i, 2*row, 2*row+2, p.inverse.Z)
		for k := range 2 {
			c := inOrder(k, 2*column, 2*column+2, p.inverse.X)
			if c >= finer.columns || r >= finer.rows {
				continue
			}
			if box := f.blockBox(depth-1, c, r); p.meets(p.span(&box)) {
				f.along(p, depth-1, c, r, visit)
			}
		}
	}
}

// alongCells is [Surface.along] for one of the finest blocks.
func (f *heightField) alongCells(p *path, column, row int, visit func(candidate)) {
	cells := f.cellsOf(0, column, row)
	heights := *f.levels[0].at(column, row)
	for i := range cells.endRow - cells.firstRow {
		r := inOrder(i, cells.firstRow, cells.endRow, p.inverse.Z)
		if box := f.boxOf(cellRange{cells.firstColumn, cells.endColumn, r, r + 1}, heights); !p.meets(p.span(&box)) {
			continue
		}
		for k := range cells.endColumn - cells.firstColumn {
			c := inOrder(k, cells.firstColumn, cells.endColumn, p.inverse.X)
			cell := f.cellAt(c, r)
			if box := f.boxOf(cellRange{c, c + 1, r, r + 1}, heights); f.isHole(cell) || !p.meets(p.span(&box)) {
				continue
			}
			corners := f.cellCorners(c, r)
			p.offer(int32(2*cell), &corners[0], visit)
			p.offer(int32(2*cell+1), &corners[1], visit)
		}
	}
}

// inOrder returns member i of a run, counted from the end that a path in some direction comes to first.
func inOrder(i, first, end int, direction float64) int {
	if direction < 0 {
		return end - 1 - i
	}
	return first + i
}
