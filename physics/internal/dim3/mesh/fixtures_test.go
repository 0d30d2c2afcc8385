package mesh

import (
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// The surfaces here have the same bits on every target.

func mustMesh(t testing.TB, def Def) *Surface {
	t.Helper()
	s, err := New(def)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func mustField(t testing.TB, def HeightFieldDef) *Surface {
	t.Helper()
	s, err := NewHeightField(def)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func vec(x, y, z float32) Vec { return Vec{X: x, Y: y, Z: z} }

func share(r *rand.Rand) float64 { return float64(r.Int32N(1<<30)) / (1 << 30) }

// within returns a vector whose components are at most a distance from 0.
func within(r *rand.Rand, distance float64) point.Wide {
	signed := func() float64 { return float64(r.Int32N(1<<30)-1<<29) / (1 << 29) }
	return point.Wide{X: signed(), Y: signed(), Z: signed()}.Scale(distance)
}

// soup returns a def in which each triangle has its own vertices, as many exporters write them.
func soup(triangles ...[3]Vec) (def Def) {
	for _, t := range triangles {
		for _, v := range t {
			def.Indices = append(def.Indices, uint32(len(def.Vertices)))
			def.Vertices = append(def.Vertices, v)
		}
	}
	return def
}

// hills returns rough ground with some level parts.
func hills(r *rand.Rand, columns, rows int, cellSize float32) HeightFieldDef {
	def := HeightFieldDef{Columns: columns, CellSize: cellSize, Heights: make([]float32, columns*rows)}
	for i := range def.Heights {
		if i%columns%16 < 11 {
			def.Heights[i] = float32(share(r)+float64(i/columns%9)) * cellSize
		}
	}
	return def
}

func withHolesAndMaterials(r *rand.Rand, def HeightFieldDef) HeightFieldDef {
	def.Materials = []Material{{0.1, 0}, {0.9, 0.5}, {2, 1}}
	for range (def.Columns - 1) * (len(def.Heights)/def.Columns - 1) {
		def.Holes = append(def.Holes, r.Int32N(8) == 0)
		def.CellMaterials = append(def.CellMaterials, uint8(r.Int32N(3)))
	}
	return def
}

// meshOf writes out a height field's triangles by the documented rule. Those in holes are points.
func meshOf(field HeightFieldDef) Def {
	def := Def{Materials: field.Materials}
	for i, height := range field.Heights {
		def.Vertices = append(def.Vertices, vec(float32(i%field.Columns)*field.CellSize, height, float32(i/field.Columns)*field.CellSize))
	}
	columns := uint32(field.Columns)
	for cell := range (field.Columns - 1) * (len(field.Heights)/field.Columns - 1) {
		first := uint32(cell + cell/(field.Columns-1))
		if field.Holes != nil && field.Holes[cell] {
			def.Indices = append(def.Indices, first, first, first, first, first, first)
		} else {
			def.Indices = append(def.Indices, first, first+columns, first+1, first+columns+1, first+1, first+columns)
		}
		if field.CellMaterials != nil {
			def.TriangleMaterials = append(def.TriangleMaterials, field.CellMaterials[cell], field.CellMaterials[cell])
		}
	}
	return def
}

// litter returns loose triangles of all sizes. Some are repeated, and some have no area.
func litter(r *rand.Rand, count int) Def {
	var triangles [][3]Vec
	for len(triangles) < count {
		center := within(r, 10)
		size := float64(int32(1)<<r.Int32N(9)) / 32
		var t [3]Vec
		for k := range t {
			t[k] = center.Add(within(r, size)).Narrow()
		}
		switch r.Int32N(12) {
		case 0:
			t[1] = t[2]
		case 1:
			triangles = append(triangles, t)
		}
		triangles = append(triangles, t)
	}
	return soup(triangles...)
}

type namedSurface struct {
	name string
	*Surface
}

func sampleSurfaces(t testing.TB) []namedSurface {
	r := rand.New(rand.NewPCG(1, 1))
	return []namedSurface{
		{"one triangle", mustMesh(t, soup([3]Vec{{}, {Z: 1}, {X: 1}}))},
		{"litter", mustMesh(t, litter(r, 700))},
		{"terrain", mustMesh(t, meshOf(withHolesAndMaterials(r, hills(r, 21, 18, 0.7))))},
		{"one cell", mustField(t, hills(r, 2, 2, 3))},
		{"strip", mustField(t, hills(r, 2, 131, 0.1))},
		{"field", mustField(t, withHolesAndMaterials(r, hills(r, 38, 17, 0.3)))},
	}
}

func allTriangles(s *Surface) (triangles []Triangle) {
	for i := range int32(s.TriangleCount()) {
		if t, ok := s.Triangle(i); ok {
			triangles = append(triangles, t)
		}
	}
	return triangles
}

// somewhereNear returns one of a surface's vertices, or a point in or near its bounds.
func somewhereNear(r *rand.Rand, s *Surface) Vec {
	vertex := s.Vertex(r.Uint32N(uint32(s.VertexCount())))
	if r.Int32N(3) == 0 {
		return vertex
	}
	return vertex.Wide().Add(within(r, 2)).Narrow()
}

// someBox returns a point, a small box or a large one. Its sides often pass through vertices.
func someBox(r *rand.Rand, s *Surface) Box {
	a := somewhereNear(r, s)
	b := [...]Vec{a, a.Wide().Add(within(r, 1)).Narrow(), somewhereNear(r, s)}[r.Int32N(3)]
	return Box{a.Min(b), a.Max(b)}
}

// someTranslation returns one that often has no part along an axis.
func someTranslation(r *rand.Rand) Vec {
	v := within(r, 15).Narrow()
	for _, component := range []*float32{&v.X, &v.Y, &v.Z} {
		if r.Int32N(5) == 0 {
			*component = 0
		}
	}
	return v
}
