package physics3d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/dim3/geometry"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// handle keeps games from reaching the core through a world.
type handle = engine.Handle

// spec describes the 3D engine to the code that knows no engine.
var spec = engine.NewSpec(engine.Definition{
	Name:         "3D",
	Magic:        "RTR3",
	Container:    2,
	Version:      snapshot.Version{Format: sim.Format, Revision: sim.Revision},
	Model:        state.Model,
	Calls:        sim.Calls,
	StepCapacity: "Contacts",
	Memory:       sim.Memory,
	ReadAsset:    geometry.Read,
	NewWorld: func(spec *engine.Spec, capacities schema.Capacities, workers int) engine.World {
		return newWorld(spec, schema.CapacitiesAs[state.Capacity](capacities), workers)
	},
})

// Engine returns the engine of a [World]. A program that opens 3D recordings names it in its
// recording.ReadOptions.
func Engine() physics.Engine { return spec }

// Engine returns what the function [Engine] does.
func (w *World) Engine() physics.Engine { return w.sim.Spec }

var _ physics.AnyWorld = (*World)(nil)

// Hash returns a hash of all the world's state, as [physics.World.Hash] does.
func (w *World) Hash() uint64 { return w.sim.Hash().Sum() }

// HashParts returns the parts that [World.Hash] is made of. Hulls, meshes, height fields and voxels count under Bodies.
func (w *World) HashParts() physics.HashParts {
	p := w.sim.Hash()
	return physics.HashParts{
		World: p[physics.PartWorld], Bodies: p[physics.PartBodies], Contacts: p[physics.PartContacts], Joints: p[physics.PartJoints],
		Particles: p[physics.PartParticles], Volumes: p[physics.PartVolumes], Game: p[physics.PartGame],
	}
}

// LastMisuse returns the error of the last call that was refused with [physics.ErrInvalid]
// or [physics.ErrLimit], or nil. [Counters] counts them.
func (w *World) LastMisuse() error {
	_, last := w.sim.Misuses()
	return last
}
