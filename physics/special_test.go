package physics_test

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/enginetest/scratchtest"
)

var specialWalks = flag.Uint64("special-walks", 100, "how many random walks with special numbers to try")

func TestScratchRemembersNothingThatTheStateDoesNot(t *testing.T) {
	scratchtest.Run(t, scratchtest.Subject{
		Start: func(t testing.TB, seed uint64) physics.AnyWorld {
			def := walkDef
			def.Capacity = physics.Capacity{Bodies: 32, Shapes: 64, Contacts: 160, Joints: 16, Chains: 2, Particles: 32, Volumes: 2, GameBytes: 64}
			if seed%3 == 2 {
				def.Capacity.Contacts = 30
			}
			return newWalk(newTestWorld(t, def), seed).World
		},
		Frame: func(t testing.TB, w physics.AnyWorld, random *rand.Rand, calls int) {
			walk := walker{testWorld: testWorld{w.(*physics.World), t}, rand: random}
			walk.makeMoves(calls)
			walk.step()
		},
		Difference: func(used, rebuilt physics.AnyWorld) error {
			return scratchRoles.Difference(sim.Of(used), sim.Of(rebuilt))
		},
		Spoil:     func(w physics.AnyWorld) { spoilScratch(sim.Of(w)) },
		Walks:     *specialWalks,
		Unwalked:  []string{sim.SetFluid.Name},
		AboveZero: []string{sim.SetCharacterHeight.Name},
	})
}
