package mesh

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom"
)

func TestOnlyRimsAndRidgesAreActive(t *testing.T) {
	for degrees, wantActive := range map[float32]bool{
		0: false, 4.9: false, 5.1: true, 90: true, 179: true, 180: true, -1: false, -6: false, -90: false, -170: false,
	} {
		// The second triangle is bent down from the first by the angle.
		sin, cos := geom.SinCos(degrees * math.Pi / 180)
		s := mustMesh(t, soup([3]Vec{{Z: 1}, {}, {X: -1}}, [3]Vec{{}, {Z: 1}, {X: cos, Y: -sin}}))
		want := uint8(0b110)
		if wantActive {
			want = 0b111
		}
		for _, triangle := range allTriangles(s) {
			if triangle.ActiveEdges != want {
				t.Errorf("at %v°, triangle %d has the edges %03b", degrees, triangle.Index, triangle.ActiveEdges)
			}
		}
	}
}

func TestEdgesAreJudgedInMeshesThatAreNoManifold(t *testing.T) {
	west := [3]Vec{{Z: 1}, {}, {X: -1}}
	east := [3]Vec{{}, {Z: 1}, {X: 1}}
	wall := [3]Vec{{}, {Z: 1}, {Y: -1}}
	flipped := func(v [3]Vec) [3]Vec { return [3]Vec{v[1], v[0], v[2]} }
	seam := [3]Vec{{}, {Z: 1}, {Z: 0.3}}
	for _, c := range []struct {
		name       string
		others     [][3]Vec
		wantActive bool
	}{
		{"a neighbor with a negative zero", [][3]Vec{{{Y: float32(math.Copysign(0, -1))}, {Z: 1}, {X: 1}}}, false},
		{"a neighbor that faces the other way", [][3]Vec{flipped(east)}, true},
		{"a repeat of itself", [][3]Vec{west}, true},
		{"a floor with two sides", [][3]Vec{flipped(west), flipped(east), east}, false},
		{"the tops and sides of abutting boxes", [][3]Vec{wall, flipped(wall), east}, false},
		{"a triangle with a repeated vertex", [][3]Vec{{{}, {Z: 1}, {}}, east}, false},
		{"a sliver alone", [][3]Vec{seam}, true},
		{"a sliver, and a floor past it", [][3]Vec{seam, {{}, {Z: 0.3}, {X: 1}}, {{Z: 0.3}, {Z: 1}, {X: 1}}}, false},
		{"a sliver, and a cliff past it", [][3]Vec{seam, {{}, {Z: 0.3}, {Y: -1}}, {{Z: 0.3}, {Z: 1}, {Y: -1}}}, true},
		{"slivers that lead to another edge", [][3]Vec{wall, {{}, {}, {Z: 1}}, {{}, {}, {X: 1, Z: 1}}, {{}, {X: 1, Z: 1}, {X: 1}}}, true},
	} {
		s := mustMesh(t, soup(append([][3]Vec{west}, c.others...)...))
		if got, _ := s.Triangle(0); (got.ActiveEdges&1 != 0) != c.wantActive {
			t.Errorf("beside %s, the edges are %03b", c.name, got.ActiveEdges)
		}
	}
}

func TestAHeightFieldHasTheTrianglesOfItsMesh(t *testing.T) {
	r := rand.New(rand.NewPCG(10, 10))
	def := withHolesAndMaterials(r, hills(r, 23, 14, 0.3))
	field := mustField(t, def)
	mesh := mustMesh(t, meshOf(def))
	var edgesSeen [8]bool
	for i := int32(-1); int(i) <= field.TriangleCount(); i++ {
		got, inField := field.Triangle(i)
		want, inMesh := mesh.Triangle(i)
		for k := range got.Vertices {
			if inField && (field.Vertex(got.VertexIDs[k]) != got.Vertices[k] || mesh.Vertex(want.VertexIDs[k]) != want.Vertices[k]) {
				t.Fatalf("an id of triangle %d names another vertex", i)
			}
		}
		got.VertexIDs = want.VertexIDs
		if inField != inMesh || got != want {
			t.Fatalf("triangle %d is %v, and %v in the mesh", i, got, want)
		}
		if inField && (got.Normal.Y <= 0 || got.Material != def.CellMaterials[i/2]) {
			t.Fatalf("triangle %d is %v", i, got)
		}
		edgesSeen[got.ActiveEdges] = true
	}
	if slices.Contains(edgesSeen[:], false) || !slices.Equal(field.Materials, def.Materials) || !slices.Equal(mesh.Materials, def.Materials) {
		t.Errorf("the edges seen are %v, and the materials %v and %v", edgesSeen, field.Materials, mesh.Materials)
	}
}

func TestRepeatedAndUnusedVerticesMakeNoDifference(t *testing.T) {
	indexed := meshOf(hills(rand.New(rand.NewPCG(11, 11)), 9, 7, 1))
	want := mustMesh(t, indexed)
	var triangles [][3]Vec
	for _, triangle := range allTriangles(want) {
		triangles = append(triangles, triangle.Vertices)
	}
	loose := soup(triangles...)
	loose.Vertices = append(loose.Vertices, Vec{X: 500})
	loose.TriangleMaterials = make([]uint8, len(triangles))
	if got := mustMesh(t, loose); got.Digest() != want.Digest() || got.VertexCount() != 9*7 {
		t.Errorf("it has %d vertices, or other bytes", got.VertexCount())
	}
}

func TestASliverIsATriangleWithNoKnownDirection(t *testing.T) {
	for _, c := range []struct {
		vertices [3]Vec
		want     bool
	}{
		{[3]Vec{{}, {}, {}}, true},
		{[3]Vec{{}, {X: 1}, {X: 2}}, true},
		{[3]Vec{{}, {X: 1e-30}, {Y: 1e-30}}, true},
		{[3]Vec{{}, {X: 1}, {X: 0.5, Y: 0.9e-5}}, true},
		{[3]Vec{{}, {X: 1}, {X: 0.5, Y: 1.1e-5}}, false},
		{[3]Vec{vec(9e4, 0, 9e4), vec(90001, 0, 90003), vec(90000.336, 0, 90001)}, true},
		{[3]Vec{vec(9e4, 0, 9e4), vec(90000.1, 0, 9e4), vec(9e4, 0, 90000.1)}, false},
		{[3]Vec{{X: -1e5}, {X: 1e5}, {X: 1e5, Y: 0.001}}, false},
	} {
		if got := isSliver(&c.vertices); got != c.want {
			t.Errorf("%v gives %v", c.vertices, got)
		}
	}
}
