package sim

import (
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/audit"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Staging returns the tables that a snapshot is read into, to be checked before it lands.
func (s *Sim) Staging() (*schema.Stores, *gameblock.Block) { return s.spare.Stores(), &s.spare.Block }

// CheckStaged verifies the structure of the staged state, whose fields are in range.
func (s *Sim) CheckStaged() error {
	if ours, theirs := s.Fluid.Row.Radius, s.spare.Fluid.Row.Radius; ours != 0 && ours != theirs {
		return fault.New(fault.ErrFormat, "the snapshot is of a world with another particle radius: %v there and %v here", theirs, ours)
	}
	return s.auditor.Check(s.spare, audit.Baseline{State: s.State, Convexes: s.hulls})
}

// CommitStaged swaps the states, and changes only the scratch that differs between them:
// a rollback goes to a state that is much like the present one.
func (s *Sim) CommitStaged() {
	s.dropChanged(s.spare)
	old := s.State
	s.State, s.spare = s.spare, old
	s.bindState()
	s.restoreShapes(old)
	s.restoreBodies()
	s.restoreContacts(old)
	s.restoreJoints()
	s.reclassifyQueue()
}

// dropChanged takes out of the scratch the constraints and shapes that are not the
// same in the next state.
func (s *Sim) dropChanged(next *state.State) {
	for i := range s.auditor.ChangedContacts.All() {
		switch {
		case int(i) >= len(s.Contacts):
		case !s.Contacts[i].Live():
			s.contacts.free.Remove(i)
		case !s.sameBond(i, s.State, next):
			s.dropContact(i)
		}
	}
	for i := range int32(len(s.Joints)) {
		if s.Joints[i].Live() {
			s.dropJoint(i)
		}
	}
	for i := range s.auditor.ChangedShapes.All() {
		if pool.LiveAt(s.Shapes, i) {
			s.dropShape(i)
		}
	}
	for i := int32(len(next.Bodies)); int(i) < len(s.Bodies); i++ {
		s.setAwake(i, false)
		s.locked.Remove(i)
	}
}

func (s *Sim) restoreShapes(old *state.State) {
	s.broad.unpaired.Clear()
	for i := range int32(len(s.Shapes)) {
		shape := &s.Shapes[i]
		if !shape.Live() {
			continue
		}
		altered := s.auditor.ChangedShapes.Has(i)
		if altered {
			s.adoptShape(i)
		}
		if altered || !schema.SameBits(&shape.FatAABB, &old.Shapes[i].FatAABB) {
			s.treeOf(i).Put(i, shape.FatAABB)
		}
		if shape.Unpaired {
			s.broad.unpaired.Add(i)
		}
	}
	s.commitTrees()
}

// restoreBodies queues the bodies that have woken or fallen asleep.
func (s *Sim) restoreBodies() {
	for i := range int32(len(s.Bodies)) {
		if awake := s.Bodies[i].Awake(); awake != s.awake.Has(i) {
			s.setAwake(i, awake)
			s.islands.queue = append(s.islands.queue, i)
		}
		if b := &s.Bodies[i]; b.Moved && !b.Awake() {
			s.stopped.Add(i)
		}
		s.adoptBody(i)
	}
}

// sameBond reports whether a restore leaves a live contact's place in the scratch.
func (s *Sim) sameBond(i int32, old, next *state.State) bool {
	if int(i) >= min(len(old.Contacts), len(next.Contacts)) {
		return false
	}
	c := &next.Contacts[i]
	return c.SameEdge(&old.Contacts[i]) && !s.auditor.ChangedShapes.Has(c.ShapeA) && !s.auditor.ChangedShapes.Has(c.ShapeB)
}

func (s *Sim) restoreContacts(old *state.State) {
	for i := range s.auditor.ChangedContacts.All() {
		switch {
		case int(i) >= len(s.Contacts):
		case !s.Contacts[i].Live():
			s.contacts.free.Add(i)
		case s.sameBond(i, old, s.State):
			s.link(i)
		default:
			s.adoptContact(i)
		}
	}
}

func (s *Sim) restoreJoints() {
	for i := range int32(len(s.Joints)) {
		if s.Joints[i].Live() {
			s.adoptJoint(i)
		}
	}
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
