package fluid

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tree"
)

const (
	testRadius  = 0.05
	testSubstep = 1.0 / 240
)

// beginStep returns a solver that has begun a step with some particles, in a world without shapes or
// gravity. Every seventh slot is dead.
func beginStep(t *testing.T, particles []state.ParticleSettings) *Solver {
	t.Helper()
	slots := 2 * len(particles)
	s := state.New(state.Capacity{Particles: int32(slots)})
	s.Fluid.Row = state.Fluid{Radius: testRadius, Density: 1, Pressure: 1, Damping: 1, Viscosity: 1, Tension: 1, Powder: 1}
	for _, settings := range particles {
		if s.Particles.Len()%7 == 3 {
			s.Particles.Rows = append(s.Particles.Rows, state.Particle{})
		}
		s.Particles.Rows = append(s.Particles.Rows, state.Particle{Slot: pool.Slot{Generation: 1}, ParticleSettings: settings})
	}

	workerPool := workers.New(1)
	t.Cleanup(workerPool.Close)
	awake := bitset.New(0)
	empty := tree.New(0, 0)
	f := New(slots, 0, workerPool, Colliders{Env: new(lanes.Env), Awake: &awake, Trees: [3]*tree.Tree{empty, empty, empty}})
	f.Begin(s, testSubstep, intervalSubsteps, nil)
	return f
}

// cloud returns particles that are scattered over a rectangle, with speeds of up to 3 m/s along each axis.
func cloud(count int, center geom.Pos, width, height float32, kind state.ParticleKind) []state.ParticleSettings {
	random := rand.New(rand.NewPCG(uint64(count), 0))
	within := func(size float32) float32 { return size * (random.Float32() - 0.5) }
	particles := make([]state.ParticleSettings, count)
	for i := range particles {
		particles[i] = state.ParticleSettings{
			Position: center.Add(geom.Vec{X: within(width), Y: within(height)}),
			Velocity: geom.Vec{X: within(6), Y: within(6)},
			Kind:     kind,
		}
	}
	return particles
}

// neighborLists returns, by place, the places in each particle's windows.
func neighborLists(f *Solver) [][]int {
	lists := make([][]int, len(f.slots))
	var windows []lanes.Window
	for place := range lists {
		if place%blockSize == 0 {
			windows = f.windowsOf(place / blockSize)
		}
		for last := false; !last; windows = windows[1:] {
			first, end := windows[0].Bounds()
			for other := first; other < end; other++ {
				lists[place] = append(lists[place], other)
			}
			last = windows[0]&lanes.LastWindow != 0
		}
	}
	return lists
}

var clouds = map[string][]state.ParticleSettings{
	"one particle":       cloud(1, geom.Pos{}, 1, 1, 0),
	"around the origin":  cloud(600, geom.Pos{}, 2.5, 2.5, 0),
	"with tension":       cloud(400, geom.Pos{X: 3, Y: -3}, 3, 3, state.Tensile),
	"a spray":            cloud(500, geom.Pos{}, 12, 12, 0),
	"a long puddle":      cloud(800, geom.Pos{}, 400, 0.3, 0),
	"a tall jet":         cloud(500, geom.Pos{}, 0.2, 30, 0),
	"far from the start": cloud(500, geom.Pos{X: -1e9, Y: 1e9}, 2.5, 2.5, 0),
	"in pools far apart": slices.Concat(
		cloud(150, geom.Pos{X: 9e11}, 1, 1, 0), cloud(151, geom.Pos{X: -9e11}, 1, 1, 0), cloud(152, geom.Pos{Y: 7e10}, 1, 1, 0)),
}

func TestTheWindowsHoldEveryNeighborOfALoopOverAllPairs(t *testing.T) {
	for name, particles := range clouds {
		f := beginStep(t, particles)
		radius := float32(testRadius * spacingPerRadius * searchRadius)
		if particles[0].Kind == state.Tensile {
			radius = testRadius * spacingPerRadius * tensionRadius
		}
		midway := func(place int) geom.Pos {
			p := f.particle(place)
			return p.Position.Add(p.Velocity.Scale(testSubstep * intervalSubsteps / 2))
		}

		lists := neighborLists(f)
		if len(lists) != len(particles) {
			t.Fatalf("%s: %d of %d particles have a place", name, len(lists), len(particles))
		}
		for place, list := range lists {
			visits := make([]int, len(lists))
			for _, other := range list {
				visits[other]++
			}
			for other, count := range visits {
				distance := midway(place).Sub(midway(other)).Len()
				// A neighbor may be in the far corner of the next row, and the row through the origin is double.
				missed := count == 0 && distance < 0.999*radius
				if missed || count > 1 || count == 1 && distance > 3.5*radius {
					t.Fatalf("%s: places %d and %d are %v search radii apart, and meet %d times", name, place, other, distance/radius, count)
				}
				// Otherwise their forces would not be equal and opposite.
				if count == 1 && !slices.Contains(lists[other], place) {
					t.Fatalf("%s: place %d meets %d, but is not met by it", name, place, other)
				}
			}
		}
	}
}

func TestTheWeightsAreThoseOfALoopOverAllPairs(t *testing.T) {
	for name, particles := range clouds {
		still := slices.Clone(particles)
		for i := range still {
			still[i].Velocity = geom.Vec{}
		}
		f := beginStep(t, still)
		f.runOnBlocks(f.tasks.findPressures)
		for place := range f.slots {
			want := 0.0
			for _, other := range still {
				distance := float64(other.Position.Sub(f.particle(place).Position).Len())
				q := max(0, 1-distance/(testRadius*spacingPerRadius*smoothingRadius))
				want += q * q
			}
			if got := float64(f.arrays.Weight[place]); math.Abs(got-want) > 1e-2 {
				t.Fatalf("%s: place %d has the weight %v, not %v", name, place, got, want)
			}
		}
	}
}

func TestParticlesKeepTheirMomentumAmongThemselves(t *testing.T) {
	for _, kind := range []state.ParticleKind{0, state.Viscous | state.Tensile, state.Powder} {
		// The cloud keeps off the double row at y = 0, where with tension it would be a crush.
		f := beginStep(t, cloud(600, geom.Pos{Y: 5}, 2.5, 2.5, kind))
		before := slices.Clone(f.state.Particles.Rows)
		for range intervalSubsteps {
			f.Substep()
		}
		f.End(nil)
		var net geom.Vec
		var gross float32
		for slot, p := range f.state.Particles.Rows {
			change := p.Velocity.Sub(before[slot].Velocity)
			net = net.Add(change)
			gross += change.Len()
		}
		if gross < 100 || net.Len() > 1e-5*gross {
			t.Errorf("kind %d: velocities change by %v in all, and their sum by %v", kind, gross, net)
		}
	}
}

func TestInACrushAParticleMeetsItselfAndABoundedNumberOfOthers(t *testing.T) {
	f := beginStep(t, cloud(1000, geom.Pos{X: 1, Y: 1}, 0.3, 0.3, 0))
	for place, list := range neighborLists(f) {
		if len(list) > 3*maxRun || !slices.Contains(list, place) {
			t.Fatalf("place %d meets %v", place, list)
		}
	}
}

func TestAParticlePastTheSortsRangeMeetsOnlyItself(t *testing.T) {
	f := beginStep(t, slices.Concat(cloud(70, geom.Pos{X: 2 * maxCoordinate}, 1, 1, 0), cloud(100, geom.Pos{}, 1, 1, 0)))
	lists := neighborLists(f)
	if len(lists) != 170 {
		t.Fatalf("%d particles have a place", len(lists))
	}
	for place, list := range lists {
		if f.particle(place).Position.X > maxCoordinate && !slices.Equal(list, []int{place}) {
			t.Fatalf("place %d meets %v", place, list)
		}
	}
}
