package softmesh

import (
	"cmp"
	"iter"
	"slices"
)

// side is an edge, as one of the elements that share it sees it.
type side struct {
	low, high uint16 // its ends
	wing      uint16 // in a triangle, the corner that faces it
	rising    bool   // the element runs along it from low to high
	element   int32
}

// sides returns the sides of all the elements, with those of one edge together.
func (m *Mesh) sides() []side {
	pairs := [...][][2]int{
		Rope:  {{0, 1}},
		Cloth: {{0, 1}, {1, 2}, {2, 0}},
		Solid: {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}},
	}[m.Kind]
	sides := make([]side, 0, len(pairs)*m.elementCount())
	for element := range m.elementCount() {
		corners := m.Element(element)
		for _, pair := range pairs {
			from, to := corners[pair[0]], corners[pair[1]]
			wing := corners[(pair[1]+1)%len(corners)]
			sides = append(sides, side{min(from, to), max(from, to), wing, from < to, int32(element)})
		}
	}
	slices.SortFunc(sides, func(a, b side) int {
		return cmp.Or(int(a.low)-int(b.low), int(a.high)-int(b.high), int(a.element-b.element))
	})
	return sides
}

// runs visits each run of neighbors in a list that are alike.
func runs[T any](list []T, alike func(a, b *T) bool) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for first, end := 0, 0; first < len(list); first = end {
			for end < len(list) && alike(&list[first], &list[end]) {
				end++
			}
			if !yield(list[first:end]) {
				return
			}
		}
	}
}

// edgesOf visits the sides of each edge.
func edgesOf(sides []side) iter.Seq[[]side] {
	return runs(sides, func(a, b *side) bool { return a.low == b.low && a.high == b.high })
}

// findSurface lists the faces, and finds what they enclose.
func (m *Mesh) findSurface(sides []side) {
	if m.Kind == Solid {
		m.Faces = m.boundary()
		m.Closed = true
		m.Volume = m.Measure
		return
	}
	m.Faces = make([]Face, m.elementCount())
	for i := range m.Faces {
		corners := m.Element(i)
		m.Faces[i] = Face{corners[0], corners[1], corners[len(corners)-1]}
	}
	if m.Kind == Rope {
		return
	}
	for edge := range edgesOf(sides) {
		if len(edge) != 2 || edge[0].rising == edge[1].rising {
			return
		}
	}

	var volume float64
	for _, face := range m.Faces {
		volume += m.sixVolumes([]uint16{0, face[0], face[1], face[2]}) / 6
	}
	if volume < 0 {
		volume = -volume
		for i, face := range m.Faces {
			m.Faces[i] = Face{face[0], face[2], face[1]}
		}
	}
	if volume >= minMeasure {
		m.Closed = true
		m.Volume = float32(volume)
	}
}

// upright returns a tetrahedron's corners in an order that gives it a volume of at least 0.
func (m *Mesh) upright(element int) [4]uint16 {
	c := [4]uint16(m.Element(element))
	if m.sixVolumes(c[:]) < 0 {
		c[0], c[1] = c[1], c[0]
	}
	return c
}

// boundary returns the faces that only one tetrahedron has.
func (m *Mesh) boundary() []Face {
	type sortedFace struct{ sorted, outward Face }
	all := make([]sortedFace, 0, 4*m.elementCount())
	for element := range m.elementCount() {
		c := m.upright(element)
		for _, outward := range [...]Face{{c[0], c[2], c[1]}, {c[0], c[1], c[3]}, {c[0], c[3], c[2]}, {c[1], c[2], c[3]}} {
			sorted := outward
			slices.Sort(sorted[:])
			all = append(all, sortedFace{sorted, outward})
		}
	}
	slices.SortFunc(all, func(a, b sortedFace) int { return slices.Compare(a.sorted[:], b.sorted[:]) })
	faces := make([]Face, 0, len(all))
	for shared := range runs(all, func(a, b *sortedFace) bool { return a.sorted == b.sorted }) {
		if len(shared) == 1 {
			faces = append(faces, shared[0].outward)
		}
	}
	return slices.Clone(faces)
}
