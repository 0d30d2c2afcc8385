package sim

import (
	"github.com/retrace/retrace/physics/internal/audit"
	"github.com/retrace/retrace/physics/internal/pool"
	"github.com/retrace/retrace/physics/internal/snapshot"
	"github.com/retrace/retrace/physics/internal/state"
	"github.com/retrace/retrace/physics/internal/tree"
)

// Restore replaces the state by the snapshot in its tail.
var Restore = declare[RestoreArgs](1, "Restore")

// RestoreArgs are the arguments of [Restore].
type RestoreArgs struct{ tailed }

func (*RestoreArgs) check(s *Sim) error {
	if err := snapshot.Read(s.spare, s.calls.tail); err != nil {
		return err
	}
	return s.auditor.Check(s.spare, audit.Known{State: s.State, Hulls: s.hulls})
}

func (*RestoreArgs) apply(s *Sim) {
	old := s.State
	s.State, s.spare = s.spare, old
	s.bindState()
	s.forget(old)

	for i := range int32(len(s.Shapes)) {
		if s.Shapes[i].Live() {
			s.shapesOf.Add(s.Shapes[i].Body, i)
			s.broad.unpaired.Put(i, s.Shapes[i].Unpaired)
		}
	}
	for i := range s.auditor.Reshaped.All() {
		s.setHull(i)
	}
	s.refitTrees(old)
	for i := range int32(len(s.Bodies)) {
		if s.Bodies[i].Live() {
			s.adoptBody(i)
		}
	}
	for i := range int32(len(s.Contacts)) {
		if s.Contacts[i].Live() {
			s.adoptContact(i)
		} else {
			s.contacts.free.Add(i)
		}
	}
	for i := range int32(len(s.Joints)) {
		if s.Joints[i].Live() {
			s.adoptJoint(i)
		}
	}
}

// forget empties the scratch that was derived from an earlier state.
func (s *Sim) forget(old *state.State) {
	s.shapesOf.Clear(len(old.Bodies))
	s.jointsOf.Clear(len(old.Bodies))
	s.contactsOf.Clear(len(old.Shapes))
	clear(s.palette[:len(old.Bodies)])
	s.awake.Clear()
	s.awakeJoints.Clear()
	s.islands.suspects.Clear()
	s.broad.unpaired.Clear()
	s.contacts.clear()
	s.behind.bodies, s.behind.probes, s.behind.contacts, s.behind.joints = true, true, true, true
}

// refitTrees changes only the boxes that differ from those of the earlier state.
func (s *Sim) refitTrees(old *state.State) {
	for i := range int32(max(len(old.Shapes), len(s.Shapes))) {
		was, now := s.treeIn(old, i), s.treeIn(s.State, i)
		if was != nil && was != now {
			was.Remove(i)
		}
		if now != nil && (was != now || old.Shapes[i].Fat != s.Shapes[i].Fat) {
			now.Put(i, s.Shapes[i].Fat)
		}
	}
	s.broad.refit()
}

// treeIn returns the tree that a shape slot belongs in, or nil if it is dead.
func (s *Sim) treeIn(st *state.State, shape int32) *tree.Tree {
	switch {
	case !pool.LiveAt(st.Shapes, shape):
		return nil
	case st.Bodies[st.Shapes[shape].Body].Type == state.Static:
		return s.broad.static
	}
	return s.broad.moving
}

// Validate runs a restore's checks on the present state. It only reads the world.
func (s *Sim) Validate() error {
	if err := snapshot.CheckFields(s.State); err != nil {
		return err
	}
	return audit.New(len(s.Bodies), len(s.Shapes), len(s.Contacts)).Check(s.State, audit.Known{})
}
