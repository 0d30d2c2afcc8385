package physics3d_test

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

const dt = 1.0 / 60

var (
	gravity             = geom3d.Vec{Y: -10}
	xAxis, yAxis, zAxis = geom3d.Vec{X: 1}, geom3d.Vec{Y: 1}, geom3d.Vec{Z: 1}
	unitCube            = geom3d.Box(0.5, 0.5, 0.5)
	slippery            = physics3d.ShapeDef{Friction: physics.Some(0)}
)

// testWorld is a world whose helpers fail the test at any error.
type testWorld struct {
	*physics3d.World
	t testing.TB
}

// newTestWorld makes a small world unless the def has capacities. The world must be sound when the test ends.
func newTestWorld(t testing.TB, def physics3d.WorldDef) testWorld {
	t.Helper()
	if def.Capacity == (physics3d.Capacity{}) {
		def.Capacity.Bodies = 64
	}
	w, err := physics3d.NewWorld(def)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := w.Validate(); err != nil {
			t.Errorf("the world is not sound: %v", err)
		}
		w.Close()
	})
	return testWorld{w, t}
}

func onEarth(t testing.TB) testWorld { return newTestWorld(t, physics3d.WorldDef{Gravity: gravity}) }

// inSpace returns an empty world with no gravity, in which nothing sleeps.
func inSpace(t testing.TB) testWorld { return newTestWorld(t, physics3d.WorldDef{NoSleep: true}) }

func (w testWorld) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// must returns the value of a call that cannot fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func dynamicAt(x, y, z float64) physics3d.BodyDef {
	return physics3d.BodyDef{Type: physics3d.Dynamic, Position: geom3d.Pos{X: x, Y: y, Z: z}}
}

func staticAt(x, y, z float64) physics3d.BodyDef {
	return physics3d.BodyDef{Position: geom3d.Pos{X: x, Y: y, Z: z}}
}

// add makes a body with one shape.
func (w testWorld) add(body physics3d.BodyDef, shape geom3d.Shape, def physics3d.ShapeDef) physics3d.BodyID {
	w.t.Helper()
	id, err := w.CreateBody(body)
	w.check(err)
	_, err = w.CreateShape(id, shape, def)
	w.check(err)
	return id
}

// floor makes a static box whose top is at y = 0.
func (w testWorld) floor(def physics3d.ShapeDef) physics3d.BodyID {
	return w.add(staticAt(0, -1, 0), geom3d.Box(100, 1, 100), def)
}

func (w testWorld) crate(x, y, z float64) physics3d.BodyID {
	return w.add(dynamicAt(x, y, z), unitCube, physics3d.ShapeDef{})
}

func (w testWorld) run(steps int) {
	w.t.Helper()
	for range steps {
		w.check(w.Step(dt, 4))
	}
}

func (w testWorld) snapshot() []byte {
	w.t.Helper()
	buf := make([]byte, w.SnapshotSize())
	_, err := w.Snapshot(buf)
	w.check(err)
	return buf
}

// gridMesh returns a mesh of square cells about the origin, at the heights that a function gives.
func gridMesh(cells int, cellSize float32, height func(x, z float32) float32) geom3d.Mesh {
	var vertices []geom3d.Vec
	var indices []uint32
	side := uint32(cells + 1)
	for row := range side {
		for column := range side {
			x, z := (float32(column)-float32(cells)/2)*cellSize, (float32(row)-float32(cells)/2)*cellSize
			vertices = append(vertices, geom3d.Vec{X: x, Y: height(x, z), Z: z})
			if corner := row*side + column; row+1 < side && column+1 < side {
				indices = append(indices, corner, corner+side, corner+1, corner+1, corner+side, corner+side+1)
			}
		}
	}
	return must(geom3d.NewMesh(vertices, indices))
}

func level(_, _ float32) float32 { return 0 }

func near[F float32 | float64](t testing.TB, what string, got F, want, tolerance float64) {
	t.Helper()
	t.Logf("%s: %.5g", what, got)
	if !(math.Abs(float64(got)-want) <= tolerance) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}
