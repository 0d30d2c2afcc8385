package mesh

import (
	"math/bits"

	"github.com/retrace/retrace/physics/internal/dim3/meshkernel"
	"github.com/retrace/retrace/physics/internal/dim3/meshlanes"
	"github.com/retrace/retrace/physics/internal/dim3/point"
	"github.com/retrace/retrace/physics/internal/simd"
)

// lowestLane returns the lowest bit of a mask that has one. The remainder spares the bounds checks.
func lowestLane(mask uint8) int { return int(uint(bits.TrailingZeros8(mask)) % simd.Width) }

// leaf returns the triangles of a twig's child.
func (m *triangleMesh) leaf(twig *node, lane int) []int32 {
	return m.order[twig.starts[lane]:twig.starts[lane+1]]
}

// twigsIn visits the twigs under a node whose boxes overlap a box, until visit returns false. It then does too.
func (m *triangleMesh) twigsIn(index int32, box *meshlanes.Box, visit func(twig *node) bool) bool {
	n := &m.nodes[index]
	if n.isTwig {
		return visit(n)
	}
	for mask := n.used & meshkernel.Overlap(&n.boxes, box); mask != 0; mask &= mask - 1 {
		if !m.twigsIn(n.starts[lowestLane(mask)], box, visit) {
			return false
		}
	}
	return true
}

// query is [Surface.Query].
func (m *triangleMesh) query(box *Box, visit func(Triangle) bool) {
	m.twigsIn(0, (*meshlanes.Box)(box), func(twig *node) bool {
		for mask := twig.used & meshkernel.Overlap(&twig.boxes, (*meshlanes.Box)(box)); mask != 0; mask &= mask - 1 {
			for _, t := range m.leaf(twig, lowestLane(mask)) {
				v := m.corners(t)
				around := boxAround(&v)
				if !around.overlaps(box) || m.isSliver(t) {
					continue
				}
				var found Triangle
				m.decode(t, &found)
				if !visit(found) {
					return false
				}
			}
		}
		return true
	})
}

// gather is [Surface.Gather], but leaves the last triangles in the batch.
func (m *triangleMesh) gather(region *meshlanes.Region, batch *meshlanes.Triangles, visit func()) {
	m.twigsIn(0, &region.Box, func(twig *node) bool {
		for mask := twig.used & meshkernel.OverlapRegion(&twig.boxes, region); mask != 0; mask &= mask - 1 {
			for _, t := range m.leaf(twig, lowestLane(mask)) {
				batch.Index[batch.Count] = t
				batch.Count++
				if batch.Count == simd.Width {
					m.fillCorners(batch)
					visit()
					batch.Count = 0
				}
			}
		}
		return true
	})
	m.fillCorners(batch)
}

// fillCorners reads the corners of a batch's triangles. They are read together, so their cache misses overlap.
func (m *triangleMesh) fillCorners(batch *meshlanes.Triangles) {
	vertices := m.vertices
	for lane, t := range batch.Index[:batch.Count] {
		ids := (*[12]byte)(m.indices[12*int(t):])
		batch.Corners[0].Set(lane, point.At(vertices, int(wordAt(ids[:], 0))))
		batch.Corners[1].Set(lane, point.At(vertices, int(wordAt(ids[:], 1))))
		batch.Corners[2].Set(lane, point.At(vertices, int(wordAt(ids[:], 2))))
	}
}

// along is [Surface.along].
func (m *triangleMesh) along(p *path, visit func(candidate)) {
	var inLanes meshlanes.Path
	inLanes.Low.Fill(p.low)
	inLanes.High.Fill(p.high)
	inLanes.Inverse.Fill(p.inverse)
	m.alongNode(0, p, &inLanes, visit)
}

// alongNode takes the children of a node in the order in which the path enters them.
func (m *triangleMesh) alongNode(index int32, p *path, inLanes *meshlanes.Path, visit func(candidate)) {
	n := &m.nodes[index]
	var entries meshlanes.Entries
	for mask := n.used & meshkernel.Enter(&n.boxes, inLanes, &entries); mask != 0; {
		first := lowestLane(mask)
		for rest := mask & (mask - 1); rest != 0; rest &= rest - 1 {
			if lane := lowestLane(rest); entries.Fraction[lane] < entries.Fraction[first] {
				first = lane
			}
		}
		if entries.Fraction[first] > p.limit {
			return
		}
		mask &^= 1 << first
		if !n.isTwig {
			m.alongNode(n.starts[first], p, inLanes, visit)
			continue
		}
		for _, t := range m.leaf(n, first) {
			v := m.corners(t)
			p.offer(t, &v, visit)
		}
	}
}
