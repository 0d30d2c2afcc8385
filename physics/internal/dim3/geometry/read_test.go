package geometry

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/fpflags"
	"github.com/retrace/retrace/physics/internal/core/fpmode"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

func assetOf(shape geom3d.Shape) asset.Asset {
	_, a := stored(shape)
	return a
}

// rebuilt makes a hull again from its vertices, and a surface from its bytes.
func rebuilt(a asset.Asset) (asset.Asset, error) {
	if h, ok := a.(*hull.Hull); ok {
		return hull.New(h.Vertices)
	}
	return Read(a.Bytes(), math.MaxInt64)
}

// checkRead holds that some bytes are either refused as malformed, or are those of a sound asset.
func checkRead(t *testing.T, canonical []byte) (accepted bool) {
	t.Helper()
	a, err := Read(canonical, 1<<26)
	if err != nil {
		if a != nil || !errors.Is(err, fault.ErrFormat) {
			t.Fatalf("it gives %v and %v", a, err)
		}
		return false
	}
	again, err := rebuilt(a)
	if err != nil || !reflect.DeepEqual(a, again) || !bytes.Equal(a.Bytes(), canonical) || a.Digest() != asset.DigestOf(canonical) {
		t.Fatalf("bytes that are not canonical are accepted: %v", err)
	}
	if s, ok := a.(*mesh.Surface); ok {
		checkSurface(t, s)
	}
	return true
}

// checkSurface holds that each triangle is found by a query, and stops a ray at one of its vertices or before.
func checkSurface(t *testing.T, s *mesh.Surface) {
	t.Helper()
	unvisited := 0
	for i := range int32(s.TriangleCount()) {
		if _, ok := s.Triangle(i); ok {
			unvisited++
		}
	}
	s.Query(s.Bounds, func(found mesh.Triangle) bool {
		unvisited--
		_, _, hit := s.RayCast(found.Vertices[0], found.Normal.Wide().Scale(-1).Narrow())
		hasMaterial := len(s.Materials) == 0 || int(found.Material) < len(s.Materials)
		if !hit || !hasMaterial || !(math.Abs(found.Normal.Wide().Len()-1) < 1e-6) {
			t.Fatalf("%v is unsound, or lets a ray through", found)
		}
		return true
	})
	if unvisited != 0 {
		t.Fatalf("a query misses %d triangles", unvisited)
	}
}

func TestBytesGiveBackTheAssetAndAreNotKept(t *testing.T) {
	for _, shape := range shapes[4:] {
		want := assetOf(shape)
		canonical := slices.Clone(want.Bytes())
		got, err := Read(canonical, 1<<20)
		clear(canonical)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%T comes back as another, or %v", shape, err)
		}
	}
}

func TestDamagedBytesAreRefusedOrAreAnotherSoundAsset(t *testing.T) {
	for _, shape := range shapes[4:] {
		canonical := assetOf(shape).Bytes()
		for size := range canonical {
			if checkRead(t, canonical[:size]) || checkRead(t, slices.Concat(canonical, canonical[size:])) {
				t.Errorf("%T is accepted with bytes cut off or added at %d", shape, size)
			}
		}
		for bit := range 8 * len(canonical) {
			damaged := slices.Clone(canonical)
			damaged[bit/8] ^= 1 << (bit % 8)
			checkRead(t, damaged)
		}
	}
	_, err := Read([]byte("GIF89a"), 1<<20)
	wantRefusal(t, err, fault.ErrFormat, `"GIF8"`)
}

func fuzzRead(f *testing.F, seeds ...geom3d.Shape) {
	for _, shape := range seeds {
		f.Add(assetOf(shape).Bytes())
	}
	f.Fuzz(func(t *testing.T, canonical []byte) { checkRead(t, canonical) })
}

func FuzzReadHull(f *testing.F)        { fuzzRead(f, prism, ball(4), ball(20)) }
func FuzzReadMesh(f *testing.F)        { fuzzRead(f, ramp, terrainMesh(4), litter(12, 1)) }
func FuzzReadHeightField(f *testing.F) { fuzzRead(f, ground, terrain(7)) }

func randomPoints(count int) []geom3d.Vec {
	r := rand.New(rand.NewPCG(2, 2))
	number := func() float32 { return float32(r.Int32N(2001) - 1000) }
	points := make([]geom3d.Vec, count)
	for i := range points {
		points[i] = geom3d.Vec{X: number(), Y: number(), Z: number()}.Unit()
	}
	return points
}

func ball(vertices int) geom3d.Hull { return must(geom3d.NewHull(randomPoints(vertices))) }

// terrain returns a height field with so many samples a side.
func terrain(side int) geom3d.HeightField {
	heights := make([]float32, side*side)
	for i := range heights {
		heights[i] = float32(i%7) / 8
	}
	return must(geom3d.NewHeightField(heights, side, 1))
}

func terrainMesh(side int) geom3d.Mesh {
	field := terrain(side)
	var vertices []geom3d.Vec
	var indices []uint32
	for i := range field.VertexCount() {
		vertices = append(vertices, field.Vertex(i))
	}
	for i := range field.TriangleCount() {
		triangle, _ := field.Triangle(i)
		indices = append(indices, triangle.VertexIDs[:]...)
	}
	return must(geom3d.NewMesh(vertices, indices))
}

// litter returns triangles that share no vertex. All but one in so many are slivers.
func litter(triangles, oneIn int) geom3d.Mesh {
	vertices := randomPoints(3 * triangles)
	indices := make([]uint32, len(vertices))
	for i := range indices {
		indices[i] = uint32(i)
		if i%3 == 2 && i/3%oneIn != 0 {
			vertices[i] = vertices[i-2].Lerp(vertices[i-1], 0.3)
		}
	}
	return must(geom3d.NewMesh(vertices, indices))
}

// heapUse returns how many bytes a function allocates, and how many of them its result keeps.
func heapUse(f func() asset.Asset) (allocated, kept int64) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.GC() // The second frees what pools held through the first.
	runtime.ReadMemStats(&before)
	result := f()
	runtime.GC()
	runtime.ReadMemStats(&after)
	runtime.KeepAlive(result)
	return int64(after.TotalAlloc - before.TotalAlloc), int64(after.HeapAlloc) - int64(before.HeapAlloc)
}

// memoryToRead returns the least limit under which an asset's bytes are read.
func memoryToRead(a asset.Asset) int64 {
	switch kindOf(a) {
	case state.Hull:
		return must(hull.MemoryToRead(a.Bytes()))
	case state.Mesh:
		return must(mesh.MemoryToRead(a.Bytes()))
	default:
		return must(mesh.MemoryToReadHeightField(a.Bytes()))
	}
}

func TestReadingStaysWithinTheMemoryLimit(t *testing.T) {
	for i, shape := range []geom3d.Shape{
		ball(4), ball(64), must(geom3d.NewCylinder(1, 1, 32)), ramp, terrainMesh(150), litter(30000, 1), litter(30000, 1000), ground, terrain(700),
	} {
		a := assetOf(shape)
		need := memoryToRead(a)
		if need > 5*a.Memory()+256<<10 {
			t.Errorf("shape %d takes %d, and needs %d to be read", i, a.Memory(), need)
		}
		allocated, kept := heapUse(func() asset.Asset { return must(Read(a.Bytes(), need)) })
		if allocated > need || math.Abs(float64(kept-a.Memory())) > 0.05*float64(kept)+16384 {
			t.Errorf("shape %d allocates %d under a limit of %d, and keeps %d where it claims %d", i, allocated, need, kept, a.Memory())
		}
		allocated, _ = heapUse(func() asset.Asset {
			_, err := Read(a.Bytes(), need-1)
			wantRefusal(t, err, fault.ErrCapacity, fmt.Sprint("needs ", need))
			return nil
		})
		if allocated > 8192 {
			t.Errorf("refusing shape %d allocates %d", i, allocated)
		}
	}
}

func TestTheThreadsModeChangesNoAsset(t *testing.T) {
	// With subnormal numbers flushed, these would be welded, or out of order.
	points := []geom3d.Vec{{}, {X: 1e-44}, {X: -1e-44, Y: 1}, {Z: 1}, {X: 1}}
	build := func() (assets []asset.Asset, err error) {
		h, hullErr := geom3d.NewHull(points)
		m, meshErr := geom3d.NewMesh(points, []uint32{0, 2, 3, 1, 3, 4})
		f, fieldErr := geom3d.NewHeightField([]float32{0, 1e-44, 0, -1e-44}, 2, 1)
		if err := errors.Join(hullErr, meshErr, fieldErr); err != nil {
			return nil, err
		}
		for _, shape := range []geom3d.Shape{h, m, f} {
			assets = append(assets, assetOf(shape), must(Read(assetOf(shape).Bytes(), 1<<20)))
		}
		return assets, nil
	}
	want := must(build())
	var got []asset.Asset
	var err error
	fpflags.WhileFlushing(func() { got, err = build() })
	if errors.Is(err, fpmode.ErrStuck) {
		t.Skip(err)
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the assets differ, or %v", err)
	}
}

func TestThePageOnFormatsGivesTheSizesOfAssets(t *testing.T) {
	page := string(must(os.ReadFile("../../../../docs/reference/geometry-formats.md")))
	for name, shape := range map[string]geom3d.Shape{
		"a hull of 8 vertices and 6 faces":     must(geom3d.NewCylinder(1, 1, 4)),
		"a hull of 32 vertices and 60 faces":   ball(32),
		"a hull of 64 vertices and 124 faces":  ball(64),
		"a mesh of 20,000 triangles in a grid": terrainMesh(101),
		"a mesh of 20,000 loose triangles":     litter(20000, 1),
		"a height field of 257 × 257 samples":  terrain(257),
	} {
		a := assetOf(shape)
		row := fmt.Sprintf("| %s | %d | %d | %d |", name, len(a.Bytes()), a.Memory(), memoryToRead(a))
		if !strings.Contains(strings.ReplaceAll(page, ",", ""), strings.ReplaceAll(row, ",", "")) {
			t.Errorf("the page lacks %s", row)
		}
	}
}
