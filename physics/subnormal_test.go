//go:build amd64 || arm64

package physics_test

import (
	"testing"

	"github.com/retrace/retrace/physics/internal/enginetest"

	"github.com/retrace/retrace/physics"
)

// subnormalWorld builds a pyramid, whose resting boxes reach subnormal speeds, and bodies that start
// with one.
func subnormalWorld(t *testing.T, base, workers int) *physics.World {
	w := newTestWorld(t, physics.WorldDef{Gravity: gravity, Workers: workers, Capacity: physics.Capacity{Bodies: 4000}})
	w.floor()
	w.pyramid(base)
	for i := range base {
		def := dynamicAt(float64(2*i), 200)
		def.Velocity.X = 1e-40
		w.bareBody(def)
	}
	return w.World
}

func TestAThreadThatFlushesSubnormalsStepsToTheSameBitsOrIsRefused(t *testing.T) {
	enginetest.CheckFlushingThread(t, func(workers int) physics.AnyWorld { return subnormalWorld(t, 8, workers) })
}

func TestWorkersOnThreadsThatFlushSubnormalsStepToTheSameBits(t *testing.T) {
	enginetest.CheckFlushingWorkers(t, func(workers int) physics.AnyWorld { return subnormalWorld(t, 80, workers) })
}
