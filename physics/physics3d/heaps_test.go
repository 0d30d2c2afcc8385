package physics3d_test

import (
	"cmp"
	"runtime"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/enginetest"
	"github.com/retrace/retrace/physics/physics3d"
)

// smallBenchmarks builds small forms of the benchmarks' scenes. Each has enough bodies for its stages to be shared among workers.
var smallBenchmarks = map[string]func(testWorld){
	"a heap of hulls and cubes": func(w testWorld) {
		w.floor(physics3d.ShapeDef{})
		rock := must(geom3d.NewHull([]geom3d.Vec{{X: 0.6}, {X: -0.5, Y: 0.2}, {Y: 0.6}, {Y: -0.5, Z: 0.1}, {Z: 0.6}, {X: 0.1, Z: -0.6}}))
		shapes := []geom3d.Shape{rock, must(geom3d.NewCylinder(0.5, 0.4, 16)), unitCube}
		for i := range 700 {
			def := dynamicAt(1.25*float64(i%10-5), 0.7+1.25*float64(i/100), 1.25*float64(i/10%10-5))
			def.Velocity = def.Position.Sub(geom3d.Pos{}).Scale(-0.5)
			w.add(def, shapes[i%len(shapes)], physics3d.ShapeDef{})
		}
	},
	"compounds on a mesh": func(w testWorld) {
		w.add(staticAt(0, 0, 0), bumpyGround, physics3d.ShapeDef{})
		piece := must(geom3d.NewCylinder(0.3, 0.5, 6))
		for i := range 80 {
			def := dynamicAt(7*float64(i%4)-12, 0.7, 1.25*float64(i/4)-12)
			def.Rotation = geom3d.AxisAngle(zAxis, -1.5)
			def.Spin = zAxis.Scale(-2)
			trunk := w.add(def, piece, physics3d.ShapeDef{})
			for height := 1; height < 6; height++ {
				must(w.CreateShape(trunk, piece.At(yAxis.Scale(float32(height)), geom3d.NoRot()), physics3d.ShapeDef{RollingResistance: 0.05}))
			}
		}
	},
	"ragdolls on a mesh": func(w testWorld) {
		w.add(staticAt(0, 0, 0), bumpyGround, physics3d.ShapeDef{})
		for i := range 100 {
			w.limpChain(2.5*float64(i%10-5), 2.5*float64(i/10-5))
		}
	},
}

var bumpyGround = gridMesh(64, 0.5, func(x, z float32) float32 { return float32(int(2*x+4*z)&3) / 16 })

// limpChain stands six capsules on end, with ball joints and hinges that have limits, springs and friction.
func (w testWorld) limpChain(x, z float64) {
	top := yAxis.Scale(0.4)
	spring := physics3d.Spring{Hertz: 1, DampingRatio: 0.7}
	var below physics3d.BodyID
	for i := range 6 {
		def := dynamicAt(x, 0.4+0.4*float64(i), z)
		def.Velocity = geom3d.Vec{X: float32(i%2 - 1), Y: -3, Z: float32(i % 3)}
		bone := w.add(def, geom3d.Capsule{B: top, Radius: 0.1}, physics3d.ShapeDef{Density: physics.Some(1000)})
		switch {
		case i%2 == 1:
			must(w.CreateJoint(physics3d.SphericalDef{
				A: below, B: bone, AnchorA: top, Axis: yAxis, Spring: spring,
				ConeLimit: true, ConeAngle: 0.8, Limit: true, Lower: -0.3, Upper: 0.3, FrictionTorque: 5,
			}))
		case i > 0:
			must(w.CreateJoint(physics3d.RevoluteDef{
				A: below, B: bone, AnchorA: top, Axis: xAxis, Spring: spring, Limit: true, Upper: 1, Motor: true, MaxTorque: 5,
			}))
		}
		below = bone
	}
}

func TestHeapsRollBackAlikeOnAnyWorkersAndAllocateNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
	for name, build := range smallBenchmarks {
		t.Run(name, func(t *testing.T) {
			var want []uint64
			for _, workers := range []int{1, 2, 5} {
				capacity := physics3d.Capacity{Bodies: 800, Shapes: 800, Contacts: 10_000, Joints: 500}
				w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Workers: workers, Capacity: capacity})
				build(w)
				hashes := w.playAndRollBack()
				if workers == 1 {
					want = hashes
				} else if !slices.Equal(hashes, want) {
					t.Errorf("%d workers give the hashes %x, and one gives %x", workers, hashes, want)
				}
			}
		})
	}
}

// playAndRollBack takes steps with queries, and then rolls back by checkpoints and by a snapshot. It returns the hash
// of each step.
func (w testWorld) playAndRollBack() []uint64 {
	const frames = 3 // in a rollback
	hashes := make([]uint64, 0, 64)
	ids := make([]physics3d.ShapeID, 0, 256)
	hits := make([]physics3d.CastHit, 0, 256)
	var probe geom3d.Shape = geom3d.Sphere{Radius: 2}
	var found [8]int
	var failed error
	step := func() {
		failed = cmp.Or(failed, w.Step(dt, 4))
		found = everyQuery(w.World, probe, geom3d.Pose{}, yAxis.Scale(-20), anyShape, ids, hits)
		hashes = append(hashes, w.Hash())
	}
	if n := enginetest.Allocations(func() {
		for range 24 {
			step()
		}
	}); n > 0 {
		w.t.Errorf("steps and queries allocate %d times", n)
	}

	ring := must(physics.NewCheckpointRing(w.World, frames))
	defer ring.Clear() // It must last until then, since collecting a ring allocates.
	snapshot := w.snapshot()
	rollBack := func() {
		for frame := range frames {
			ring.Save(frame)
			step()
		}
		failed = cmp.Or(failed, ring.Restore(frames-1))
		step()
		failed = cmp.Or(failed, w.Restore(snapshot))
		must(w.Snapshot(snapshot))
	}
	rollBack() // The ring grows to hold these frames.
	rollBack()
	if n := enginetest.Allocations(rollBack); n > 0 {
		w.t.Errorf("checkpoints, snapshots and restores allocate %d times", n)
	}
	w.check(failed)

	last := hashes[len(hashes)-2*(frames+1):]
	if !slices.Equal(last[:frames+1], last[frames+1:]) || last[frames] != last[frames-1] {
		w.t.Errorf("two rollbacks give the hashes %x", last)
	}
	if touching := w.Counters().Touching; touching < 80 || found[2] < 2 {
		w.t.Errorf("only %d contacts touch, and the queries find %v", touching, found)
	}
	return hashes
}
