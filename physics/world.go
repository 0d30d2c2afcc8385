package physics

import (
	"cmp"
	"fmt"
	"time"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/simd"
)

// Version is the engine's version. Snapshots and tapes are good for all versions
// that share its first two numbers.
const Version = "0.2.0"

// Kernel says which inner loops this program runs: "avx2" or "plain". Both give
// the same bits.
func Kernel() string { return simd.Name() }

// WorldDef describes a new world.
type WorldDef struct {
	Gravity  geom.Vec // m/s²
	Capacity Capacity
	// Workers is how many goroutines share a step, the caller's included; 0 is 1.
	// No more than GOMAXPROCS are used. Results do not depend on it.
	Workers int
	NoSleep bool // keeps every body awake
	// YDown makes −y the way up for characters, one-way shapes, conveyors, water
	// and the viewer, for games that count y as screens do. Gravity is as it is given.
	YDown     bool
	Particles ParticleSettings
}

// Capacity is the most of each thing that a world holds. It is fixed for the
// world's life, so that nothing is allocated while it runs.
type Capacity struct {
	Bodies     int // default 1024
	Shapes     int // each link of a chain is one; default 2 × Bodies, and at least 64
	Chains     int // default Shapes / 8, and at least 1
	Contacts   int // pairs of shapes within about 0.2 m of each other; default 6 × Shapes
	Joints     int // default Bodies
	Characters int // default 8
	Particles  int // default Bodies
	Volumes    int // default 16
	GameBytes  int // of the game block, and as many again of its data; default none
}

func (c Capacity) resolve() (state.Capacity, error) {
	var err error
	pick := func(name string, given int, fallback int64) int32 {
		switch {
		case given < 0:
			err = fault.New(ErrInvalid, "Capacity.%s %d is below 0", name, given)
		case given > MaxCapacity && err == nil:
			err = fault.New(ErrCapacity, "Capacity.%s %d is above the limit of %d", name, given, MaxCapacity)
		}
		return int32(min(cmp.Or(int64(given), fallback), MaxCapacity))
	}
	var r state.Capacity
	r.Bodies = pick("Bodies", c.Bodies, 1024)
	r.Shapes = pick("Shapes", c.Shapes, max(2*int64(r.Bodies), 64))
	r.Chains = pick("Chains", c.Chains, max(int64(r.Shapes)/8, 1))
	r.Contacts = pick("Contacts", c.Contacts, 6*int64(r.Shapes))
	r.Joints = pick("Joints", c.Joints, int64(r.Bodies))
	r.Characters = pick("Characters", c.Characters, 8)
	r.Particles = pick("Particles", c.Particles, int64(r.Bodies))
	r.Volumes = pick("Volumes", c.Volumes, 16)
	r.GameBytes = pick("GameBytes", c.GameBytes, 0)
	r.GameNames = gameblock.NamesCapacity(r.GameBytes)
	if err != nil {
		return r, err
	}
	return r, spec.CheckCapacities(schema.CapacitiesOf(r))
}

// World is a simulation. Make one with [NewWorld].
type World struct {
	handle
	sim *sim.Sim
	// draft is where a setter changes a copy of some settings, without allocating.
	draft struct {
		body  state.BodySettings
		shape sim.ShapeArgs
		joint state.JointSettings
	}
}

func newWorld(spec *engine.Spec, capacity state.Capacity, workers int) *World {
	s := sim.New(spec, capacity, workers)
	return &World{handle: engine.HandleOn(&s.Core), sim: s}
}

// NewWorld returns an empty world. It allocates all of its [Capacity] at once: about 17 MB
// by default, or 17 kB for each of Capacity.Bodies. Count all of that as used, since Go clears
// the memory that it reuses. A server with many worlds should set Capacity.Bodies to what a match
// needs, and restore a snapshot of the start into an old world instead of making a new one.
func NewWorld(def WorldDef) (*World, error) {
	gravity := sim.GravityArgs{Gravity: def.Gravity}
	capacity, err := def.Capacity.resolve()
	fluid := def.Particles.resolve()
	err = fault.Worst(engine.CheckWorkers(def.Workers), sim.SetGravity.Layout.Check(schema.BytesOf(&gravity)), fluid.Check(), err)
	if err != nil {
		return nil, fmt.Errorf("NewWorld: %w", err)
	}
	w := newWorld(spec, capacity, def.Workers)
	w.SetGravity(def.Gravity)
	w.SetNoSleep(def.NoSleep)
	return w, cmp.Or(sim.SetYDown.Do(w.sim, sim.YDownArgs{YDown: def.YDown}), sim.SetFluid.Do(w.sim, fluid))
}

// Close ends the world's workers. The world still works afterwards, on the
// caller's goroutine alone.
func (w *World) Close() { w.sim.Close() }

// Step advances the world by dt seconds, in a number of substeps. Use the same dt
// every time; 1/60 and 4 suit most games.
//
// If the world runs out of contact slots, the step still completes, without some
// contacts, and returns [ErrCapacity].
func (w *World) Step(dt float32, substeps int) error { return w.sim.Step(dt, substeps) }

// StepCount returns how many steps have led to the present state.
func (w *World) StepCount() uint64 { return w.sim.World.Row.Step }

// Up returns the direction that is up: +y, or −y in a world made with YDown.
func (w *World) Up() geom.Vec { return w.sim.World.Row.Up() }

// Gravity returns the acceleration of free fall, in m/s².
func (w *World) Gravity() geom.Vec { return w.sim.World.Row.Gravity }

// SetGravity sets the acceleration of free fall, in m/s². A change wakes every body.
func (w *World) SetGravity(gravity geom.Vec) {
	_ = sim.SetGravity.Do(w.sim, sim.GravityArgs{Gravity: gravity})
}

// NoSleep reports whether every body is kept awake.
func (w *World) NoSleep() bool { return w.sim.World.Row.NoSleep }

// SetNoSleep says whether every body is kept awake. A change wakes every body.
func (w *World) SetNoSleep(noSleep bool) {
	_ = sim.SetNoSleep.Do(w.sim, sim.NoSleepArgs{NoSleep: noSleep})
}

// Capacity returns the world's capacities, with the defaults filled in.
func (w *World) Capacity() Capacity {
	c := &w.sim.Capacity
	return Capacity{
		Bodies: int(c.Bodies), Shapes: int(c.Shapes), Chains: int(c.Chains), Contacts: int(c.Contacts), Joints: int(c.Joints),
		Characters: int(c.Characters), Particles: int(c.Particles), Volumes: int(c.Volumes), GameBytes: int(c.GameBytes),
	}
}

// Counters is how much a world holds.
type Counters struct {
	Bodies, AwakeBodies, Shapes, Chains, Joints, Characters, Particles, Volumes int

	Contacts int // slots in use
	Touching int // contacts whose shapes touch
	Misuses  int // calls refused with ErrInvalid or ErrLimit; a restore leaves it alone
}

// Counters returns how much the world holds.
func (w *World) Counters() Counters {
	s := w.sim
	counts := s.Counts()
	misuses, _ := s.Misuses()
	return Counters{
		Bodies: pool.Count(s.Bodies, &s.FreeBodies.Row), Shapes: pool.Count(s.Shapes, &s.FreeShapes.Row),
		Chains: pool.Count(s.Chains, &s.FreeChains.Row), Joints: pool.Count(s.Joints, &s.FreeJoints.Row),
		Characters: pool.Count(s.Characters, &s.FreeCharacters.Row),
		Particles:  pool.Count(s.Particles, &s.FreeParticles.Row), Volumes: pool.Count(s.Volumes, &s.FreeVolumes.Row),
		AwakeBodies: counts.Awake, Contacts: counts.Contacts, Touching: counts.Touching, Misuses: misuses,
	}
}

// Timings is how long the stages of a step took. It is not state.
type Timings struct {
	Pairs     time.Duration // finding shapes that have come near each other
	Collide   time.Duration // updating contacts
	Solve     time.Duration
	Move      time.Duration // moving bodies and their boxes, and sweeping fast ones
	Particles time.Duration
	Sleep     time.Duration
}

// Timings returns how long the stages of the last step took.
func (w *World) Timings() Timings { return Timings(w.sim.Timings) }

// Validate checks the world as [World.Restore] checks a snapshot. An error is a
// fault in the engine.
func (w *World) Validate() error { return w.sim.Validate() }
