package voxel

import "math/bits"

const (
	// Side is how many cells a chunk has along each axis.
	Side = 16
	// ChunkCells is how many it has in all.
	ChunkCells = Side * Side * Side
	// Words is how many words hold a bit for each of them.
	Words = ChunkCells / wordCells

	wordCells  = 64
	wordRows   = wordCells / Side
	layerWords = Side / wordRows
)

// Bits is a set of the cells of one chunk. The cell at x, y and z from the corner is bit number x + 16z + 256y. So a
// row runs along x, a word is four rows side by side, and four words are a layer.
type Bits [Words]uint64

// These are the cells of a word that are on each of its sides.
const (
	leastX    uint64 = 0x0001_0001_0001_0001
	greatestX uint64 = 0x8000_8000_8000_8000
	leastZ    uint64 = 0x0000_0000_0000_ffff
	greatestZ uint64 = 0xffff_0000_0000_0000
)

// placeOf returns where a cell is among the bits of its chunk.
func placeOf(c Cell) (word, bit int) {
	number := int(c[0]&(Side-1)) + int(c[2]&(Side-1))*Side + int(c[1]&(Side-1))*Side*Side
	return number / wordCells, number % wordCells
}

// run returns the bits from first up to end.
func run(first, end int32) uint32 { return 1<<uint32(end) - 1<<uint32(first) }

// row returns a bit for each x.
func (b *Bits) row(y, z int32) uint16 {
	word, bit := placeOf(Cell{0, y, z})
	return uint16(b[word] >> bit)
}

func (b *Bits) addRow(y, z int32, row uint32) {
	word, bit := placeOf(Cell{0, y, z})
	b[word] |= uint64(row) << bit
}

// layerOf returns the words of one layer of a box within a chunk.
func layerOf(box Box) (layer [layerWords]uint64) {
	row := uint64(run(box.Min[0], box.End[0]))
	for z := box.Min[2]; z < box.End[2]; z++ {
		layer[z/wordRows] |= row << (z % wordRows * Side)
	}
	return layer
}

// addBox adds a box, which is given from the chunk's corner and lies within it.
func (b *Bits) addBox(box Box) {
	layer := layerOf(box)
	for y := box.Min[1]; y < box.End[1]; y++ {
		for i, cells := range layer {
			b[int(y)*layerWords+i] |= cells
		}
	}
}

// anyIn reports whether the set has a cell of such a box.
func (b *Bits) anyIn(box Box) bool {
	layer := layerOf(box)
	for y := box.Min[1]; y < box.End[1]; y++ {
		words := b[y*layerWords:][:layerWords]
		if words[0]&layer[0]|words[1]&layer[1]|words[2]&layer[2]|words[3]&layer[3] != 0 {
			return true
		}
	}
	return false
}

func (b *Bits) count() (count int64) {
	for _, cells := range b {
		count += int64(bits.OnesCount64(cells))
	}
	return count
}

// bounds returns the smallest box around the set, from the chunk's corner. It is empty if the set is.
func (b *Bits) bounds() Box {
	var flattened Bits // has all the layers in its first
	var xs, ys, zs uint16
	for word, cells := range b {
		if cells != 0 {
			flattened[word%layerWords] |= cells
			ys |= 1 << (word / layerWords)
		}
	}
	for z := range int32(Side) {
		if row := flattened.row(0, z); row != 0 {
			xs |= row
			zs |= 1 << z
		}
	}
	var box Box
	for axis, used := range [...]uint16{xs, ys, zs} {
		box.Min[axis] = int32(bits.TrailingZeros16(used))
		box.End[axis] = int32(bits.Len16(used))
	}
	return box
}
