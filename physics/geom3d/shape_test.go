package geom3d

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errorOf[T any](_ T, err error) error { return err }

func TestThePublicLimitsAreThoseThatAreHeld(t *testing.T) {
	public := []float64{MaxHullVertices, MinHalfSize, MaxMeshTriangles, MaxHeightFieldSamples, MinHeightFieldCellSize, MaxMaterials}
	held := []float64{hull.MaxVertices, hull.MinInradius, mesh.MaxTriangles, mesh.MaxSamples, mesh.MinCellSize, mesh.MaxMaterials}
	if !slices.Equal(public, held) {
		t.Errorf("they are %v and %v", public, held)
	}
}

func TestACylinderHasItsSidesAtEverySize(t *testing.T) {
	sizes := [][2]float32{{1, 2}, {0.005, MinHalfSize}, {0.005, 1e5}, {1e5, MinHalfSize}, {1e5, 1e5}, {0.005, 10}}
	for sides := 3; sides <= MaxCylinderSides; sides++ {
		for _, size := range sizes {
			h, err := NewCylinder(size[0], size[1], sides)
			radius, halfHeight := float64(size[0]), float64(size[1])
			volume := float64(sides) * math.Sin(2*math.Pi/float64(sides)) * radius * radius * halfHeight
			if err != nil || h.VertexCount() != 2*sides || h.FaceCount() != sides+2 || h.EdgeCount() != 3*sides {
				t.Fatalf("%d sides at %v give %d vertices and %d faces: %v", sides, size, h.VertexCount(), h.FaceCount(), err)
			}
			if top := h.Bounds().Max; math.Abs(float64(h.Volume())/volume-1) > 1e-6 || top.X != radius || top.Y != halfHeight {
				t.Errorf("%d sides at %v give a volume of %v, up to %v", sides, size, h.Volume(), top)
			}
			wantNear(t, "the centroid", h.Centroid(), Vec{}, 1e-6*max(size[0], size[1]))
		}
	}
}

func TestAHullsGettersDescribeItsSurface(t *testing.T) {
	h := must(NewCylinder(1, 2, 7))
	var volume float32
	edges := map[[2]int]bool{}
	for f := range h.FaceCount() {
		face := h.FaceVertices(f, []int{-1})[1:]
		for i, from := range face {
			to := face[(i+1)%len(face)]
			edges[[2]int{from, to}] = true
			volume += h.Vertex(face[0]).Dot(h.Vertex(from).Cross(h.Vertex(to))) / 6
		}
		a, b, c := h.Vertex(face[0]), h.Vertex(face[1]), h.Vertex(face[2])
		wantNear(t, "a normal", h.FaceNormal(f), b.Sub(a).Cross(c.Sub(a)).Unit(), 1e-6)
	}
	for e := range h.EdgeCount() {
		from, to := h.Edge(e)
		delete(edges, [2]int{from, to})
		delete(edges, [2]int{to, from})
	}
	if len(edges) != 0 || math.Abs(float64(volume-h.Volume())) > 1e-5 {
		t.Errorf("the edges %v are not listed, or the faces enclose %v and not %v", edges, volume, h.Volume())
	}
}

func TestConstructorsCopyTheirInput(t *testing.T) {
	points := []Vec{{}, {Z: 1}, {X: 1}, {Y: 1}}
	indices := []uint32{0, 1, 2}
	materials := []Material{{0.1, 0.2}, {0.3, 0.4}}
	numbers := []uint8{1}
	heights := []float32{1, 2, 3, 4}
	h := must(NewHull(points))
	m := must(NewMeshFrom(MeshDef{Vertices: points, Indices: indices, Materials: materials, TriangleMaterials: numbers}))
	f := must(NewHeightFieldFrom(HeightFieldDef{Heights: heights, Columns: 2, CellSize: 5, Materials: materials, CellMaterials: numbers}))
	if points[3] != (Vec{Y: 1}) {
		t.Errorf("the points were reordered: %v", points)
	}
	clear(points)
	clear(indices)
	clear(materials)
	clear(numbers)
	clear(heights)

	want := Triangle{
		Vertices: [3]Vec{{}, {Z: 1}, {X: 1}}, Normal: Vec{Y: 1}, VertexIDs: [3]uint32{0, 1, 2}, ActiveEdges: [3]bool{true, true, true}, Material: 1,
	}
	if got, _ := m.Triangle(0); got != want || m.MaterialCount() != 2 || m.Material(1) != (Material{0.3, 0.4}) || m.Vertex(2) != (Vec{X: 1}) {
		t.Errorf("the mesh has %v, of %v", got, m.Material(1))
	}
	if got, _ := f.Triangle(1); got.Material != 1 || f.Material(1) != m.Material(1) || f.Height(0, 1) != 3 || f.Vertex(1) != (Vec{5, 2, 0}) {
		t.Errorf("the height field has %v, of %v", got, f.Material(1))
	}
	if h.Vertex(3) != (Vec{X: 1}) || m.Bounds() != (Bounds{Max: Pos{1, 0, 1}}) || f.Bounds() != (Bounds{Pos{0, 1, 0}, Pos{5, 4, 5}}) {
		t.Errorf("the hull has %v, and the bounds are %v and %v", h.Vertex(3), m.Bounds(), f.Bounds())
	}
}

// posedShape is what the three kinds with shared data have in common.
type posedShape[T any] interface {
	At(offset Vec, rotation Quat) T
	Offset() Vec
	Rotation() Quat
	Digest() Digest
}

func checkAt[T posedShape[T]](t *testing.T, shape T) {
	t.Helper()
	r := rand.New(rand.NewPCG(4, 4))
	moved, box := shape, Box(1, 2, 3)
	local := randomVec(r)
	want := local
	for _, rotation := range []Quat{{}, randomQuat(r), randomQuat(r).scale(3), {}} {
		offset := randomVec(r)
		moved = moved.At(offset, rotation)
		box = box.At(offset, rotation)
		want = offset.Add(rotation.Unit().Apply(want))
		wantNear(t, "a point of the shape", moved.Offset().Add(moved.Rotation().Apply(local)), want, 1e-5)
		wantNear(t, "a point of the box", box.Center.Add(box.Rotation.Apply(local)), want, 1e-5)
	}
	if shape.Offset() != (Vec{}) || shape.Rotation() != NoRot() || moved.Digest() != shape.Digest() {
		t.Errorf("%T has moved, or its digest has changed", shape)
	}
}

func TestAtTurnsAndThenMoves(t *testing.T) {
	checkAt(t, must(NewCylinder(1, 1, 3)))
	checkAt(t, must(NewMesh([]Vec{{}, {Z: 1}, {X: 1}}, []uint32{0, 1, 2})))
	checkAt(t, must(NewHeightField(make([]float32, 4), 2, 1)))
	checkAt(t, Hull{})
}

func TestADigestFollowsTheData(t *testing.T) {
	cylinder := func(sides int) Digest { return must(NewCylinder(1, 1, sides)).Digest() }
	if first := cylinder(5); first != cylinder(5) || first == cylinder(6) || first == (Digest{}) {
		t.Errorf("the digests are %v and %v", first, cylinder(6))
	}
}

func TestGettersGiveZeroForWhatIsNotThere(t *testing.T) {
	check := func(h Hull, m Mesh, f HeightField, i int) {
		from, to := h.Edge(i)
		_, inMesh := m.Triangle(i)
		_, inField := f.Triangle(i)
		vectors := [...]Vec{h.Vertex(i), h.FaceNormal(i), m.Vertex(i), f.Vertex(i), {f.Height(i, 0), f.Height(0, i), 0}}
		materials := [...]Material{m.Material(i), f.Material(i)}
		if from != 0 || to != 0 || inMesh || inField || h.FaceVertices(i, nil) != nil || vectors != [5]Vec{} || materials != [2]Material{} {
			t.Errorf("something has the number %d", i)
		}
	}
	check(Hull{}, Mesh{}, HeightField{}, 0)
	for _, i := range []int{-1, 9, math.MaxInt} {
		check(must(NewCylinder(1, 1, 3)), must(NewMesh([]Vec{{}, {Z: 1}, {X: 1}}, []uint32{0, 1, 2})), must(NewHeightField([]float32{1, 2, 3, 4}, 2, 1)), i)
	}
	var empty Mesh
	if empty.Digest() != (Digest{}) || empty.Bounds() != (Bounds{}) || empty.TriangleCount() != 0 {
		t.Error("an empty mesh is not empty")
	}
}

func TestErrorsNameTheConstructorAndTheCause(t *testing.T) {
	for _, c := range []struct {
		err, kind error
		text      string
	}{
		{errorOf(NewHull(nil)), fault.ErrInvalid, "NewHull: a hull needs 4"},
		{errorOf(NewHull([]Vec{{X: 2e5}})), fault.ErrLimit, "NewHull: point 0"},
		{errorOf(NewCylinder(0, 1, 8)), fault.ErrInvalid, "NewCylinder: radius 0"},
		{errorOf(NewCylinder(0.004, 1, 8)), fault.ErrLimit, "NewCylinder: radius 0.004"},
		{errorOf(NewCylinder(2e5, float32(math.NaN()), 8)), fault.ErrInvalid, "NewCylinder: half height NaN"},
		{errorOf(NewCylinder(1, 2e5, 8)), fault.ErrLimit, "NewCylinder: half height 200000"},
		{errorOf(NewCylinder(1, 1, 2)), fault.ErrInvalid, "NewCylinder: a prism needs 3 sides"},
		{errorOf(NewCylinder(1, 1, 33)), fault.ErrLimit, "NewCylinder: 33 sides"},
		{errorOf(NewMesh(nil, []uint32{0, 1, 2})), fault.ErrInvalid, "NewMesh: triangle 0 has vertex 0"},
		{errorOf(NewMeshFrom(MeshDef{})), fault.ErrInvalid, "NewMeshFrom: there are 0 indices"},
		{errorOf(NewHeightField(make([]float32, 4), 2, 2e5)), fault.ErrLimit, "NewHeightField: 1 cells of size 200000"},
		{errorOf(NewHeightFieldFrom(HeightFieldDef{})), fault.ErrInvalid, "NewHeightFieldFrom: 0 heights"},
	} {
		if !errors.Is(c.err, c.kind) || !strings.HasPrefix(c.err.Error(), c.text) {
			t.Errorf("the error is %v, want %v with %q", c.err, c.kind, c.text)
		}
	}
}

func TestTheKindOfASoftMeshHasAName(t *testing.T) {
	for kind, want := range map[SoftKind]string{RopeMesh: "rope", ClothMesh: "cloth", SolidMesh: "solid", (SoftMesh{}).Kind(): "none"} {
		if got := kind.String(); got != want {
			t.Errorf("kind %d reads %q, want %q", kind, got, want)
		}
	}
}
