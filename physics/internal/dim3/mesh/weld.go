package mesh

import (
	"hash/maphash"
	"math"
	"math/bits"

	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// weld returns the distinct vertices that some indices use, in the order of their first use. It also
// returns, by each vertex that is used, its id among those.
func weld(vertices []Vec, indices []uint32) (distinct []Vec, ids []uint32) {
	const unseen = math.MaxUint32
	ids = make([]uint32, len(vertices))
	for i := range ids {
		ids[i] = unseen
	}
	set := newVertexSet(min(len(vertices), len(indices)))
	for _, index := range indices {
		if ids[index] == unseen {
			ids[index] = set.add(vertices[index].Canonical())
		}
	}
	return set.vertices, ids
}

// vertexSet numbers vertices in the order in which they are first added. Unlike a map's, its memory is known beforehand.
type vertexSet struct {
	vertices []Vec
	slots    []uint32 // each is an id plus 1, or 0; a vertex is in the first free slot from its hash on
	// seed is random, so that no file can make its vertices collide. No id depends on it.
	seed maphash.Seed
}

// slotsFor returns a power of two that leaves a third or more of the slots free.
func slotsFor(vertices int) int { return 1 << bits.Len(uint(vertices+vertices/2)) }

func newVertexSet(capacity int) vertexSet {
	return vertexSet{vertices: make([]Vec, 0, capacity), slots: make([]uint32, slotsFor(capacity)), seed: maphash.MakeSeed()}
}

// add returns the id of a canonical vertex.
func (s *vertexSet) add(v Vec) uint32 {
	mask := uint64(len(s.slots) - 1)
	var key [point.Size]byte
	slot := maphash.Bytes(s.seed, point.Append(key[:0], v)) & mask
	for s.slots[slot] != 0 {
		if id := s.slots[slot] - 1; s.vertices[id] == v {
			return id
		}
		slot = (slot + 1) & mask
	}
	s.vertices = append(s.vertices, v)
	s.slots[slot] = uint32(len(s.vertices))
	return uint32(len(s.vertices) - 1)
}
