package physics

import (
	"cmp"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Capacity is the most of each thing that a world holds. It is fixed for the
// world's life, so that nothing is allocated while it runs.
type Capacity struct {
	Bodies     int // default 1024
	Shapes     int // each link of a chain is one; default 2 × Bodies, and at least 64
	Chains     int // default Shapes / 8, and at least 1
	Contacts   int // pairs of shapes within up to 0.2 m of each other; default 6 × Shapes
	Joints     int // default Bodies
	Characters int // default 8
	Particles  int // default Bodies
	Volumes    int // default 16
	GameBytes  int // of the game block, and as many again for [World.SetGameData]; default none
}

// resolve fills in the defaults, and checks the capacities. An [ErrInvalid] wins over an [ErrCapacity].
func (c Capacity) resolve() (state.Capacity, error) {
	var err error
	orDefault := func(name string, given int, fallback int64) int32 {
		switch {
		case given < 0:
			err = fault.New(ErrInvalid, "Capacity.%s %d is below 0", name, given)
		case given > MaxCapacity && err == nil:
			err = fault.New(ErrCapacity, "Capacity.%s %d is above the limit of %d", name, given, MaxCapacity)
		}
		return int32(min(cmp.Or(int64(given), fallback), MaxCapacity))
	}
	var r state.Capacity
	r.Bodies = orDefault("Bodies", c.Bodies, 1024)
	r.Shapes = orDefault("Shapes", c.Shapes, max(2*int64(r.Bodies), 64))
	r.Chains = orDefault("Chains", c.Chains, max(int64(r.Shapes)/8, 1))
	r.Contacts = orDefault("Contacts", c.Contacts, 6*int64(r.Shapes))
	r.Joints = orDefault("Joints", c.Joints, int64(r.Bodies))
	r.Characters = orDefault("Characters", c.Characters, 8)
	r.Particles = orDefault("Particles", c.Particles, int64(r.Bodies))
	r.Volumes = orDefault("Volumes", c.Volumes, 16)
	r.GameBytes = orDefault("GameBytes", c.GameBytes, 0)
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
		Bodies: int(c.Bodies), Shapes: int(c.Shapes), Chains: int(c.Chains), Contacts: int(c.Contacts), Joints: int(c.Joints),
		Characters: int(c.Characters), Particles: int(c.Particles), Volumes: int(c.Volumes), GameBytes: int(c.GameBytes),
	}
}
