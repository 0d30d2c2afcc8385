// Package work holds jobs that should cost about the same in an awkward world as in an easy one.
// A test of the project builds it with counters on every statement. It also has benchmarks:
//
//	go test -bench . ./cmd/internal/checks/testdata/work
package work

import (
	"errors"
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/physics3d"
)

// world is a world whose every error fails the test.
type world struct {
	*physics.World
	testing.TB
	random *rand.Rand
}

func newWorld(t testing.TB, capacity physics.Capacity) world {
	w, err := physics.NewWorld(physics.WorldDef{Capacity: capacity})
	if err != nil {
		t.Fatal(err)
	}
	return world{w, t, rand.New(rand.NewPCG(1, 2))}
}

func (w world) must(errs ...error) {
	if err := errors.Join(errs...); err != nil {
		w.Fatal(err)
	}
}

func (w world) box(def physics.BodyDef) {
	id, err := w.CreateBody(def)
	_, shapeErr := w.CreateShape(id, geom.Box(0.5, 0.5), physics.ShapeDef{})
	w.must(err, shapeErr)
}

// anywhere returns a place in a square kilometer.
func (w world) anywhere() geom.Pos {
	return geom.Pos{X: 1000 * w.random.Float64(), Y: 1000 * w.random.Float64()}
}

func (w world) steps(count int) {
	for range count {
		w.must(w.Step(1.0/60, 4))
	}
}

func (w world) rays() {
	for range 2000 {
		w.CastRay(w.anywhere(), geom.Vec{X: 7, Y: -7}, physics.Filter{})
	}
}

// scatter returns 20,000 static boxes, and 200 that fly among them.
func scatter(t testing.TB) world {
	w := newWorld(t, physics.Capacity{Bodies: 20_200})
	for range 20_000 {
		w.box(physics.BodyDef{Position: w.anywhere()})
	}
	for range 200 {
		w.box(physics.BodyDef{Type: physics.Dynamic, Position: w.anywhere(), Velocity: geom.Vec{X: 8}})
	}
	return w
}

func steppedScatter(t testing.TB) world {
	w := scatter(t)
	w.steps(1)
	return w
}

func restoredScatter(t testing.TB) world {
	w := steppedScatter(t)
	data := make([]byte, w.SnapshotSize())
	_, err := w.Snapshot(data)
	restored, restoreErr := physics.NewWorldFromSnapshot(data, physics.Options{})
	w.must(err, restoreErr)
	w.World = restored
	return w
}

func movedScatter(t testing.TB) world {
	w := steppedScatter(t)
	for id := range w.Bodies() {
		w.Body(id).SetPose(w.anywhere(), 0)
	}
	w.steps(1)
	return w
}

func characters(spacing float64) func(testing.TB) world {
	return func(t testing.TB) world {
		w := newWorld(t, physics.Capacity{Bodies: 1000, Characters: 1000})
		for i := range 1000 {
			id, err := w.CreateCharacter(physics.CharacterDef{Position: geom.Pos{X: spacing * float64(i)}})
			w.must(err)
			w.Character(id).SetVelocity(geom.Vec{X: 5})
		}
		w.steps(1)
		return w
	}
}

func movingBoxes(x float64) func(testing.TB) world {
	return func(t testing.TB) world {
		w := newWorld(t, physics.Capacity{Bodies: 5000})
		for i := range 5000 {
			w.box(physics.BodyDef{
				Type:     physics.Dynamic,
				Position: geom.Pos{X: x + float64(i%70*2), Y: x + float64(i/70*2)},
				Velocity: geom.Vec{X: 8},
			})
		}
		w.steps(1)
		return w
	}
}

func roomForShapes(t testing.TB) world { return newWorld(t, physics.Capacity{Shapes: 12_000}) }

// addShapes builds a dynamic body of many shapes. With a mass of its own, it is not weighed for each.
func addShapes(count int, ownMass bool) func(world) {
	return func(w world) {
		id, err := w.CreateBody(physics.BodyDef{Type: physics.Dynamic})
		w.must(err)
		if ownMass {
			w.Body(id).SetMassData(physics.MassData{Mass: 1})
		}
		for i := range count {
			_, err := w.CreateShape(id,
				geom.Circle{Center: geom.Vec{X: float32(i % 100), Y: float32(i / 100)}, Radius: 0.5}, physics.ShapeDef{})
			w.must(err)
		}
		w.Body(id).ResetMassData()
		w.Body(id).Destroy()
	}
}

func tenSteps(w world) { w.steps(10) }

// A job builds a world, and returns the work to be done in it.
type job func(testing.TB) (work func())

func in2D(build func(testing.TB) world, work func(world)) job {
	return func(t testing.TB) func() {
		w := build(t)
		t.Cleanup(func() { w.must(w.LastMisuse()) })
		return func() { work(w) }
	}
}

var jobs = map[string]job{
	"rays":                       in2D(steppedScatter, world.rays),
	"rays before the first step": in2D(scatter, world.rays),
	"rays after a restore":       in2D(restoredScatter, world.rays),
	"rays after all have moved":  in2D(movedScatter, world.rays),
	"steps":                      in2D(steppedScatter, tenSteps),
	"steps after all have moved": in2D(movedScatter, tenSteps),
	"characters apart":           in2D(characters(3), tenSteps),
	"characters on one spot":     in2D(characters(0), tenSteps),
	"boxes at the origin":        in2D(movingBoxes(0), tenSteps),
	"boxes 1e9 m out":            in2D(movingBoxes(1e9), tenSteps),
	"10,000 shapes":              in2D(roomForShapes, addShapes(10_000, false)),
	"10,000 shapes, mass first":  in2D(roomForShapes, addShapes(10_000, true)),

	"static decks in 3D": decks3D(physics3d.Static),
	"parked decks in 3D": decks3D(physics3d.Kinematic),
}

var (
	jobName   = flag.String("job", "", "the name of a job")
	buildOnly = flag.Bool("build-only", false, "build its world, and leave out its work")
)

func TestJob(t *testing.T) {
	work := jobs[*jobName](t)
	if !*buildOnly {
		work()
	}
}

func BenchmarkJob(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(jobs)) {
		b.Run(name, func(b *testing.B) {
			work := jobs[name](b)
			for b.Loop() {
				work()
			}
		})
	}
}
