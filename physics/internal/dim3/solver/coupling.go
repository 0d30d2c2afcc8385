package solver

import "github.com/retrace/retrace/physics/internal/core/bitset"

// Coupling is another solver, which takes its own substeps within these and changes the velocities of some bodies.
type Coupling interface {
	// Bodies returns those that it reads or changes. They are all solved in the shared group.
	Bodies() *bitset.Set
	// BeginSubstep runs before velocities are integrated, Solve after the warm start, and Relax once the bodies have moved.
	BeginSubstep()
	Solve()
	Relax()
}

// noCoupling is the coupling of the small groups, and of a step that has none.
type noCoupling struct{}

func (noCoupling) Bodies() *bitset.Set { return nil }
func (noCoupling) BeginSubstep()       {}
func (noCoupling) Solve()              {}
func (noCoupling) Relax()              {}

func (g *groupSolver) coupling() Coupling {
	if coupling := g.solver.active.Coupling; coupling != nil && g == g.solver.shared {
		return coupling
	}
	return noCoupling{}
}

// sharedBodies returns those that something other than a contact or a joint ties together within a substep.
func (s *Solver) sharedBodies() *bitset.Set {
	if s.active.Coupling == nil {
		return s.active.Wheeled
	}
	s.joined.Clear()
	for _, bodies := range [...]*bitset.Set{s.active.Wheeled, s.active.Coupling.Bodies()} {
		for body := range bodies.All() {
			s.joined.Add(body)
		}
	}
	return &s.joined
}
