// Package bridge lets the packages beside physics reach the simulation inside a
// physics.World, which its users cannot.
package bridge

import "github.com/retrace/retrace/physics/internal/dim2/sim"

// Handle is embedded in physics.World, and in what follows one.
type Handle struct{ sim *sim.Sim }

// To returns a handle on a simulation.
func To(s *sim.Sim) Handle { return Handle{s} }

func (h Handle) open() *sim.Sim { return h.sim }

// Sim returns the simulation inside a world.
func Sim(world interface{ open() *sim.Sim }) *sim.Sim { return world.open() }
