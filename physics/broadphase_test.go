package physics_test

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// The trees keep their boxes relative to an origin, which moves to a crowd of bodies that is far
// away. The other walks have too few bodies for that.

// site picks one of a few places that lie far apart.
func (w walker) site() geom.Pos {
	sites := []geom.Pos{{}, {X: 1e5, Y: -3e4}, {X: -1e9, Y: 1e9}, {X: 3e12}}
	return sites[w.rand.IntN(len(sites))]
}

func (w walker) scatterBodies(count int, site geom.Pos) {
	for range count {
		w.addShape(w.bareBody(physics.BodyDef{Type: physics.Dynamic, Position: site.Add(w.vec(9))}))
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
		def.Capacity.Bodies = 300
		def.Capacity.Shapes = 400
		// From too few contacts for the old pairs and the new together, to plenty.
		def.Capacity.Contacts = bodies * bodies * int(1+seed/2%6) / 200
		used := walker{testWorld: newTestWorld(t, def), seed: seed, rand: rand.New(rand.NewPCG(seed, 0))}
		used.scatterBodies(bodies, used.site())
		for range 20 {
			fresh := walker{testWorld: used.clone(), seed: seed}
			used.scatterBodies(130, used.site())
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

func TestNoPairOfOverlappingShapesIsMissed(t *testing.T) {
	w := newTestWorld(t, physics.WorldDef{NoSleep: true})
	radius := func(i int) float32 { return 0.3 + float32(i%10*i%3) }
	var balls []physics.Body
	for i := range 300 {
		// Every other ball is a sensor, and the rest are in a group that does not collide. So all fly
		// through each other, and the tree has to keep up.
		def := dynamicAt(float64(i*7%40), float64(i*13%31))
		def.Velocity = geom.Vec{X: float32(i*5%17 - 8), Y: float32(i*3%13 - 6)}
		shape := physics.ShapeDef{Sensor: i%2 == 0, Filter: physics.Filter{Group: int32(-(i % 2))}}
		balls = append(balls, w.Body(w.add(def, geom.Circle{Radius: radius(i)}, shape)))
	}
	for step := range 200 {
		sure, possible := 0, 0
		for i := 0; i < len(balls); i += 2 {
			for j := 1; j < len(balls); j += 2 {
				gap := balls[i].Position().Sub(balls[j].Position()).Len() - radius(i) - radius(j)
				if gap < -1e-4 {
					sure++
				}
				if gap < 1e-4 {
					possible++
				}
			}
		}
		w.run(1)
		if w.Counters().Touching < sure || w.Counters().Touching > possible {
			t.Fatalf("step %d: %d pairs touch, want %d to %d", step, w.Counters().Touching, sure, possible)
		}
	}
}

// The tree's origin is scratch, and decides how finely it tells the pairs that are new from those
// that overlapped before. After an overflow, some of the latter have no contact yet.
func TestAnOverflowOfContactsDoesNotDependOnWhereTheWorldHasBeen(t *testing.T) {
	const pairs = 8
	fresh := newTestWorld(t, physics.WorldDef{Capacity: physics.Capacity{Bodies: 128, Contacts: pairs}})
	var crates []physics.Body
	for i := range pairs {
		fresh.crate(float64(10*i), 0)
		crates = append(crates, fresh.Body(fresh.crate(float64(10*i), 1)))
	}
	fresh.run(1)
	// Each crate changes its partner, and the old contacts hold their slots until the step has begun.
	for i, crate := range crates {
		crate.SetPose(geom.Pos{X: float64(10 * ((i + 1) % pairs)), Y: 1}, 0)
		crate.SetVelocity(geom.Vec{X: 20})
	}

	traveled := fresh.clone()
	for i := range 100 {
		traveled.crate(1e9+float64(10*i), 1e9)
	}
	_ = traveled.Step(dt, 4) // it is taken back
	traveled.check(traveled.Restore(fresh.snapshot()))

	for _, w := range []testWorld{fresh, traveled} {
		if err := w.Step(dt, 4); !errors.Is(err, physics.ErrCapacity) {
			t.Fatalf("the step gives %v", err)
		}
	}
	if parts := fresh.HashParts().Diff(traveled.HashParts()); parts != 0 {
		t.Errorf("they differ in %v", parts)
	}
}
