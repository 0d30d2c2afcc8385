//go:build amd64 || arm64

package physics3d_test

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/enginetest"
	"github.com/retrace/retrace/physics/physics3d"
)

// subnormalWorld builds crates that slide and spin on a floor at subnormal speeds, and balls that fall with them.
func subnormalWorld(t *testing.T, count, workers int) *physics3d.World {
	w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Workers: workers, Capacity: physics3d.Capacity{Bodies: 2*count + 1}})
	w.add(physics3d.BodyDef{}, geom3d.Plane{}, slippery)
	for i := range count {
		def := dynamicAt(float64(2*i), 0.5, 0)
		def.Velocity.X = 1e-40
		def.Spin.Y = 1e-40
		w.add(def, unitCube, slippery)
		def.Position.Y = 200
		w.add(def, geom3d.Sphere{Radius: 0.5}, slippery)
	}
	return w.World
}

func TestAThreadThatFlushesSubnormalsStepsToTheSameBitsOrIsRefused(t *testing.T) {
	enginetest.CheckFlushingThread(t, func(workers int) physics.AnyWorld { return subnormalWorld(t, 8, workers) })
}

func TestWorkersOnThreadsThatFlushSubnormalsStepToTheSameBits(t *testing.T) {
	enginetest.CheckFlushingWorkers(t, func(workers int) physics.AnyWorld { return subnormalWorld(t, 1200, workers) })
}
