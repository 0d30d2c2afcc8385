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

// leavesIn visits the leaves under a node whose boxes overlap a box, until visit returns false. It then does too.
func (m *triangleMesh) leavesIn(index int32, box *Box, visit func(triangles []int32) bool) bool {
	n := &m.nodes[index]
	for mask := n.used & meshkernel.Overlap(&n.boxes, (*meshlanes.Box)(box)); mask != 0; mask &= mask - 1 {
		lane := lowestLane(mask)
		var goesOn bool
		if n.isTwig {
			goesOn = visit(m.leaf(n, lane))
		} else {
			goesOn = m.leavesIn(n.starts[lane], box, visit)
		}
		if !goesOn {
			return false
		}
	}
	return true
}

// query is [Surface.Query].
func (m *triangleMesh) query(box *Box, visit func(Triangle) bool) {
	m.leavesIn(0, box, func(triangles []int32) bool {
		for _, t := range triangles {
			v := m.corners(t)
			around := boxAround(&v)
			if around.overlaps(box) && !m.isSliver(t) && !visit(m.triangle(t)) {
				return false
			}
		}
		return true
	})
}

// gather is [Surface.Gather], but leaves the last triangles in the batch.
func (m *triangleMesh) gather(box *Box, batch *meshlanes.Triangles, visit func()) {
	m.leavesIn(0, box, func(triangles []int32) bool {
		for _, t := range triangles {
			lane := freeLane(batch, visit)
			batch.Index[lane] = t
			batch.Corners[0].Set(lane, m.corner(t, 0))
			batch.Corners[1].Set(lane, m.corner(t, 1))
			batch.Corners[2].Set(lane, m.corner(t, 2))
		}
		return true
	})
}

func (m *triangleMesh) corner(t int32, k int) Vec {
	return point.At(m.vertices, int(wordAt(m.indices, 3*int(t)+k)))
}

// freeLane takes the next lane of a batch. A batch that is full is first visited and emptied.
func freeLane(batch *meshlanes.Triangles, visit func()) int {
	if batch.Count == simd.Width {
		visit()
		batch.Count = 0
	}
	batch.Count++
	return (batch.Count - 1) & (simd.Width - 1)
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
