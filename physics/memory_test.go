package physics_test

import (
	"cmp"
	"testing"

	"github.com/retrace/retrace/physics/internal/enginetest"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
)

func TestAFrameAllocatesNothingWhileContactsBeginAndEnd(t *testing.T) {
	for _, workers := range []int{1, 2} {
		w := newTestWorld(t, physics.WorldDef{Gravity: gravity, Workers: workers, Capacity: physics.Capacity{Bodies: 2500, GameBytes: 64}})
		buildCrowd(w)
		game, err := physics.GameOf[walkState](w.World)
		w.check(err)
		body := w.Body(w.crate(-5, 0.5))
		character := w.character(physics.CharacterDef{Position: geom.Pos{X: -6}})
		w.volume(physics.VolumeDef{Bounds: boundsOf(-9, 0, -4, 0.3)})
		for kind := range physics.ParticleKind(32) {
			w.fill(geom.Circle{Radius: 0.25}, physics.ParticleDef{Kind: kind, Position: geom.Pos{X: -5, Y: 1.3 + float64(kind)/2}, Lifetime: 0.9})
		}
		w.SetWind(physics.Wind{Velocity: geom.Vec{X: 1}, Drag: 0.01, Gust: 1, GustHertz: 1})
		shape := w.Shape(nth(body.Shapes(), 0))
		revolute := w.Joint(nth(w.Joints(), 0))
		start := w.snapshot()
		buf := make([]byte, w.MaxSnapshotSize())
		shapes := make([]physics.ShapeID, 0, 999)
		contacts := make([]physics.Contact, 0, 999)
		w.check(w.StartJournal(make([]byte, 8<<20)))
		if enginetest.Allocations(func() { w.snapshot() }) == 0 {
			t.Fatal("an allocation on purpose was not counted")
		}
		ends := 0
		count := enginetest.Allocations(func() {
			for frame := range int32(60) {
				body.ApplyImpulse(geom.Vec{X: -0.1})
				body.SetDamping(float32(frame), 0)
				shape.SetFriction(float32(frame))
				shape.SetGeometry(geom.Circle{Radius: float32(frame+50) / 100})
				revolute.SetLimit(true, 0, float32(frame))
				character.SetVelocity(geom.Vec{X: 3})
				game.Set(walkState{Frames: game.Get().Frames + frame})
				err = cmp.Or(err, w.Step(dt, 4))
				for range w.ContactEnds() {
					ends++
				}
				readEverything(w, buf, shapes, contacts)
				if frame == 40 {
					err = cmp.Or(err, w.Restore(start))
				}
			}
		})
		if count != 0 || ends < 100 || err != nil {
			t.Errorf("%d workers: %d allocations, while %d contacts ended; %v", workers, count, ends, err)
		}
	}
}

func TestTheMemoryLimitKnowsWhatAWorldReserves(t *testing.T) {
	for _, capacity := range []physics.Capacity{
		{Bodies: 20_000}, {Bodies: 100_000, Shapes: 1, Joints: 1}, {Bodies: 1, Shapes: 100_000, Contacts: 1},
		{Bodies: 1, Contacts: 100_000}, {Bodies: 1, Joints: 100_000},
	} {
		var w testWorld
		reserved := enginetest.BytesAllocated(func() { w = newTestWorld(t, physics.WorldDef{Capacity: capacity}) })
		estimate := float64(sim.Memory(sim.Of(w.World).Capacities()))
		near(t, "reserved over estimated", reserved/estimate, 0.9, 0.1)
	}
}

func TestAWorldTakesTheMemoryThatNewWorldsDocSays(t *testing.T) {
	near(t, "the MB of a default world", enginetest.BytesAllocated(func() { onEarth(t) })/1e6, 19, 1)
	small := physics.WorldDef{Capacity: physics.Capacity{Bodies: 64}}
	near(t, "the kB for each of 64 bodies", enginetest.BytesAllocated(func() { newTestWorld(t, small) })/64e3, 19, 2.5)
}

func TestReplaysInARowShareTheirScratchWorld(t *testing.T) {
	const replays = 50
	w := onEarth(t)
	w.pyramid(9)
	recorded := w.tapeOf(func() { w.run(2) })
	allocated := enginetest.BytesAllocated(func() {
		for range replays {
			w.check(w.ReplayJournal(recorded))
		}
	})
	near(t, "the MB for each replay", allocated/replays/1e6, 0, 2)
}
