// Package solver moves the awake bodies through one step under their contacts and joints.
//
// The method is the soft step (Erin Catto, "Solver2D", 2024): sequential impulses on soft
// constraints, with several substeps in place of several iterations (Macklin et al., "Small Steps
// in Physics Simulation", 2019). Each substep does this:
//
//  1. Integrate velocities.
//  2. Warm start: apply the impulses that the last substep ended with.
//  3. Solve: one pass over the constraints, with a bias that removes their position errors.
//  4. Integrate positions.
//  5. Relax: one pass without the bias, which takes back the speed that the bias added.
//
// Restitution follows the last substep.
//
// This package decides what runs when, and on which worker. The arithmetic is in package kernel.
// Of the state it writes only to contacts and joints. It leaves the bodies' new
// velocities and delta positions in the [lanes.Env] for its caller.
package solver

import (
	"sync/atomic"

	"github.com/retrace/retrace/physics/internal/dim2/kernel"

	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// ActiveSet is what a step has to solve.
type ActiveSet struct {
	Bodies, Contacts, Joints *bitset.Set
	ContactColors            []uint8 // by contact
	Passes                   OptionalPasses
	// Changed says which sets differ from the last step's.
	Changed Changes
	Water   Water
}

// Water is what acts on bodies in each substep, once they have been warm started. So what holds up a tank
// already pushes back on its water. Each field may be nil.
type Water struct {
	Drag      kernel.Func // runs on the batches of bodies, and treats each body by itself
	Particles func()      // runs once, after the drag
	// Reached is the bodies whose motion Particles reads or changes. Nil stands for all.
	Reached *bitset.Set
}

// OptionalPasses says which of the passes that most worlds do without are needed.
type OptionalPasses struct{ Restitution, Rolling, AxisLocks bool }

// Changes has a flag for each set of an [ActiveSet].
type Changes struct{ Bodies, Contacts, Joints bool }

// Solver holds the solver's scratch for one world.
type Solver struct {
	env     *lanes.Env
	workers *workers.Pool
	plan    plan

	// These describe the running step.
	substeps int
	passes   OptionalPasses
	water    Water

	impacts     []Impact
	impactCount atomic.Int64

	shared *groupSolver      // solves the shared group, on all the workers
	idle   chan *groupSolver // one for each worker, for the small groups
	// smallGroupsTask is bound once, because binding a method allocates.
	smallGroupsTask workers.Task
}

// New returns a solver that works in env.
func New(env *lanes.Env, pool *workers.Pool, capacity state.Capacity) *Solver {
	contacts, joints := int(capacity.Contacts), int(capacity.Joints)
	s := &Solver{
		env:     env,
		workers: pool,
		plan:    newPlan(env, capacity),
		impacts: make([]Impact, contacts),
		idle:    make(chan *groupSolver, pool.Size()),
	}
	s.shared = newGroupSolver(s, pool, contacts, joints)
	mayHaveSmallGroups := cap(s.plan.groups) > 1
	if mayHaveSmallGroups {
		for range pool.Size() {
			s.idle <- newGroupSolver(s, workers.New(1), min(contacts, maxGroupSize), min(joints, maxGroupSize))
		}
	}
	s.smallGroupsTask = s.solveSmallGroups
	return s
}

// Solve runs the substeps. It refills env.BodyBatches with the awake bodies, in no fixed order.
func (s *Solver) Solve(active *ActiveSet, substeps int) {
	s.plan.update(active)
	s.substeps = substeps
	s.passes = active.Passes
	s.water = active.Water
	s.impactCount.Store(0)
	s.shared.solve(&s.plan.groups[sharedGroup])
	s.workers.Run(len(s.plan.smallGroups()), 1, s.smallGroupsTask)
}

func (s *Solver) solveSmallGroups(lo, hi int) {
	solver := <-s.idle
	groups := s.plan.smallGroups()
	for i := lo; i < hi; i++ {
		solver.solve(&groups[i])
	}
	s.idle <- solver
}

// Joints returns the joints that the last step solved.
func (s *Solver) Joints() []lanes.Indices { return s.plan.joints }
