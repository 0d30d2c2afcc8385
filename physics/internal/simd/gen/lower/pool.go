package lower

import (
	"math"
	"slices"

	"github.com/retrace/retrace/physics/internal/simd"
	"github.com/retrace/retrace/physics/internal/simd/gen/regalloc"
)

// Bits is the contents of a vector, lowest lane first.
type Bits [simd.Width]uint32

// Repeat32 returns a vector with the same 32 bits in every lane.
func Repeat32(x uint32) Bits { return Bits{x, x, x, x, x, x, x, x} }

// Repeat64 returns a vector with the same 64 bits in each of four lanes.
func Repeat64(x uint64) Bits {
	low, high := uint32(x), uint32(x>>32)
	return Bits{low, high, low, high, low, high, low, high}
}

// Pool is the read-only vectors of one assembly file.
type Pool struct{ vectors []Bits }

// add returns the place of some consecutive vectors, which it appends unless it has them.
func (p *Pool) add(vectors ...Bits) regalloc.Memory {
	first := 0
	for first < len(p.vectors) && !slices.Equal(p.vectors[first:min(first+len(vectors), len(p.vectors))], vectors) {
		first++
	}
	if first == len(p.vectors) {
		p.vectors = append(p.vectors, vectors...)
	}
	return regalloc.Memory{Area: Constants, Offset: first * regalloc.VectorSize}
}

// Presences returns the place of a table whose row i has the float32 1 in its first i+1 lanes, and 0
// in the others.
func (p *Pool) Presences() regalloc.Memory {
	rows := make([]Bits, simd.Width)
	for i := range rows {
		for lane := range i + 1 {
			rows[i][lane] = math.Float32bits(1)
		}
	}
	return p.add(rows...)
}

// Words returns the pool's contents, eight bytes at a time.
func (p *Pool) Words() (words []uint64) {
	for _, v := range p.vectors {
		for two := range slices.Chunk(v[:], 2) {
			words = append(words, uint64(two[1])<<32|uint64(two[0]))
		}
	}
	return words
}
