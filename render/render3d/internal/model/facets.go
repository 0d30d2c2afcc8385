package model

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

// creaseCosine is the cosine of the fold, 40°, from which an edge of a mesh is drawn sharp.
const creaseCosine = 0.766

// facet is a triangle of a whole mesh.
type facet struct {
	vertices [3]int32
	normals  [3]Normal
	creases  uint8
	material uint8
}

// facetMesh is a mesh whose triangles share the vertices that are at one place.
type facetMesh struct {
	vertices  []geom3d.Vec
	facets    []facet
	closed    bool
	materials int // one more than the highest
}

// areaNormal returns a facet's normal, with twice its area as the length.
func (m *facetMesh) areaNormal(f *facet) space.Vec {
	first := m.place(f.vertices[0])
	return m.place(f.vertices[1]).Sub(first).Cross(m.place(f.vertices[2]).Sub(first))
}

func (m *facetMesh) place(vertex int32) space.Vec { return space.Widen(m.vertices[vertex]) }

// readMesh copies a mesh's vertices, and the triangles that have an area.
func readMesh(mesh geom3d.Mesh) *facetMesh {
	m := &facetMesh{vertices: make([]geom3d.Vec, mesh.VertexCount()), facets: make([]facet, 0, mesh.TriangleCount())}
	for i := range m.vertices {
		m.vertices[i] = mesh.Vertex(i)
	}
	for i := range mesh.TriangleCount() {
		if t, ok := mesh.Triangle(i); ok {
			m.facets = append(m.facets, facet{vertices: [3]int32{int32(t.VertexIDs[0]), int32(t.VertexIDs[1]), int32(t.VertexIDs[2])}, material: uint8(t.Material)})
			m.materials = max(m.materials, t.Material+1)
		}
	}
	return m
}

// A corner's number is three times its facet's index, plus its place in the facet. It also names the
// edge from that corner to the next.
func nextCorner(c int32) int32 { return c - c%3 + (c+1)%3 }

// outgoing is an edge that leaves a vertex.
type outgoing struct{ to, corner int32 }

// edgeIndex finds edges by their ends. Each vertex's are sorted, since one may have thousands.
type edgeIndex struct {
	edges  []outgoing
	starts []int32 // by vertex
}

func (m *facetMesh) indexEdges() edgeIndex {
	starts := make([]int32, len(m.vertices)+2)
	for i := range m.facets {
		for _, v := range m.facets[i].vertices {
			starts[v+2]++
		}
	}
	for v := 2; v < len(starts); v++ {
		starts[v] += starts[v-1]
	}
	index := edgeIndex{edges: make([]outgoing, 3*len(m.facets)), starts: starts}
	for i := range m.facets {
		vertices := m.facets[i].vertices
		for k, from := range vertices {
			index.edges[starts[from+1]] = outgoing{to: vertices[(k+1)%3], corner: int32(3*i + k)}
			starts[from+1]++
		}
	}
	for v := range m.vertices {
		slices.SortStableFunc(index.from(int32(v)), func(a, b outgoing) int { return cmp.Compare(a.to, b.to) })
	}
	return index
}

func (x *edgeIndex) from(vertex int32) []outgoing {
	return x.edges[x.starts[vertex]:x.starts[vertex+1]]
}

func (x *edgeIndex) find(from, to int32) (corner int32, found bool) {
	edges := x.from(from)
	i, found := slices.BinarySearchFunc(edges, to, func(e outgoing, to int32) int { return cmp.Compare(e.to, to) })
	if !found {
		return 0, false
	}
	return edges[i].corner, true
}

// cornerSets is a union-find of the corners that share a normal.
type cornerSets []int32

func (s cornerSets) root(c int32) int32 {
	for s[c] != c {
		s[c] = s[s[c]]
		c = s[c]
	}
	return c
}

// findCreases marks rims and sharp folds, and gives each corner the mean normal of the facets around
// it that no crease parts it from.
func (m *facetMesh) findCreases() {
	index := m.indexEdges()
	normals := make([]geom3d.Vec, len(m.facets))
	for i := range m.facets {
		normals[i] = m.areaNormal(&m.facets[i]).Unit().Narrow()
	}
	sets := make(cornerSets, 3*len(m.facets))
	for c := range sets {
		sets[c] = int32(c)
	}
	m.closed = true
	for i := range m.facets {
		f := &m.facets[i]
		for k, from := range f.vertices {
			twin, found := index.find(f.vertices[(k+1)%3], from)
			m.closed = m.closed && found
			if found && normals[i].Dot(normals[twin/3]) > creaseCosine {
				sets[sets.root(int32(3*i+k))] = sets.root(nextCorner(twin))
			} else {
				f.creases |= 1 << k
			}
		}
	}
	// Large facets count for more, so that a wide floor stays flat up to a narrow bevel.
	sums := make([]geom3d.Vec, len(sets))
	for i := range m.facets {
		weighted := m.areaNormal(&m.facets[i]).Narrow()
		for k := range 3 {
			root := sets.root(int32(3*i + k))
			sums[root] = sums[root].Add(weighted)
		}
	}
	for c := range int32(len(sets)) {
		m.facets[c/3].normals[c%3] = packNormal(space.Widen(sums[sets.root(c)]))
	}
}
