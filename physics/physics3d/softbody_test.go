package physics3d_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

func softWorld(t testing.TB, gravity geom3d.Vec) testWorld {
	return newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Capacity: physics3d.Capacity{Bodies: 16, Particles: 1500, SoftBodies: 4, Chunks: 8}})
}

func (w testWorld) soft(mesh geom3d.SoftMesh, def physics3d.SoftBodyDef) (physics3d.SoftBodyID, physics3d.SoftBody) {
	w.t.Helper()
	id, err := w.CreateSoftBody(mesh, def)
	w.check(err)
	return id, w.SoftBody(id)
}

func (w testWorld) anchor(soft physics3d.SoftBodyID, particle int, body physics3d.BodyID) physics3d.Anchor {
	w.t.Helper()
	id, err := w.CreateAnchor(physics3d.AnchorDef{SoftBody: soft, Particle: particle, Body: body})
	w.check(err)
	return w.Anchor(id)
}

// weighing makes a dynamic body of some mass.
func (w testWorld) weighing(mass float32, def physics3d.BodyDef, shape geom3d.Shape) physics3d.BodyID {
	id := w.add(def, shape, physics3d.ShapeDef{})
	for shape := range w.Body(id).Shapes() {
		w.Shape(shape).SetDensity(mass / w.Body(id).Mass())
	}
	return id
}

// sheet returns a level, square cloth about the origin.
func sheet(size float32, side int) geom3d.SoftMesh {
	return must(geom3d.NewCloth(geom3d.Vec{X: -size / 2, Z: -size / 2}, xAxis.Scale(size), zAxis.Scale(size), side, side))
}

// rimOf returns the particles on the rim of a square cloth.
func rimOf(side int) (rim []int) {
	for i := range side * side {
		if row, column := i/side, i%side; min(row, column) == 0 || max(row, column) == side-1 {
			rim = append(rim, i)
		}
	}
	return rim
}

var jellyCube = must(geom3d.NewLattice(geom3d.Vec{X: 0.5, Y: 0.5, Z: 0.5}, 5, 5, 5))

func lengthOf(rope physics3d.SoftBody) (length float32) {
	for i := 1; i < rope.ParticleCount(); i++ {
		length += rope.Particle(i).Position().Sub(rope.Particle(i - 1).Position()).Len()
	}
	return length
}

func (w testWorld) settleSoftBodies(seconds int) {
	w.t.Helper()
	for step := 0; w.Counters().AwakeSoftBodies > 0; step++ {
		w.run(1)
		if step == 60*seconds {
			w.t.Fatalf("after %d s, %d soft bodies are awake", seconds, w.Counters().AwakeSoftBodies)
		}
	}
}

// settle steps until all soft bodies and bodies sleep.
func (w testWorld) settle(seconds int) {
	w.t.Helper()
	for range 60 * seconds {
		w.run(1)
		if counters := w.Counters(); counters.AwakeBodies+counters.AwakeSoftBodies == 0 {
			return
		}
	}
	w.t.Errorf("after %d s, %d bodies and %d soft bodies are awake", seconds, w.Counters().AwakeBodies, w.Counters().AwakeSoftBodies)
}

func TestWindDragsClothByTheAreaThatItShows(t *testing.T) {
	// It sinks flat at weight / (drag·area).
	w := softWorld(t, gravity)
	w.SetWind(physics3d.Wind{Drag: 2})
	_, cloth := w.soft(sheet(2, 6), physics3d.SoftBodyDef{})
	w.run(60)
	near(t, "its speed", cloth.Velocity().Y, -1.25, 0.03)

	w = softWorld(t, gravity)
	w.SetWind(physics3d.Wind{Velocity: xAxis.Scale(15), Drag: 2, Gust: 1, GustHertz: 0.05})
	_, flag := w.soft(must(geom3d.NewCloth(geom3d.Vec{}, zAxis, yAxis.Neg(), 5, 5)), physics3d.SoftBodyDef{Pins: []int{0, 4}, Mass: physics.Some(0.2)})
	w.run(120)
	near(t, "how far a flag streams out", flag.Bounds().Max.X, 1, 0.1)
}

func TestASoftBodyFloatsByItsDensityAndDriftsWithTheFlow(t *testing.T) {
	slab := must(geom3d.NewLattice(geom3d.Vec{X: 1, Y: 0.25, Z: 1}, 5, 5, 5))
	for mass, height := range map[float32]float64{1000: 0, 500: 0.125, 10: 0.37} {
		w := softWorld(t, gravity)
		sea := geom3d.Bounds{Min: geom3d.Pos{X: -50, Y: -9, Z: -9}, Max: geom3d.Pos{X: 50, Z: 9}}
		must(w.CreateVolume(physics3d.VolumeDef{Bounds: sea, Density: physics.Some(1000), Flow: xAxis}))
		_, raft := w.soft(slab, physics3d.SoftBodyDef{Position: geom3d.Pos{Y: 0.3}, Mass: physics.Some(mass)})
		w.run(240)
		near(t, fmt.Sprintf("the height of %v kg", mass), raft.Center().Y, height, 0.06)
		near(t, "its drift", raft.Velocity().X, 1, 0.05)
		near(t, "its bobbing", raft.Velocity().Y, 0, 0.05)
	}
}

func TestARayFindsTheFirstSoftBodyFromEitherSide(t *testing.T) {
	w := softWorld(t, gravity)
	cloth, _ := w.soft(sheet(2, 5), physics3d.SoftBodyDef{})
	rope, _ := w.soft(must(geom3d.NewRope(xAxis.Neg(), xAxis, 5)), physics3d.SoftBodyDef{Position: geom3d.Pos{Y: 1}, Filter: physics3d.Filter{Category: 2}})
	cast := func(from geom3d.Pos, down float32, mask uint64, want physics3d.SoftHit) {
		t.Helper()
		got, found := w.CastRaySoft(from, geom3d.Vec{Y: -down}, physics3d.Filter{Mask: mask})
		if found != (want.SoftBody != physics3d.SoftBodyID{}) || got.SoftBody != want.SoftBody || got.Particle != want.Particle ||
			got.Normal.Sub(want.Normal).Len() > 1e-3 || math.Abs(float64(got.Fraction-want.Fraction)) > 1e-5 {
			t.Errorf("from %v it hits %+v, want %+v", from, got, want)
		}
	}
	cast(geom3d.Pos{X: 0.5, Y: 2}, 4, 0, physics3d.SoftHit{SoftBody: rope, Particle: 3, Normal: yAxis, Fraction: 0.245})
	cast(geom3d.Pos{X: 0.5, Y: 2}, 4, 1, physics3d.SoftHit{SoftBody: cloth, Particle: 13, Normal: yAxis, Fraction: 0.5})
	cast(geom3d.Pos{X: 0.5, Y: -1}, -4, 0, physics3d.SoftHit{SoftBody: cloth, Particle: 13, Normal: yAxis.Neg(), Fraction: 0.25})
	cast(geom3d.Pos{X: 1.1, Y: 2}, 4, 0, physics3d.SoftHit{})
	cast(geom3d.Pos{X: 0.5, Y: 2}, 0.9, 0, physics3d.SoftHit{})
}

func TestDestroyingASoftBodyLeavesTheOthersAsTheyWere(t *testing.T) {
	run := func(withFirst bool) []geom3d.Pos {
		w := softWorld(t, gravity)
		_, first := w.soft(jellyCube, physics3d.SoftBodyDef{Position: geom3d.Pos{X: 9}})
		id, rope := w.soft(must(geom3d.NewRope(geom3d.Vec{}, xAxis, 9)), physics3d.SoftBodyDef{})
		w.anchor(id, 0, physics3d.BodyID{})
		w.run(10)
		if !withFirst {
			first.Destroy()
			w.soft(sheet(1, 4), physics3d.SoftBodyDef{Position: geom3d.Pos{X: 9}, Pins: []int{3}})
		}
		w.run(10)
		return rope.Positions(nil)
	}
	if with, without := run(true), run(false); !slices.Equal(with, without) || with[8].Y > -0.3 {
		t.Errorf("the rope is at %v, and at %v once the jelly has gone", with, without)
	}
}

func TestABadCallOnASoftBodyIsRefusedWithItsCause(t *testing.T) {
	w := softWorld(t, gravity)
	id, jelly := w.soft(jellyCube, physics3d.SoftBodyDef{})
	onCrate, onWorld := w.anchor(id, 0, w.crate(0, 0, 0)), w.anchor(id, 1, physics3d.BodyID{})
	create := func(mesh geom3d.SoftMesh, def physics3d.SoftBodyDef) error {
		_, err := w.CreateSoftBody(mesh, def)
		return err
	}
	misuse := func(call func()) error {
		call()
		return w.LastMisuse()
	}
	hash := w.Hash()
	_, noParticle := w.CreateAnchor(physics3d.AnchorDef{SoftBody: id, Particle: -1})
	_, noBody := w.CreateAnchor(physics3d.AnchorDef{SoftBody: id, Body: physics3d.BodyIDOf(7<<32 | 3)})
	for _, c := range []struct {
		err, kind error
		cause     string
	}{
		{create(geom3d.SoftMesh{}, physics3d.SoftBodyDef{}), physics.ErrInvalid, "no soft mesh"},
		{create(jellyCube, physics3d.SoftBodyDef{Pins: []int{0, 125}}), physics.ErrInvalid, "pin 125"},
		{create(sheet(1, 3), physics3d.SoftBodyDef{Pressure: 1}), physics.ErrInvalid, "closed cloth"},
		{create(sheet(1, 40), physics3d.SoftBodyDef{}), physics.ErrCapacity, "Capacity.Particles is 1500, and 1725"},
		{noParticle, physics.ErrInvalid, "0 to 124, and not -1"},
		{noBody, physics.ErrInvalid, "body 3"},
		{misuse(func() { jelly.Particle(125).SetPinned(true) }), physics.ErrInvalid, "and not 125"},
		{misuse(func() { jelly.SetPressure(1) }), physics.ErrInvalid, "closed cloth"},
		{misuse(func() { onCrate.SetTarget(geom3d.Pos{X: 1}) }), physics.ErrInvalid, "no target"},
		{misuse(func() { onWorld.SetPoint(xAxis) }), physics.ErrInvalid, "no point"},
		{misuse(func() { w.SetSoftSubsteps(17) }), physics.ErrInvalid, "softSubsteps"},
	} {
		if !errors.Is(c.err, c.kind) || !strings.Contains(c.err.Error(), c.cause) {
			t.Errorf("the error is %v, want %v that says %q", c.err, c.kind, c.cause)
		}
	}
	if w.Hash() != hash {
		t.Error("a refusal changed the world")
	}
}
