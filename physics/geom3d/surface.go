package geom3d

import (
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
)

// MaxMaterials is the most materials that a [Mesh] or a [HeightField] has.
const MaxMaterials = 256

// Material is what some triangles of a [Mesh] or a [HeightField] are made of. It takes the place of their shape's
// friction and restitution, and has the same ranges.
type Material struct{ Friction, Restitution float32 }

// Triangle is one triangle of a [Mesh] or a [HeightField], in the frame of that shape.
type Triangle struct {
	Vertices [3]Vec // counter-clockwise from the front
	Normal   Vec    // of unit length, to the front
	// VertexIDs are the numbers by which the shape's Vertex method knows the vertices.
	VertexIDs [3]uint32
	// ActiveEdges is true for the edge from a vertex to the next if it is the rim of the surface, or a ridge
	// that bends by more than 5°. Bodies slide over the other edges without catching on them.
	ActiveEdges [3]bool
	Material    int
}

// surface has the getters that meshes and height fields share. Its data is nil for an empty shape.
type surface struct{ data *mesh.Surface }

func (s surface) digest() Digest {
	if s.data == nil {
		return Digest{}
	}
	return Digest(s.data.Digest())
}

func (s surface) bounds() Bounds {
	if s.data == nil {
		return Bounds{}
	}
	return boundsOf(s.data.Bounds.Min, s.data.Bounds.Max)
}

func (s surface) grid() (columns, rows int, cellSize float32) {
	if s.data == nil {
		return 0, 0, 0
	}
	return s.data.Grid()
}

func (s surface) vertexCount() int {
	if s.data == nil {
		return 0
	}
	return s.data.VertexCount()
}

func (s surface) vertex(i int) Vec {
	if i < 0 || i >= s.vertexCount() {
		return Vec{}
	}
	return Vec(s.data.Vertex(uint32(i)))
}

func (s surface) triangleCount() int {
	if s.data == nil {
		return 0
	}
	return s.data.TriangleCount()
}

func (s surface) triangle(i int) (Triangle, bool) {
	if i < 0 || i >= s.triangleCount() {
		return Triangle{}, false
	}
	t, ok := s.data.Triangle(int32(i))
	return publicTriangle(&t), ok
}

func publicTriangle(t *mesh.Triangle) Triangle {
	return Triangle{
		Vertices:    [3]Vec{Vec(t.Vertices[0]), Vec(t.Vertices[1]), Vec(t.Vertices[2])},
		Normal:      Vec(t.Normal),
		VertexIDs:   t.VertexIDs,
		ActiveEdges: [3]bool{t.ActiveEdges&1 != 0, t.ActiveEdges&2 != 0, t.ActiveEdges&4 != 0},
		Material:    int(t.Material),
	}
}

func (s surface) materialCount() int {
	if s.data == nil {
		return 0
	}
	return len(s.data.Materials)
}

func (s surface) material(i int) Material {
	if i < 0 || i >= s.materialCount() {
		return Material{}
	}
	return Material(s.data.Materials[i])
}

func materialsOf(materials []Material) []mesh.Material {
	table := make([]mesh.Material, len(materials))
	for i, m := range materials {
		table[i] = mesh.Material(m)
	}
	return table
}
