package geometry

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var (
	someOffset   = geom3d.Vec{X: 1, Y: -2, Z: 3}
	someRotation = geom3d.AxisAngle(geom3d.Vec{X: 1, Y: 2, Z: 3}, 1)

	sphere  = geom3d.Sphere{Center: someOffset, Radius: 0.5}
	capsule = geom3d.Capsule{A: someOffset, B: geom3d.Vec{Y: 1}, Radius: 0.5}
	box     = geom3d.Box(1, 2, 3).At(someOffset, someRotation)
	plane   = geom3d.Plane{Normal: geom3d.Vec{X: 0.6, Y: 0.8}, Point: someOffset}
	prism   = must(geom3d.NewCylinder(1, 2, 5)).At(someOffset, someRotation)
	ramp    = must(geom3d.NewMeshFrom(geom3d.MeshDef{
		Vertices:          []geom3d.Vec{{}, {Z: 1}, {X: 1}, {X: 1, Y: 1, Z: 1}, {Z: 0.5}},
		Indices:           []uint32{0, 1, 2, 3, 2, 1, 1, 0, 4},
		Materials:         []geom3d.Material{{Friction: 0.5}, {Restitution: 1}},
		TriangleMaterials: []uint8{0, 1, 1},
	})).At(someOffset, someRotation)
	ground = must(geom3d.NewHeightFieldFrom(geom3d.HeightFieldDef{
		Heights:       []float32{0, 1, 2, 3, 4, 5, 6, 7, 9},
		Columns:       3,
		CellSize:      2,
		Materials:     []geom3d.Material{{Friction: 0.5}, {Restitution: 1}},
		CellMaterials: []uint8{0, 1, 1, 0},
		Holes:         []bool{false, false, true, false},
	})).At(someOffset, someRotation)

	// shapes is in the order of the kinds.
	shapes = []geom3d.Shape{sphere, capsule, box, plane, prism, ramp, ground}
)

func stored(shape geom3d.Shape) (state.Geometry, asset.Asset) {
	g, a, err := Of(shape)
	return must(g, err), a
}

func wantRefusal(t *testing.T, err, kind error, text string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), text) {
		t.Errorf("the error is %v, want %v with %q", err, kind, text)
	}
}

func TestEachKindOfShapeComesBackAsItWas(t *testing.T) {
	for i, shape := range shapes {
		g, a := stored(shape)
		if err := Check(&g, a); err != nil || int(g.Kind) != i+1 || (a != nil) != (g.Kind >= state.Hull) {
			t.Errorf("%T is stored as %+v: %v", shape, g, err)
		}
		if back := ShapeOf(&g, a); back != shape {
			t.Errorf("%v comes back as %v", shape, back)
		}
	}
}

func TestGoodShapesCostNoAllocation(t *testing.T) {
	radius := float32(1)
	allocations := testing.AllocsPerRun(5, func() {
		// These are put in interfaces here, which must not move them to the heap.
		radius++
		for _, shape := range [...]geom3d.Shape{geom3d.Sphere{Radius: radius}, capsule, box, plane, prism, ramp, ground} {
			g, a, err := Of(shape)
			if err != nil || Check(&g, a) != nil {
				t.Error("a shape is refused")
			}
		}
	})
	if allocations != 0 {
		t.Errorf("there are %v allocations", allocations)
	}
}

func TestWhatIsNoShapeIsRefused(t *testing.T) {
	type embedded struct{ geom3d.Sphere }
	for text, shape := range map[string]geom3d.Shape{
		"is nil":            nil,
		"*geom3d.Sphere":    &sphere,
		"*geom3d.Hull":      (*geom3d.Hull)(nil),
		"geometry.embedded": embedded{sphere},
		"NewHull":           geom3d.Hull{},
		"NewMesh":           geom3d.Mesh{}.At(someOffset, someRotation),
		"NewHeightField":    geom3d.HeightField{},
	} {
		_, a, err := Of(shape)
		wantRefusal(t, err, fault.ErrInvalid, text)
		if a != nil {
			t.Errorf("%T has an asset", shape)
		}
	}
}

func TestRotationsAndNormalsGetALengthOfOne(t *testing.T) {
	if g, _ := stored(geom3d.Box(1, 1, 1)); g.Rotation != geom3d.NoRot() {
		t.Errorf("no rotation is %v", g.Rotation)
	}
	if g, _ := stored(geom3d.Plane{}); g.Extent != (geom3d.Vec{Y: 1}) {
		t.Errorf("no normal is %v", g.Extent)
	}
	r := rand.New(rand.NewPCG(1, 1))
	for exponent := -145; exponent < 128; exponent++ {
		number := func() float32 { return float32(math.Ldexp(0.5+r.Float64(), exponent)) }
		for _, shape := range []geom3d.Shape{
			geom3d.Cuboid{HalfSize: box.HalfSize, Rotation: geom3d.Quat{X: number(), Y: -number(), Z: number(), W: number()}},
			geom3d.Plane{Normal: geom3d.Vec{X: number(), Y: -number(), Z: number()}},
		} {
			g, _ := stored(shape)
			again, _ := stored(ShapeOf(&g, nil))
			if err := Check(&g, nil); err != nil || again != g || g.Rotation.Y >= 0 && g.Extent.Y >= 0 {
				t.Fatalf("%v is stored as %v, and then as %v: %v", shape, g, again, err)
			}
		}
	}
}

func TestNumbersThatAreNotFiniteAreNotNormalizedAway(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(1)} {
		turned, _ := stored(geom3d.Cuboid{Rotation: geom3d.Quat{X: float32(bad), W: 2}})
		_, _, err := Of(geom3d.Plane{Normal: geom3d.Vec{X: float32(bad), Y: 2}})
		if turned.Rotation.X <= math.MaxFloat32 || err == nil {
			t.Errorf("%v gives the rotation %v, and for a normal the error %v", bad, turned.Rotation, err)
		}
	}
}

func TestShapesThatAreTooSmallOrTooFarAreRefused(t *testing.T) {
	far := geom3d.Vec{Z: -3.1e5}
	for _, c := range []struct {
		shape geom3d.Shape
		kind  error
		text  string
	}{
		{geom3d.Sphere{}, fault.ErrLimit, "radius 0 is below the limit of 0.005"},
		{geom3d.Sphere{Radius: -1}, fault.ErrInvalid, "radius -1"},
		{geom3d.Capsule{B: someOffset, Radius: 0.004}, fault.ErrLimit, "radius 0.004"},
		{geom3d.Capsule{}, fault.ErrInvalid, "no length"},
		{geom3d.Capsule{B: geom3d.Vec{X: 0.0009}, Radius: 1}, fault.ErrLimit, "0.0009 long"},
		{geom3d.Box(1, 0, 1), fault.ErrInvalid, "half sizes {1 0 1}"},
		{geom3d.Box(1, 1, -1), fault.ErrInvalid, "half sizes"},
		{geom3d.Box(0.0004, 1, 1), fault.ErrLimit, "half size 0.0004"},
		{geom3d.Sphere{Radius: math.MaxFloat32}, fault.ErrLimit, "sphere may reach"},
		{geom3d.Capsule{B: far, Radius: 1}, fault.ErrLimit, "capsule may reach"},
		{geom3d.Box(2e5, 2e5, 2e5), fault.ErrLimit, "box may reach"},
		{geom3d.Plane{Point: far}, fault.ErrLimit, "plane may reach"},
		{prism.At(far, geom3d.Quat{}), fault.ErrLimit, "hull may reach"},
		{ground.At(far, geom3d.Quat{}), fault.ErrLimit, "height field may reach"},
	} {
		g, a := stored(c.shape)
		wantRefusal(t, Check(&g, a), c.kind, c.text)
	}
}

func TestShapesAtTheirLimitsAreAccepted(t *testing.T) {
	const most = limit.LocalLength
	corner := geom3d.Vec{X: most, Y: most, Z: most}
	for _, shape := range []geom3d.Shape{
		geom3d.Sphere{Radius: limit.MinRadius},
		geom3d.Capsule{B: geom3d.Vec{X: 0.001}, Radius: limit.MinRadius},
		geom3d.Box(geom3d.MinHalfSize, geom3d.MinHalfSize, geom3d.MinHalfSize),
		geom3d.Capsule{A: corner, B: corner.Neg(), Radius: most},
		geom3d.Box(most, most, most).At(corner, someRotation),
		geom3d.Plane{Point: corner},
		must(geom3d.NewCylinder(most, most, 32)).At(corner, someRotation),
	} {
		g, a := stored(shape)
		if err := Check(&g, a); err != nil {
			t.Error(err)
		}
	}
}

func TestForgedGeometryIsRefused(t *testing.T) {
	negativeZero := float32(math.Copysign(0, -1))
	for _, c := range []struct {
		shapes []geom3d.Shape
		forge  func(*state.Geometry)
		text   string
	}{
		{shapes, func(g *state.Geometry) { g.Kind = 0 }, "unknown"},
		{shapes, func(g *state.Geometry) { g.Kind = state.Voxels + 1 }, "unknown"},
		{shapes, func(g *state.Geometry) { g.Kind = state.Voxels }, "CreateVoxels"},
		{shapes[2:], func(g *state.Geometry) { g.Radius = negativeZero }, "a radius"},
		{[]geom3d.Shape{sphere, prism, ramp, ground}, func(g *state.Geometry) { g.Extent.Z = 1e-45 }, "an extent"},
		{[]geom3d.Shape{sphere, capsule, plane}, func(g *state.Geometry) { g.Rotation.W = 1 }, "a rotation"},
		{shapes, func(g *state.Geometry) { g.Digest[3]++ }, "digest"},
		{[]geom3d.Shape{box, prism, ramp, ground}, func(g *state.Geometry) { g.Rotation.W += 0.001 }, "unit length"},
		{[]geom3d.Shape{box, prism, ramp, ground}, func(g *state.Geometry) { g.Rotation = geom3d.Quat{} }, "unit length"},
		{[]geom3d.Shape{plane}, func(g *state.Geometry) { g.Extent.Z = 0.01 }, "unit length"},
		{[]geom3d.Shape{prism, ground}, func(g *state.Geometry) { g.Kind = state.Mesh }, "the mesh has the data of a h"},
	} {
		for _, shape := range c.shapes {
			g, a := stored(shape)
			c.forge(&g)
			wantRefusal(t, Check(&g, a), fault.ErrInvalid, c.text)
		}
	}
	plain, _ := stored(sphere)
	g, a := stored(prism)
	wantRefusal(t, Check(&plain, a), fault.ErrInvalid, "shared data")
	wantRefusal(t, Check(&g, nil), fault.ErrInvalid, "missing")
	wantRefusal(t, Check(&g, (*hull.Hull)(nil)), fault.ErrInvalid, "missing")
}
