package sim

import (
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/audit"
	"github.com/retrace/retrace/physics/internal/dim2/stage"
)

// Staging returns the tables that a snapshot is read into, to be checked before it is committed.
func (s *Sim) Staging() (*schema.Stores, *gameblock.Block) { return s.spare.Stores(), &s.spare.Block }

// CheckStaged verifies the structure of the staged state, whose fields are in range. The auditor
// also notes how it differs from the present one.
func (s *Sim) CheckStaged() error {
	ours, theirs := s.Fluid.Row.Radius, s.spare.Fluid.Row.Radius
	if ours != 0 && ours != theirs {
		return fault.New(fault.ErrFormat, "the snapshot is of a world with another particle radius: %v there and %v here", theirs, ours)
	}
	return s.auditor.Check(s.spare, audit.Baseline{State: s.State, Convexes: s.shapeCache.Convexes()})
}

// CommitStaged makes the staged state the present one. Each cache drops what differs while it can
// still read the old state, and then rebuilds that from the new one, after the caches that it reads.
func (s *Sim) CommitStaged() {
	diff := stage.Diff{Other: s.spare, Shapes: &s.auditor.ChangedShapes, Contacts: &s.auditor.ChangedContacts}

	s.contactSet.BeforeRestore(diff)
	s.jointSet.BeforeRestore()
	s.broadPhase.BeforeRestore(diff)
	s.shapeCache.BeforeRestore(diff)
	s.bodyCache.BeforeRestore(diff)

	s.Swap(s.spare)
	stage.BindEnv(s.env, s.State)

	s.shapeCache.AfterRestore(diff)
	s.broadPhase.AfterRestore(diff)
	s.bodyCache.AfterRestore(s.islands.Enqueue)
	s.contactSet.AfterRestore(diff)
	s.jointSet.AfterRestore()
	s.islands.ReclassifyQueued()
}

// CheckStructure runs a restore's structural checks on the present state. It only reads the world.
func (s *Sim) CheckStructure() error {
	return audit.New(len(s.Bodies), len(s.Shapes), len(s.Contacts)).Check(s.State, audit.NoBaseline)
}

// Trial returns a simulation that accepts just the snapshots that this one does. It shares the workers.
func (s *Sim) Trial(reusable engine.Simulation) engine.Simulation {
	trial, reused := reusable.(*Sim)
	if !reused {
		trial = newWithWorkers(s.Spec, s.Capacity, s.workers)
	}
	trial.Fluid.Row.Radius = s.Fluid.Row.Radius
	return trial
}
