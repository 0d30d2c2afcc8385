package physics_test

import (
	"iter"
	"math"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/tape"
)

// dt is the time step of nearly every test, in seconds.
const dt = 1.0 / 60

var gravity = geom.Vec{Y: -10}

// testWorld is a world whose helpers fail the test on any error.
type testWorld struct {
	*physics.World
	t testing.TB
}

func newTestWorld(t testing.TB, def physics.WorldDef) testWorld {
	t.Helper()
	w, err := physics.NewWorld(def)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return testWorld{w, t}
}

// onEarth returns an empty world with a gravity of 10 m/s².
func onEarth(t testing.TB) testWorld { return newTestWorld(t, physics.WorldDef{Gravity: gravity}) }

// inSpace returns an empty world with no gravity, in which nothing sleeps.
func inSpace(t testing.TB) testWorld { return newTestWorld(t, physics.WorldDef{NoSleep: true}) }

// particleWorld returns an empty world with room for 5,000 particles.
func particleWorld(t testing.TB, gravity geom.Vec) testWorld {
	return newTestWorld(t, physics.WorldDef{Gravity: gravity, Capacity: physics.Capacity{Bodies: 64, Particles: 5000}})
}

// openSnapshot returns a fresh world in the state of a snapshot.
func openSnapshot(t testing.TB, data []byte) testWorld {
	t.Helper()
	w, err := physics.NewWorldFromSnapshot(data, physics.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return testWorld{w, t}
}

func (w testWorld) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// bareBody creates a body without a shape.
func (w testWorld) bareBody(def physics.BodyDef) physics.BodyID {
	w.t.Helper()
	id, err := w.CreateBody(def)
	w.check(err)
	return id
}

// add creates a body with one shape.
func (w testWorld) add(body physics.BodyDef, shape geom.Shape, def physics.ShapeDef) physics.BodyID {
	w.t.Helper()
	id := w.bareBody(body)
	_, err := w.CreateShape(id, shape, def)
	w.check(err)
	return id
}

func dynamicAt(x, y float64) physics.BodyDef {
	return physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: x, Y: y}}
}

func staticAt(x, y float64) physics.BodyDef { return physics.BodyDef{Position: geom.Pos{X: x, Y: y}} }

// floor adds ground whose top is at y = 0.
func (w testWorld) floor() physics.BodyID {
	return w.add(staticAt(0, -1), geom.Box(100, 1), physics.ShapeDef{})
}

// crate adds a dynamic box of 1 m and 1 kg.
func (w testWorld) crate(x, y float64) physics.BodyID {
	return w.add(dynamicAt(x, y), geom.Box(0.5, 0.5), physics.ShapeDef{})
}

// pyramid stacks crates on y = 0, and returns the top one.
func (w testWorld) pyramid(base int) (top physics.BodyID) {
	for row := range base {
		for k := range base - row {
			top = w.crate(float64(row+2*k-base)/2, float64(row)+0.5)
		}
	}
	return top
}

func (w testWorld) joint(def physics.JointDef) physics.Joint {
	w.t.Helper()
	id, err := w.CreateJoint(def)
	w.check(err)
	return w.Joint(id)
}

func (w testWorld) character(def physics.CharacterDef) physics.Character {
	w.t.Helper()
	id, err := w.CreateCharacter(def)
	w.check(err)
	return w.Character(id)
}

func (w testWorld) particle(def physics.ParticleDef) physics.Particle {
	w.t.Helper()
	id, err := w.CreateParticle(def)
	w.check(err)
	return w.Particle(id)
}

func (w testWorld) fill(shape geom.Shape, def physics.ParticleDef) int {
	w.t.Helper()
	count, err := w.FillParticles(shape, def)
	w.check(err)
	return count
}

func (w testWorld) volume(def physics.VolumeDef) physics.Volume {
	w.t.Helper()
	id, err := w.CreateVolume(def)
	w.check(err)
	return w.Volume(id)
}

func boundsOf(minX, minY, maxX, maxY float64) geom.Bounds {
	return geom.Bounds{Min: geom.Pos{X: minX, Y: minY}, Max: geom.Pos{X: maxX, Y: maxY}}
}

// run takes some steps of dt, each in four substeps.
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

// clone returns a fresh world in the same state.
func (w testWorld) clone() testWorld {
	w.t.Helper()
	return openSnapshot(w.t, w.snapshot())
}

// spec describes the 2D engine.
var spec = engine.SpecOf(physics.Engine2D())

// chain creates a chain on a static body at the origin.
func (w testWorld) chain(def physics.ChainDef) {
	w.t.Helper()
	_, err := w.CreateChain(w.bareBody(physics.BodyDef{}), def)
	w.check(err)
}

// shapeOf returns a body's first shape.
func (w testWorld) shapeOf(body physics.BodyID) physics.Shape {
	return w.Shape(nth(w.Body(body).Shapes(), 0))
}

// tapeOf returns the tape of some calls.
func (w testWorld) tapeOf(calls func()) []byte {
	w.t.Helper()
	buf := make([]byte, 4<<20)
	w.check(w.StartJournal(buf))
	calls()
	n, err := w.StopJournal()
	w.check(err)
	return buf[:n]
}

// recordsOf returns copies of a tape's records.
func (w testWorld) recordsOf(data []byte) (records []tape.Record) {
	w.t.Helper()
	opened, err := tape.Open(&spec.TapeStamp, slices.Clone(data))
	w.check(err)
	for _, r := range opened.Records() {
		records = append(records, r)
	}
	return records
}

func ofDensity(density float32) physics.ShapeDef {
	return physics.ShapeDef{Density: physics.Some(density)}
}

func regularPolygon(w testWorld, corners int, radius float32) geom.Shape {
	var points []geom.Vec
	for i := range corners {
		points = append(points, geom.RotOf(2*math.Pi*float32(i)/float32(corners)).Apply(geom.Vec{X: radius}))
	}
	polygon, err := geom.Hull(points)
	w.check(err)
	return polygon
}

// errorOf drops the first of a call's two results.
func errorOf[T any](_ T, err error) error { return err }

// nth returns the item of a list that has an index.
func nth[T any](list iter.Seq[T], index int) T { return slices.Collect(list)[index] }

var nan, inf = float32(math.NaN()), float32(math.Inf(1))
