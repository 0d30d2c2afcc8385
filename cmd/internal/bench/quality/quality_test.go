package quality

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newWorld(t *testing.T) *physics3d.World {
	w := must(physics3d.NewWorld(physics3d.WorldDef{Capacity: physics3d.Capacity{Bodies: 16}}))
	t.Cleanup(w.Close)
	return w
}

func add(w *physics3d.World, kind physics3d.BodyType, at geom3d.Pos, shape geom3d.Shape, def physics3d.ShapeDef) physics3d.BodyID {
	body := must(w.CreateBody(physics3d.BodyDef{Type: kind, Position: at}))
	must(w.CreateShape(body, shape, def))
	return body
}

func expect(t *testing.T, m *Meter, want Figures) {
	t.Helper()
	got := m.Figures()
	off := max(math.Abs(got.MeanOverlap-want.MeanOverlap), math.Abs(got.DeepestOverlap-want.DeepestOverlap),
		math.Abs(got.MeanJointGap-want.MeanJointGap), math.Abs(got.WorstJointGap-want.WorstJointGap))
	if !(off < 0.01) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

var (
	cube  = geom3d.Box(0.5, 0.5, 0.5)
	axisX = geom3d.Vec{X: 1}
	axisZ = geom3d.Vec{Z: 1}
)

// onEdge returns a cube that is turned about an axis to have an edge at its top and its bottom, and is centered at a height.
func onEdge(axis geom3d.Vec, y float32) geom3d.Cuboid {
	return cube.At(geom3d.Vec{Y: y}, geom3d.AxisAngle(axis, math.Pi/4))
}

func TestAPlantedOverlapIsSeenBetweenAllKindsOfShape(t *testing.T) {
	square := []geom3d.Vec{{X: -2, Z: -2}, {X: 2, Z: -2}, {X: -2, Z: 2}, {X: 2, Z: 2}}
	down := geom3d.Vec{Y: -0.5}
	// The top of each of these is at the origin.
	lower := map[string]geom3d.Shape{
		"box":     cube.At(down, geom3d.NoRot()),
		"ridge":   onEdge(axisX, -math.Sqrt2/2),
		"hull":    must(geom3d.NewCylinder(1, 0.5, 7)).At(down, geom3d.NoRot()),
		"ball":    geom3d.Sphere{Center: down, Radius: 0.5},
		"capsule": geom3d.Capsule{A: down.Sub(axisX), B: down.Add(axisX), Radius: 0.5},
		"mesh":    must(geom3d.NewMesh(square, []uint32{0, 2, 1, 1, 2, 3})),
	}
	// The bottom of each of these is 0.5 m below it.
	upper := map[string]geom3d.Shape{
		"box":     cube,
		"keel":    onEdge(axisZ, math.Sqrt2/2-0.5),
		"hull":    must(geom3d.NewCylinder(1, 0.5, 9)),
		"ball":    geom3d.Sphere{Radius: 0.5},
		"capsule": geom3d.Capsule{A: axisZ.Neg(), B: axisZ, Radius: 0.5},
	}
	for lowerName, below := range lower {
		for upperName, above := range upper {
			t.Run(upperName+" on "+lowerName, func(t *testing.T) {
				w := newWorld(t)
				add(w, physics3d.Static, geom3d.Pos{X: 100, Y: 7}, below, physics3d.ShapeDef{})
				add(w, physics3d.Dynamic, geom3d.Pos{X: 100, Y: 7.5 - 0.03}, above, physics3d.ShapeDef{})
				var m Meter
				m.Sample(w)
				expect(t, &m, Figures{MeanOverlap: 30, DeepestOverlap: 30})
			})
		}
	}
}

func TestTheMeanIsOverTouchingPairsAndSamples(t *testing.T) {
	w := newWorld(t)
	var top physics3d.BodyID
	for _, y := range []float64{0, 0.94, 1.945, 3} { // an overlap of 60 mm, a touch, and a gap
		top = add(w, physics3d.Dynamic, geom3d.Pos{Y: y}, cube, physics3d.ShapeDef{})
	}
	var m Meter
	m.Sample(w)
	expect(t, &m, Figures{MeanOverlap: 30, DeepestOverlap: 60})
	w.Body(top).SetPose(geom3d.Pos{Y: 2.865}, geom3d.NoRot())
	m.Sample(w)
	expect(t, &m, Figures{MeanOverlap: (60 + 60 + 80) / 5, DeepestOverlap: 80})
}

func TestShapesThatMayPassThroughEachOtherAreLeftOut(t *testing.T) {
	w := newWorld(t)
	pair := func(x float64, kind physics3d.BodyType, def physics3d.ShapeDef) (a, b physics3d.BodyID) {
		return add(w, kind, geom3d.Pos{X: x}, cube, def), add(w, kind, geom3d.Pos{X: x, Y: 0.5}, cube, def)
	}
	pair(0, physics3d.Static, physics3d.ShapeDef{})
	pair(5, physics3d.Dynamic, physics3d.ShapeDef{Filter: physics3d.Filter{Group: -1}})
	pair(10, physics3d.Dynamic, physics3d.ShapeDef{Filter: physics3d.Filter{Category: 2, Mask: 1}})
	pair(15, physics3d.Dynamic, physics3d.ShapeDef{Sensor: true})
	a, b := pair(20, physics3d.Dynamic, physics3d.ShapeDef{})
	must(w.CreateJoint(physics3d.FilterDef{A: a, B: b}))
	must(w.CreateShape(a, cube, physics3d.ShapeDef{}))
	var m Meter
	m.Sample(w)
	expect(t, &m, Figures{})
}

func TestAPlantedJointGapIsSeen(t *testing.T) {
	w := newWorld(t)
	var balls [3]physics3d.BodyID
	for i := range balls {
		balls[i] = add(w, physics3d.Dynamic, geom3d.Pos{X: 2 * float64(i)}, geom3d.Sphere{Radius: 0.1}, physics3d.ShapeDef{})
	}
	must(w.CreateJoint(physics3d.SphericalDef{A: balls[0], B: balls[1], AnchorA: axisX, AnchorB: axisX.Neg()}))
	must(w.CreateJoint(physics3d.RevoluteDef{A: balls[1], B: balls[2], AnchorA: axisX, AnchorB: axisX.Neg()}))
	w.Body(balls[2]).SetPose(geom3d.Pos{X: 4, Y: 0.03, Z: 0.04}, geom3d.NoRot())
	var m Meter
	m.Sample(w)
	expect(t, &m, Figures{MeanJointGap: 25, WorstJointGap: 50})
}

func TestLeavingOutFarEdgesChangesNoOverlap(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	direction := func() geom3d.Vec {
		return geom3d.Vec{X: float32(dice.NormFloat64()), Y: float32(dice.NormFloat64()), Z: float32(dice.NormFloat64())}.Unit()
	}
	var cache geometryCache
	rock := func(at geom3d.Vec) *convex {
		corners := make([]geom3d.Vec, 12)
		for i := range corners {
			corners[i] = direction()
		}
		placed := new(convex)
		cache.placeConvex(placed, must(geom3d.NewHull(corners)), geom3d.Pose{Position: geom3d.Pos{}.Add(at), Rotation: geom3d.AxisAngle(direction(), 1)})
		return placed
	}
	var o oracle
	decidedByEdges := 0
	for range 200 {
		a, b := rock(geom3d.Vec{}), rock(direction().Scale(1.2))
		_, gapA := a.bestFace(b, math.Inf(1))
		_, gapB := b.bestFace(a, math.Inf(1))
		want := max(gapA, gapB)
		for _, edgeA := range a.edgesWithin(nil, plane{}, 0) {
			for _, edgeB := range b.edgesWithin(nil, plane{}, 0) {
				want = max(want, gapAlong(edgeA.along.cross(edgeB.along), a, b))
			}
		}
		if got := o.separation(a, b); want < 0 && math.Abs(got-want) > 1e-5 {
			t.Errorf("got %v, want %v", got, want)
		}
		if want < 0 && want > max(gapA, gapB)+1e-3 {
			decidedByEdges++
		}
	}
	if decidedByEdges < 20 {
		t.Errorf("edges decided only %d overlaps", decidedByEdges)
	}
}
