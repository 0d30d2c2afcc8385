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
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim2/joint"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// ActiveSet is what a step has to solve.
type ActiveSet struct {
	Bodies, Contacts, Joints *bitset.Set
	ContactColors            []uint8 // by contact
	Passes                   OptionalPasses
	// Changed says which sets differ from the last step's.
	Changed constraint.Changes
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

// Solver holds the solver's scratch for one world.
type Solver struct {
	env     *lanes.Env
	workers *workers.Pool
	plan    constraint.Plan

	// These describe the running step.
	active   ActiveSet
	substeps int

	impacts constraint.ImpactList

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
		plan:    constraint.NewPlan(int(capacity.Bodies), contacts, joints, int(joint.NoRows)),
		impacts: constraint.NewImpactList(contacts),
		idle:    make(chan *groupSolver, pool.Size()),
	}
	env.BodyBatches = make([]lanes.BodyBatch, 0, cap(s.plan.Bodies))
	s.shared = newGroupSolver(s, pool, contacts, joints)
	if s.plan.MaySplit() {
		for range pool.Size() {
			s.idle <- newGroupSolver(s, workers.New(1), min(contacts, constraint.MaxGroupSize), min(joints, constraint.MaxGroupSize))
		}
	}
	s.smallGroupsTask = s.solveSmallGroups
	return s
}

// Solve runs the substeps. It refills env.BodyBatches with the awake bodies, in no fixed order.
func (s *Solver) Solve(active *ActiveSet, substeps int) {
	s.active = *active
	s.substeps = substeps
	s.plan.Update(&constraint.Active{
		Bodies:    active.Bodies,
		Contacts:  active.Contacts.Len(),
		Joints:    active.Joints.Len(),
		Changed:   active.Changed,
		Shared:    active.Water.Reached,
		AllShared: active.Water.Particles != nil && active.Water.Reached == nil,
	}, s)
	s.env.BodyBatches = s.env.BodyBatches[:len(s.plan.Bodies)]
	s.impacts.Reset()
	s.shared.solve(&s.plan.Groups[constraint.SharedGroup])
	s.workers.Run(len(s.plan.SmallGroups()), 1, s.smallGroupsTask)
}

func (s *Solver) solveSmallGroups(lo, hi int) {
	solver := <-s.idle
	groups := s.plan.SmallGroups()
	for i := lo; i < hi; i++ {
		solver.solve(&groups[i])
	}
	s.idle <- solver
}

// Joints returns the joints that the last step solved.
func (s *Solver) Joints() []lanes.Indices { return s.plan.Joints }

// ListContacts implements [constraint.Lister].
func (s *Solver) ListContacts(list []constraint.Entry, withBodies bool) []constraint.Entry {
	for c := range s.active.Contacts.All() {
		entry := constraint.Entry{Index: c, Color: s.active.ContactColors[c]}
		if withBodies {
			entry.BodyA, entry.BodyB = s.env.ContactInfos[c].BodyA, s.env.ContactInfos[c].BodyB
		}
		list = append(list, entry)
	}
	return list
}

// ListJoints implements [constraint.Lister].
func (s *Solver) ListJoints(list []constraint.Entry) []constraint.Entry {
	for i := range s.active.Joints.All() {
		j := &s.env.Joints[i]
		if form := joint.FormOf(j); form != joint.NoRows {
			list = append(list, constraint.Entry{Index: i, BodyA: j.BodyA, BodyB: j.BodyB, Color: j.Color, Form: uint8(form)})
		}
	}
	return list
}
