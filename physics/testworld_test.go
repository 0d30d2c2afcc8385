package physics_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/tape"
)

const dt = 1.0 / 60

var gravity = geom.Vec{Y: -10}

// failer is what the fixtures need of a test. Property tests have their own kind.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// lab is a world whose every error fails the test.
type lab struct {
	*physics.World
	t failer
}

func newLab(t testing.TB, def physics.WorldDef) lab {
	t.Helper()
	w, err := physics.NewWorld(def)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return lab{w, t}
}

func onEarth(t testing.TB) lab { return newLab(t, physics.WorldDef{Gravity: gravity}) }

func (l lab) check(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatalf("%v", err)
	}
}

// add creates a body with one shape.
func (l lab) add(body physics.BodyDef, shape geom.Shape, def physics.ShapeDef) physics.BodyID {
	l.t.Helper()
	id, err := l.CreateBody(body)
	l.check(err)
	if shape != nil {
		_, err = l.CreateShape(id, shape, def)
		l.check(err)
	}
	return id
}

func dynamicAt(x, y float64) physics.BodyDef {
	return physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: x, Y: y}}
}

func staticAt(x, y float64) physics.BodyDef { return physics.BodyDef{Position: geom.Pos{X: x, Y: y}} }

// floor adds ground whose top is at y = 0.
func (l lab) floor() physics.BodyID {
	return l.add(staticAt(0, -1), geom.Box(100, 1), physics.ShapeDef{})
}

// crate adds a dynamic box of 1 m and 1 kg.
func (l lab) crate(x, y float64) physics.BodyID {
	return l.add(dynamicAt(x, y), geom.Box(0.5, 0.5), physics.ShapeDef{})
}

// pyramid stacks crates on y = 0, and returns the top one.
func (l lab) pyramid(base int) (top physics.BodyID) {
	for row := range base {
		for k := range base - row {
			top = l.crate(float64(row+2*k-base)/2, float64(row)+0.5)
		}
	}
	return top
}

func (l lab) joint(def physics.JointDef) physics.Joint {
	l.t.Helper()
	id, err := l.CreateJoint(def)
	l.check(err)
	return l.Joint(id)
}

func (l lab) character(def physics.CharacterDef) physics.Character {
	l.t.Helper()
	id, err := l.CreateCharacter(def)
	l.check(err)
	return l.Character(id)
}

func (l lab) particle(def physics.ParticleDef) physics.Particle {
	l.t.Helper()
	id, err := l.CreateParticle(def)
	l.check(err)
	return l.Particle(id)
}

func (l lab) fill(shape geom.Shape, def physics.ParticleDef) int {
	l.t.Helper()
	count, err := l.FillParticles(shape, def)
	l.check(err)
	return count
}

func (l lab) volume(def physics.VolumeDef) physics.Volume {
	l.t.Helper()
	id, err := l.CreateVolume(def)
	l.check(err)
	return l.Volume(id)
}

func box(minX, minY, maxX, maxY float64) geom.Bounds {
	return geom.Bounds{Min: geom.Pos{X: minX, Y: minY}, Max: geom.Pos{X: maxX, Y: maxY}}
}

func (l lab) run(steps int) {
	l.t.Helper()
	for range steps {
		l.check(l.Step(dt, 4))
	}
}

func (l lab) snapshot() []byte {
	l.t.Helper()
	buf := make([]byte, l.SnapshotSize())
	_, err := l.Snapshot(buf)
	l.check(err)
	return buf
}

// clone returns a fresh world in the same state.
func (l lab) clone() lab {
	l.t.Helper()
	w, err := physics.NewWorldFromSnapshot(l.snapshot(), physics.Options{})
	l.check(err)
	return lab{w, l.t}
}

// spec describes the 2D engine.
var spec = engine.SpecOf(physics.Engine2D())

// put stores a number in a field of a stored record.
func put(record []byte, f schema.Field, x float64) { f.Store(record, schema.BitsOf(f.Kind, x)) }

func isFloat(f schema.Field) bool { return f.Kind == reflect.Float32 || f.Kind == reflect.Float64 }

func inSpace(t testing.TB) lab { return newLab(t, physics.WorldDef{NoSleep: true}) }

func wetLab(t testing.TB, gravity geom.Vec) lab {
	return newLab(t, physics.WorldDef{Gravity: gravity, Capacity: physics.Capacity{Bodies: 64, Particles: 5000}})
}

func (l lab) chain(def physics.ChainDef) {
	l.t.Helper()
	_, err := l.CreateChain(l.add(physics.BodyDef{}, nil, physics.ShapeDef{}), def)
	l.check(err)
}

func (l lab) shapeOf(body physics.BodyID) physics.Shape {
	return l.Shape(slices.Collect(l.Body(body).Shapes())[0])
}

// taped returns the tape of some calls.
func (l lab) taped(calls func()) []byte {
	l.t.Helper()
	buf := make([]byte, 4<<20)
	l.check(l.StartJournal(buf))
	calls()
	n, err := l.StopJournal()
	l.check(err)
	return buf[:n]
}

func (l lab) records(data []byte) (records []tape.Record) {
	opened, err := tape.Open(&spec.TapeStamp, slices.Clone(data))
	l.check(err)
	for _, r := range opened.Records() {
		records = append(records, r)
	}
	return records
}

func ofDensity(density float32) physics.ShapeDef {
	return physics.ShapeDef{Density: physics.Some(density)}
}

func regularPolygon(l lab, corners int, radius float32) geom.Shape {
	var points []geom.Vec
	for i := range corners {
		points = append(points, geom.RotOf(2*math.Pi*float32(i)/float32(corners)).Apply(geom.Vec{X: radius}))
	}
	polygon, err := geom.Hull(points)
	l.check(err)
	return polygon
}

func second[T any](_ T, err error) error { return err }

var nan, inf = float32(math.NaN()), float32(math.Inf(1))
