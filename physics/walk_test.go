package physics_test

import (
	"errors"
	"flag"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// A walk is a run of random calls from the whole API. Each frame's calls depend
// only on the seed, the step count and the state, so a walk can be taken up from
// any snapshot, and gives the same bits on every target.

// walkState is the game block of a walk.
type walkState struct {
	Frames int32
	Last   physics.BodyID
	Trail  [3]geom.Vec
	Odd    bool
	Recent physics.List[physics.BodyID, [2]physics.BodyID]
}

var walkDef = physics.WorldDef{
	Gravity:   gravity,
	Particles: physics.ParticleSettings{Radius: 0.12},
	Capacity:  physics.Capacity{Bodies: 90, Shapes: 200, Joints: 30, Chains: 4, Particles: 160, Volumes: 3, GameBytes: 64},
}

// walker makes the calls of a walk in a world.
type walker struct {
	testWorld
	seed uint64
	rand *rand.Rand // seeded afresh for each frame
}

// newWalk builds a bowl for the walk's bodies to pile up in.
func newWalk(w testWorld, seed uint64) walker {
	w.chain(physics.ChainDef{Loop: true, Points: []geom.Vec{
		{X: -7, Y: 1}, {X: -3}, {X: -1, Y: 0.3}, {X: 1, Y: 0.3}, {X: 3}, {X: 7, Y: 1}, {X: 7, Y: 14}, {X: -7, Y: 14},
	}})
	return walker{testWorld: w, seed: seed}
}

func (w walker) between(lo, hi float32) float32 {
	fraction := float32(w.rand.Uint32()>>8) / (1 << 24)
	return lo + float32(fraction*(hi-lo))
}

func (w walker) oneIn(n uint32) bool { return w.rand.Uint32()%n == 0 }

func (w walker) vec(size float32) geom.Vec {
	return geom.Vec{X: w.between(-size, size), Y: w.between(-size, size)}
}

// position returns a point inside the bowl.
func (w walker) position() geom.Pos { return geom.Pos{Y: 6}.Add(w.vec(5)) }

// pick returns one of the ids at random, or the zero id if there is none.
func pick[T comparable](w walker, all iter.Seq[T]) (id T) {
	if ids := slices.Collect(all); len(ids) > 0 {
		id = ids[w.rand.Uint32()%uint32(len(ids))]
	}
	return id
}

// bodyID picks any body but the bowl's.
func (w walker) bodyID() physics.BodyID {
	if id := pick(w, w.Bodies()); id.Index() > 0 {
		return id
	}
	return physics.BodyID{}
}

func (w walker) body() physics.Body   { return w.Body(w.bodyID()) }
func (w walker) joint() physics.Joint { return w.Joint(pick(w, w.Joints())) }

func (w walker) anyShape() physics.Shape      { return w.Shape(pick(w, w.Shapes())) }
func (w walker) character() physics.Character { return w.Character(pick(w, w.Characters())) }
func (w walker) particle() physics.Particle   { return w.Particle(pick(w, w.Particles())) }
func (w walker) volume() physics.Volume       { return w.Volume(pick(w, w.Volumes())) }

// particleDef describes particles that do not last, since bodies that they touch cannot sleep.
func (w walker) particleDef() physics.ParticleDef {
	return physics.ParticleDef{
		Kind: physics.ParticleKind(w.rand.Uint32() & w.rand.Uint32() % 32), Position: w.position(), Velocity: w.vec(9),
		Lifetime: w.between(0.3, 1.5), Filter: physics.Filter{Group: -int32(w.rand.Uint32() % 2)},
	}
}

func (w walker) spring() physics.Spring {
	return physics.Spring{Hertz: max(w.between(-3, 6), 0), DampingRatio: 0.5}
}

func (w walker) shape() geom.Shape {
	size := w.between(0.1, 0.7)
	offset := w.vec(0.3)
	switch w.rand.Uint32() % 8 {
	case 0, 1:
		return geom.Circle{Center: offset, Radius: size}
	case 2:
		return geom.Capsule{A: offset, B: w.vec(1), Radius: float32(size * 0.5)}
	case 3:
		return geom.Segment{A: offset, B: w.vec(2)}
	case 4:
		hull, _ := geom.Hull([]geom.Vec{w.vec(1), w.vec(1), w.vec(1), w.vec(1), w.vec(1), w.vec(1)})
		return hull
	case 5:
		return geom.Box(size, 0.2).At(offset, w.between(0, 3)).Rounded(0.1)
	}
	return geom.Box(size, w.between(0.1, 0.7))
}

func (w walker) addShape(body physics.BodyID) {
	def := physics.ShapeDef{Sensor: w.oneIn(12), UserData: w.rand.Uint64(), Friction: physics.Some(w.between(0, 1))}
	if w.oneIn(4) {
		def.Restitution = w.between(0, 1)
		def.Density = physics.Some(w.between(0, 9))
		def.Filter.Group = -1
	}
	_, _ = w.CreateShape(body, w.shape(), def)
}

// move is one thing that a walk does. It may be refused, as for a stale id.
type move struct {
	method string // that it calls
	weight uint32 // how often it is drawn, against the other moves
	do     func(walker)
}

// makeCalls makes a frame's calls. Busy periods alternate with quiet ones, in which things
// fall asleep.
func (w *walker) makeCalls() {
	w.rand = rand.New(rand.NewPCG(w.seed, w.StepCount()))
	if w.StepCount()%200 < 80 {
		w.makeMoves(5)
	}
}

// makeMoves draws moves by their weights, and makes them.
func (w walker) makeMoves(count int) {
	var total uint32
	for _, m := range moves {
		total += m.weight
	}
	for range count {
		draw := w.rand.Uint32() % total
		for _, m := range moves {
			if draw < m.weight {
				m.do(w)
				break
			}
			draw -= m.weight
		}
	}
}

func (w walker) frame() {
	w.makeCalls()
	w.step()
}

// step takes a step, which now and then has another length. It may run out of contact slots.
func (w walker) step() {
	seconds := float32(dt)
	substeps := 4
	if w.oneIn(40) {
		seconds = w.between(0.001, 0.05)
		substeps = 1 + int(w.rand.Uint32()%6)
	}
	if err := w.Step(seconds, substeps); !errors.Is(err, physics.ErrCapacity) {
		w.check(err)
	}
}

func (w walker) frames(n int) {
	for range n {
		w.frame()
	}
}

var walks = flag.Uint64("walks", 12, "how many random walks to try")

// walkCount is how many walks to try. A short run takes a quarter, but one of each of the three capacities.
func walkCount() uint64 {
	if testing.Short() {
		return max(*walks/4, 3)
	}
	return *walks
}

// startWalk starts a walk. Every third has too few contact slots.
func startWalk(t testing.TB, seed uint64) walker {
	def := walkDef
	if seed%3 == 2 {
		def.Capacity.Contacts = 60
	}
	return newWalk(newTestWorld(t, def), seed)
}
