package physics3d

import (
	"fmt"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// WorldDef describes a new world.
type WorldDef struct {
	Gravity  geom3d.Vec // m/s²
	Capacity Capacity
	// Workers is how many goroutines share a step, a snapshot or a restore, the caller's included; 0 is 1.
	// No more than GOMAXPROCS are used. Results do not depend on it.
	Workers int
	NoSleep bool // keeps every body awake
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

		softBody state.SoftBodySettings
		anchor   state.AnchorSettings
	}
}

func newWorld(spec *engine.Spec, capacity state.Capacity, workers int) *World {
	s := sim.New(spec, capacity, workers)
	return &World{handle: engine.HandleOn(&s.Core), sim: s}
}

// NewWorld returns an empty world. It allocates all of its [Capacity] at once: about 34 MB
// by default, or 33 kB for each of Capacity.Bodies. Count all of that as used, since Go clears
// the memory that it reuses. A server with many worlds should set Capacity.Bodies to what a match
// needs, and restore a snapshot of the start into an old world instead of making a new one.
func NewWorld(def WorldDef) (*World, error) {
	gravity := sim.GravityArgs{Gravity: def.Gravity}
	gravityErr := sim.SetGravity.Layout.Check(schema.BytesOf(&gravity))
	capacity, capacityErr := def.Capacity.resolve()
	// The whole def is checked before anything is allocated.
	err := fault.Worst(engine.CheckWorkers(def.Workers), gravityErr, capacityErr)
	if err != nil {
		return nil, fmt.Errorf("NewWorld: %w", err)
	}
	w := newWorld(spec, capacity, def.Workers)
	w.SetGravity(def.Gravity)
	w.SetNoSleep(def.NoSleep)
	return w, nil
}

// Close ends the world's workers. The world still works afterwards, on the
// caller's goroutine alone.
func (w *World) Close() { w.sim.Close() }

// Step advances the world by dt seconds, in a number of substeps. Use the same dt
// every time; 1/60 and 4 suit most games.
//
// If the world runs out of contact slots, the step still completes, without some
// contacts, and returns [physics.ErrCapacity]. So it does if a fragment of voxels finds no room, whose
// cells then stay where they are until there is.
func (w *World) Step(dt float32, substeps int) error { return w.sim.Step(dt, substeps) }

// StepCount returns how many steps have led to the present state.
func (w *World) StepCount() uint64 { return w.sim.World.Row.Step }

// Gravity returns the acceleration of free fall, in m/s².
func (w *World) Gravity() geom3d.Vec { return w.sim.World.Row.Gravity }

// SetGravity sets the acceleration of free fall, in m/s². A change wakes every body.
func (w *World) SetGravity(gravity geom3d.Vec) {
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
