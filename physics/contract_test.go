package physics_test

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/enginetest"
)

func TestTheContract(t *testing.T) { enginetest.Run(t, subject()) }

func subject() enginetest.Subject {
	return enginetest.Subject{
		Samples: []func(testing.TB) physics.AnyWorld{
			func(t testing.TB) physics.AnyWorld { return sampleWorld(t).World },
			everyKindOfObject,
		},
		Crowd: func(t testing.TB, workers int) physics.AnyWorld {
			w := newTestWorld(t, physics.WorldDef{Gravity: gravity, Workers: workers, Capacity: physics.Capacity{Bodies: 2500}})
			buildCrowd(w)
			return w.World
		},
		Walk: func(t testing.TB, seed uint64) physics.AnyWorld { return startWalk(t, seed).World },
		Calls: func(t testing.TB, w physics.AnyWorld, seed uint64) {
			walk := walker{testWorld: testWorld{w.(*physics.World), t}, seed: seed}
			walk.makeCalls()
		},
		Walks:    walkCount(),
		Unwalked: []string{sim.SetYDown.Name, sim.SetFluid.Name},
		Nudge:    func(w physics.AnyWorld) { w.(*physics.World).SetGravity(geom.Vec{X: 9}) },
		Read: func(w physics.AnyWorld) int {
			return readEverything(testWorld{World: w.(*physics.World)}, make([]byte, w.SnapshotSize()), nil, nil)
		},
	}
}

// everyKindOfObject has each kind of joint, and tables long enough for the vector check of
// ranges, which takes eight rows at once.
func everyKindOfObject(t testing.TB) physics.AnyWorld {
	w := newAPIWorld(t)
	w.pyramid(4)
	w.run(1)
	return w.World
}
