package physics_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestSolvingIslandsInGroupsChangesNoBit(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	// Each island is a leaning stack with a ball hinged to its top.
	finalPoses := func(islands, workers int) (poses []geom.Pose) {
		w := newTestWorld(t, physics.WorldDef{Gravity: gravity, Workers: workers, Capacity: physics.Capacity{Bodies: 8000}})
		for i := range islands {
			x := float64(30 * i)
			top := w.add(staticAt(x, -1), geom.Box(12, 1), physics.ShapeDef{})
			for row := range 8 {
				top = w.crate(x+float64(row)/8, float64(row)+0.5)
			}
			ball := w.add(dynamicAt(x+3, 7.5), geom.Circle{Radius: 0.3}, physics.ShapeDef{})
			w.joint(physics.RevoluteDef{A: top, B: ball, AnchorB: geom.Vec{X: -2.125}, Limit: true, Upper: 1})
		}
		w.run(40)
		for id := range w.Bodies() {
			poses = append(poses, w.Body(id).Pose())
		}
		return poses
	}
	alone, together := finalPoses(1, 1), finalPoses(500, 1)
	if !slices.Equal(alone, together[:len(alone)]) {
		t.Errorf("an island alone ends at %v, and among many at %v", alone, together[:len(alone)])
	}
	for _, workers := range []int{2, 3, 8} {
		if !slices.Equal(finalPoses(500, workers), together) {
			t.Errorf("%d workers differ from one", workers)
		}
	}
}

func TestIslandsBesideWaterAreSolvedInGroupsAndChangeNoBit(t *testing.T) {
	// Many stacks make the world worth splitting. They are made last, so the wet bodies keep their slots.
	wetPoses := func(stacks, substeps int) []geom.Pose {
		w := newTestWorld(t, physics.WorldDef{Gravity: gravity, Workers: 2, Capacity: physics.Capacity{Bodies: 5000, Particles: 1000}})
		w.tank(geom.Pos{}, 3)
		w.fill(geom.Box(2.5, 0.6), physics.ParticleDef{Position: geom.Pos{Y: 0.7}})
		if _, err := w.CreateVolume(physics.VolumeDef{Bounds: geom.Bounds{Min: geom.Pos{X: -20}, Max: geom.Pos{X: -10, Y: 3}}}); err != nil {
			t.Fatal(err)
		}
		wet := []physics.BodyID{w.crate(-1, 2), w.crate(1, 3), w.crate(-15, 3.2)}
		for i := range stacks {
			x := float64(20 + 3*i)
			w.add(staticAt(x, -1), geom.Box(1, 1), physics.ShapeDef{})
			for row := range 8 {
				w.crate(x+float64(row)/8, float64(row)+0.5)
			}
		}
		var poses []geom.Pose
		for range 50 {
			if err := w.Step(1.0/60, substeps); err != nil {
				t.Fatal(err)
			}
			for _, id := range wet {
				poses = append(poses, w.Body(id).Pose())
			}
		}
		return poses
	}
	for _, substeps := range []int{4, 6} {
		if !slices.Equal(wetPoses(0, substeps), wetPoses(450, substeps)) {
			t.Errorf("with %d substeps, the wet bodies move differently beside many islands", substeps)
		}
	}
}

func TestWaterIsTheSameWithAnyNumberOfWorkers(t *testing.T) {
	hashes := map[uint64]bool{}
	for _, workers := range []int{1, 2, 3} {
		w := newTestWorld(t, physics.WorldDef{Gravity: gravity, Workers: workers, Capacity: physics.Capacity{Bodies: 16, Particles: 3000}})
		w.tank(geom.Pos{}, 5)
		for i, kind := range []physics.ParticleKind{physics.WaterParticle, physics.ElasticParticle, physics.PowderParticle | physics.TensileParticle} {
			w.fill(geom.Box(1.2, 1.5), physics.ParticleDef{Kind: kind, Position: geom.Pos{X: float64(3*i - 3), Y: 1.5}})
			w.crate(float64(3*i-3), 3.6)
		}
		w.run(60)
		hashes[w.Hash()] = true
	}
	if len(hashes) != 1 {
		t.Errorf("the hashes are %v", hashes)
	}
}

func TestCloseEndsTheWorkersAndLeavesTheWorldUsable(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	workers := func() int {
		stacks := make([]byte, 1<<20)
		return strings.Count(string(stacks[:runtime.Stack(stacks, true)]), "workers.(*Pool).serve(")
	}
	w := newTestWorld(t, physics.WorldDef{Gravity: gravity, Workers: 4, Capacity: physics.Capacity{Bodies: 2500}})
	buildCrowd(w)
	for workers() != 3 && w.StepCount() < 100 {
		w.run(1)
	}
	running := workers()
	w.Close()
	w.run(1)
	if running != 3 || workers() != 0 {
		t.Errorf("%d workers ran beside the caller, and %d still do", running, workers())
	}
}
