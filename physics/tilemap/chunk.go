package tilemap

// box is a rectangle of equal cells, which one shape stands for. The right column and the
// bottom row are just outside it.
type box struct {
	left, top, right, bottom int
	cell                     Cell
}

func (b box) has(column, row int) bool {
	return b.left <= column && column < b.right && b.top <= row && row < b.bottom
}

// chunk is the cells of a square of the grid, while they are worked on.
type chunk struct {
	left, top int
	cells     [ChunkSize][ChunkSize]Cell
}

func chunkAround(column, row int) chunk {
	return chunk{left: column - column%ChunkSize, top: row - row%ChunkSize}
}

func (c *chunk) extent() box { return box{c.left, c.top, c.left + ChunkSize, c.top + ChunkSize, Solid} }

// fill sets the cells of a box that lie in the chunk.
func (c *chunk) fill(b box) {
	for y := max(b.top-c.top, 0); y < min(b.bottom-c.top, ChunkSize); y++ {
		for x := max(b.left-c.left, 0); x < min(b.right-c.left, ChunkSize); x++ {
			c.cells[y][x] = b.cell
		}
	}
}

// merge empties the chunk into boxes, which it appends to dst. Each is as wide as it
// can be and then as deep, so that floors have the fewest seams. What is one-way is one row
// deep, as each row has its own top.
func (c *chunk) merge(m Map, dst []box) []box {
	for y := range ChunkSize {
		for x := range ChunkSize {
			cell := c.cells[y][x]
			if cell == Empty {
				continue
			}
			kind := m.Kind(cell)
			width := 1
			if forms[kind.Form].mergesAcross {
				width = c.run(x, y, cell)
			}
			mergesDown := forms[kind.Form].mergesDown && !kind.Shape.OneWay
			depth := 1
			for mergesDown && y+depth < ChunkSize && c.run(x, y+depth, cell) >= width {
				depth++
			}
			b := box{c.left + x, c.top + y, c.left + x + width, c.top + y + depth, cell}
			dst = append(dst, b)
			b.cell = Empty
			c.fill(b)
		}
	}
	return dst
}

// run counts the cells of a kind from one rightward.
func (c *chunk) run(x, y int, cell Cell) (n int) {
	for x+n < ChunkSize && c.cells[y][x+n] == cell {
		n++
	}
	return n
}
