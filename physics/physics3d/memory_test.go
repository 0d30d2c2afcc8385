package physics3d_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/enginetest"
	"github.com/retrace/retrace/physics/physics3d"
)

func TestAFrameAllocatesNothingWhileContactsBeginAndEndOnMeshes(t *testing.T) {
	const frames = 20
	for _, workers := range []int{1, 2} {
		w := crowdWorld(t, workers)
		w.add(staticAt(0, 1, 0), walkMeshes[1], physics3d.ShapeDef{})
		w.add(staticAt(2, 1, 2), geom3d.Sphere{Radius: 1}, physics3d.ShapeDef{Sensor: true})
		body := w.Body(w.crate(0, 2, 0))
		shape := w.Shape(slices.Collect(body.Shapes())[0])
		shapes := []geom3d.Shape{walkHulls[0], unitCube}
		game := must(physics3d.GameOf[walkState](w.World))
		ring := must(physics.NewCheckpointRing(w.World, 4))
		start := w.snapshot()
		buf := make([]byte, w.MaxSnapshotSize())
		var buffers readBuffers
		var ends int
		var err error
		play := func() {
			for frame := range frames {
				ring.Save(frame)
				body.ApplyImpulse(geom3d.Vec{X: -0.1})
				shape.SetFriction(float32(frame))
				shape.SetGeometry(shapes[frame%2])
				game.Set(walkState{Frames: int32(frame)})
				err = cmp.Or(err, w.Step(dt, 4))
				for range w.ContactEnds() {
					ends++
				}
				if frame%5 == 4 {
					_, snapshotErr := w.Snapshot(buf)
					readEverything(w.World, &buffers)
					err = cmp.Or(err, snapshotErr, ring.Restore(frame-1))
				}
			}
			err = cmp.Or(err, w.Restore(start))
		}
		play() // the ring and the buffers grow to their sizes
		play()
		w.check(w.StartJournal(make([]byte, 16<<20)))
		ends = 0
		if count := enginetest.Allocations(play); count != 0 || ends < 100 || err != nil {
			t.Errorf("%d workers: %d allocations, while %d contacts ended; %v", workers, count, ends, err)
		}
		ring.Clear() // it must last until now, since collecting a ring allocates
	}
}

func TestTheMemoryLimitKnowsWhatAWorldReserves(t *testing.T) {
	for _, capacity := range []physics3d.Capacity{
		{Bodies: 5000}, {Bodies: 40_000, Shapes: 1, Joints: 1}, {Bodies: 1, Shapes: 40_000, Contacts: 1, Geometries: 1},
		{Bodies: 1, Contacts: 40_000}, {Bodies: 1, Joints: 40_000}, {Bodies: 1, Geometries: 100_000}, {Bodies: 1, Chunks: 4000},
		{Bodies: 1, Particles: 20_000}, {Bodies: 1, SoftBodies: 500}, {Bodies: 1, SoftBodies: 1, Anchors: 50_000},
	} {
		var w testWorld
		reserved := enginetest.BytesAllocated(func() { w = newTestWorld(t, physics3d.WorldDef{Capacity: capacity}) })
		estimate := float64(sim.Of(w.World).Spec.Memory(sim.Of(w.World).Capacities()))
		near(t, "reserved over estimated", reserved/estimate, 0.9, 0.1)
	}
}

func TestAWorldTakesTheMemoryThatNewWorldsDocSays(t *testing.T) {
	bytesOf := func(bodies int) float64 {
		return enginetest.BytesAllocated(func() { must(physics3d.NewWorld(physics3d.WorldDef{Capacity: physics3d.Capacity{Bodies: bodies}})) })
	}
	near(t, "the MB of a default world", bytesOf(0)/1e6, 34, 2)
	near(t, "the kB for each of 256 bodies", bytesOf(256)/256e3, 33, 3)
}
