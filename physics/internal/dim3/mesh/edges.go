package mesh

import (
	"slices"

	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// flatCosine is the cosine of 5°. An edge that bends by less counts as flat.
const flatCosine = 0.9961946980917455

// isRidge reports whether an edge can be struck, as far as the triangle across it has a say. The edge runs
// counter-clockwise around the triangle with the first normal. No vector need be of unit length.
func isRidge(edge, normal, neighborNormal point.Wide) bool {
	if nearlyParallel(normal, neighborNormal) {
		// Two triangles that are back to back make the rim of a sheet, whichever way rounding has bent it.
		return normal.Dot(neighborNormal) < 0
	}
	return normal.Cross(neighborNormal).Dot(edge) > 0
}

// nearlyParallel reports whether two vectors lie along one line, in either direction, within the angle of flatCosine.
func nearlyParallel(a, b point.Wide) bool {
	along := a.Dot(b)
	return along*along >= flatCosine*flatCosine*a.Dot(a)*b.Dot(b)
}

// halfEdge is one side of one triangle. Its high half is the greater of its two vertex ids. Its low half is three
// times the triangle's index, plus the corner that it starts from.
type halfEdge uint64

func (e halfEdge) greaterVertex() uint32 { return uint32(e >> 32) }
func (e halfEdge) triangle() int32       { return int32(uint32(e) / 3) }
func (e halfEdge) corner() int           { return int(uint32(e) % 3) }

// edgeIndex finds the triangles that have an edge. It is needed only while a mesh is built.
type edgeIndex struct {
	mesh      *triangleMesh
	halfEdges []halfEdge // by their lesser vertex, and then in ascending order
	ends      []uint32   // by vertex, where those that have it as the lesser end
}

func newEdgeIndex(m *triangleMesh) *edgeIndex {
	x := &edgeIndex{mesh: m, halfEdges: make([]halfEdge, 3*len(m.flags)), ends: make([]uint32, len(m.vertices)/point.Size)}
	// This is a counting sort. Each entry of ends is first a count, then a start, and last an end.
	for t := range int32(len(m.flags)) {
		ids := m.vertexIDs(t)
		for k, from := range ids {
			x.ends[min(from, ids[(k+1)%3])]++
		}
	}
	var start uint32
	for v, count := range x.ends {
		x.ends[v] = start
		start += count
	}
	for t := range int32(len(m.flags)) {
		ids := m.vertexIDs(t)
		for k, from := range ids {
			to := ids[(k+1)%3]
			lesser := min(from, to)
			x.halfEdges[x.ends[lesser]] = halfEdge(max(from, to))<<32 | halfEdge(3*int(t)+k)
			x.ends[lesser]++
		}
	}
	for v := range x.ends {
		slices.Sort(x.from(uint32(v)))
	}
	return x
}

// from returns the half-edges that have a vertex as their lesser.
func (x *edgeIndex) from(vertex uint32) []halfEdge {
	if vertex == 0 {
		return x.halfEdges[:x.ends[0]]
	}
	return x.halfEdges[x.ends[vertex-1]:x.ends[vertex]]
}

// maxSharers is the most triangles on one edge that are looked at, so that no mesh is slow to build.
const maxSharers = 8

// sharers returns the half-edges that join the same two vertices as one side of a triangle, in either direction.
func (x *edgeIndex) sharers(t int32, corner int) []halfEdge {
	ids := x.mesh.vertexIDs(t)
	from := ids[corner]
	to := ids[(corner+1)%3]
	list := x.from(min(from, to))
	greater := max(from, to)
	first, _ := slices.BinarySearch(list, halfEdge(greater)<<32)
	end := first
	for end < len(list) && end-first < maxSharers && list[end].greaterVertex() == greater {
		end++
	}
	return list[first:end]
}

// markActiveEdges sets the flags of all triangles but slivers. An edge is active unless some triangle
// carries the surface on across it, flat or upward.
func (x *edgeIndex) markActiveEdges() {
	m := x.mesh
	var across neighbors
	for t := range int32(len(m.flags)) {
		if m.isSliver(t) {
			continue
		}
		v := m.corners(t)
		normal := point.Normal(v[0], v[1], v[2])
		for k := range v {
			across.find(x, t, k)
			if !m.carriesOn(v[k], v[(k+1)%3], normal, across.list()) {
				m.flags[t] |= 1 << k
			}
		}
	}
}

// carriesOn reports whether one of some half-edges runs back along an edge, and makes no ridge with it.
func (m *triangleMesh) carriesOn(from, to Vec, normal point.Wide, others []halfEdge) bool {
	edge := from.To(to)
	for _, other := range others {
		v := m.corners(other.triangle())
		otherFrom := v[other.corner()]
		otherTo := v[(other.corner()+1)%3]
		// Across slivers, the two may overlap in part, or only meet at a point.
		otherEdge := otherFrom.To(otherTo)
		runsBack := otherEdge.Dot(edge) < 0 && nearlyParallel(otherEdge, edge)
		overlaps := from.To(otherFrom).Dot(edge) > 0 && to.To(otherTo).Dot(edge) < 0
		if runsBack && overlaps && !isRidge(edge, normal, point.Normal(v[0], v[1], v[2])) {
			return true
		}
	}
	return false
}
