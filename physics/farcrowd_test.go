package physics_test

import (
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// The trees' origin follows a crowd that is far away, and the other walks have too few bodies for that.

// site picks one of a few places that lie far apart.
func (w walker) site() geom.Pos {
	sites := []geom.Pos{{}, {X: 1e5, Y: -3e4}, {X: -1e9, Y: 1e9}, {X: 3e12}}
	return sites[w.rand.IntN(len(sites))]
}

func (w walker) addCrowd(count int, site geom.Pos) {
	for range count {
		w.addShape(w.add(physics.BodyDef{Type: physics.Dynamic, Position: site.Add(w.vec(9))}, nil, physics.ShapeDef{}))
	}
}

// migratingFrame at times scatters nearly all bodies over a site, and then makes some calls and a step.
// All that depends only on the seed and the state.
func (w walker) migratingFrame() {
	w.rand = rand.New(rand.NewPCG(w.seed, w.StepCount()))
	if site := w.site(); w.oneIn(2) {
		for id := range w.Bodies() {
			if !w.oneIn(10) {
				w.Body(id).SetPose(site.Add(w.vec(9)), w.between(-3, 3))
				w.Body(id).SetVelocity(w.vec(20))
			}
		}
	}
	w.makeMoves(2)
	w.step()
}

func TestAWorldThatHasHeldAFarCrowdStepsAsAFreshCopyDoes(t *testing.T) {
	for seed := range uint64(48) {
		bodies := []int{40, 100}[seed%2] // too few for the origin to follow, and enough
		def := walkDef
		def.Capacity.Bodies, def.Capacity.Shapes = 300, 400
		// From too few contacts for the old pairs and the new together, to plenty.
		def.Capacity.Contacts = bodies * bodies * int(1+seed/2%6) / 200
		used := walker{lab: newLab(t, def), seed: seed, rand: rand.New(rand.NewPCG(seed, 0))}
		used.addCrowd(bodies, used.site())
		for range 20 {
			fresh := walker{lab: used.clone(), seed: seed}
			used.addCrowd(130, used.site())
			used.step()
			used.check(used.Restore(fresh.snapshot()))
			used.migratingFrame()
			fresh.migratingFrame()
			if parts := used.HashParts().Diff(fresh.HashParts()); parts != 0 {
				t.Fatalf("walk %d, step %d: they differ in %v", seed, used.StepCount(), parts)
			}
		}
	}
}
