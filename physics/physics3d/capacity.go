package physics3d

import (
	"cmp"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Capacity is the most of each thing that a world holds. It is fixed for the
// world's life, so that nothing is allocated while it runs.
type Capacity struct {
	Bodies     int // default 1024
	Shapes     int // default 2 × Bodies, and at least 64
	Contacts   int // pairs of shapes that are near each other, and one more for each further direction in which one touches a mesh; default 6 × Shapes
	Joints     int // default Bodies
	Volumes    int // default 16
	Vehicles   int // each with up to 8 wheels; default Bodies / 64, and at least 4
	Characters int // default 8
	Geometries int // different hulls, meshes, height fields and soft meshes in use; default Shapes
	Chunks     int // of 16³ voxels that have a solid cell, in all grids and fragments, and also the most grids; default none
	GameBytes  int // of the game block, and as many again for [World.SetGameData]; default none

	Particles  int // of all soft bodies together, at about 1.2 kB each; default none
	SoftBodies int // up to 65,536; default 32 if there are particles
	Anchors    int // default 256 if there are particles
}

// resolve fills in the defaults, and checks the capacities. A [physics.ErrInvalid] wins over a [physics.ErrCapacity].
func (c Capacity) resolve() (state.Capacity, error) {
	var err error
	orDefault := func(name string, given int, fallback int64) int32 {
		switch {
		case given < 0:
			err = fault.New(fault.ErrInvalid, "Capacity.%s %d is below 0", name, given)
		case given > physics.MaxCapacity && err == nil:
			err = fault.New(fault.ErrCapacity, "Capacity.%s %d is above the limit of %d", name, given, physics.MaxCapacity)
		}
		return int32(min(cmp.Or(int64(given), fallback), physics.MaxCapacity))
	}
	var r state.Capacity
	r.Bodies = orDefault("Bodies", c.Bodies, 1024)
	r.Shapes = orDefault("Shapes", c.Shapes, max(2*int64(r.Bodies), 64))
	r.Contacts = orDefault("Contacts", c.Contacts, 6*int64(r.Shapes))
	r.Joints = orDefault("Joints", c.Joints, int64(r.Bodies))
	r.Volumes = orDefault("Volumes", c.Volumes, 16)
	r.Vehicles = orDefault("Vehicles", c.Vehicles, max(int64(r.Bodies)/64, 4))
	r.Characters = orDefault("Characters", c.Characters, 8)
	r.Geometries = orDefault("Geometries", c.Geometries, int64(r.Shapes))
	r.Chunks = orDefault("Chunks", c.Chunks, 0)
	r.GameBytes = orDefault("GameBytes", c.GameBytes, 0)
	r.Particles = orDefault("Particles", c.Particles, 0)
	r.SoftBodies = orDefault("SoftBodies", c.SoftBodies, 32*int64(min(r.Particles, 1)))
	r.Anchors = orDefault("Anchors", c.Anchors, 256*int64(min(r.Particles, 1)))
	if r.SoftBodies > state.MaxSoftBodies && err == nil {
		err = fault.New(fault.ErrCapacity, "Capacity.SoftBodies %d is above the limit of %d", r.SoftBodies, state.MaxSoftBodies)
	}
	r.GameNames = gameblock.NamesCapacity(r.GameBytes)
	if err != nil {
		return r, err
	}
	return r, spec.CheckCapacities(schema.CapacitiesOf(r))
}

// Capacity returns the world's capacities, with the defaults filled in.
func (w *World) Capacity() Capacity {
	c := &w.sim.Capacity
	return Capacity{
		Bodies: int(c.Bodies), Shapes: int(c.Shapes), Contacts: int(c.Contacts), Joints: int(c.Joints),
		Volumes:    int(c.Volumes),
		Characters: int(c.Characters),
		Geometries: int(c.Geometries), GameBytes: int(c.GameBytes),
		Vehicles:  int(c.Vehicles),
		Chunks:    int(c.Chunks),
		Particles: int(c.Particles), SoftBodies: int(c.SoftBodies), Anchors: int(c.Anchors),
	}
}
