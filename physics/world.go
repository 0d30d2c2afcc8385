package physics

import (
	"cmp"
	"fmt"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/simd"
)

// Version is the engine's version. Snapshots and tapes are good for all versions
// that share its first two numbers.
const Version = "0.2.0"

// Kernel says which inner loops this program runs: "avx2", "neon" or "plain". All give
// the same bits.
func Kernel() string { return simd.Name() }

// WorldDef describes a new world.
type WorldDef struct {
	Gravity  geom.Vec // m/s²
	Capacity Capacity
	// Workers is how many goroutines share a step, a snapshot or a restore, the caller's included; 0 is 1.
	// No more than GOMAXPROCS are used. Results do not depend on it.
	Workers int
	NoSleep bool // keeps every body awake
	// YDown makes −y the way up for characters, one-way shapes, conveyors, water
	// and the viewer, for games that count y as screens do. It does not flip Gravity.
	YDown     bool
	Particles ParticleSettings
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

// NewWorld returns an empty world. It allocates all of its [Capacity] at once: about 19 MB
// by default, or 19 kB for each of Capacity.Bodies. Count all of that as used, since Go clears
// the memory that it reuses. A server with many worlds should set Capacity.Bodies to what a match
// needs, and restore a snapshot of the start into an old world instead of making a new one.
func NewWorld(def WorldDef) (*World, error) {
	gravity := sim.GravityArgs{Gravity: def.Gravity}
	gravityErr := sim.SetGravity.Layout.Check(schema.BytesOf(&gravity))
	capacity, capacityErr := def.Capacity.resolve()
	fluid := def.Particles.resolve()
	// The whole def is checked before anything is allocated.
	err := fault.Worst(engine.CheckWorkers(def.Workers), gravityErr, fluid.Check(), capacityErr)
	if err != nil {
		return nil, fmt.Errorf("NewWorld: %w", err)
	}
	w := newWorld(spec, capacity, def.Workers)
	w.SetGravity(def.Gravity)
	w.SetNoSleep(def.NoSleep)
	yDownErr := sim.SetYDown.Do(w.sim, sim.YDownArgs{YDown: def.YDown})
	fluidErr := sim.SetFluid.Do(w.sim, fluid)
	return w, cmp.Or(yDownErr, fluidErr)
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

// Validate checks the world as [World.Restore] checks a snapshot. An error is a
// fault in the engine.
func (w *World) Validate() error { return w.sim.Validate() }
