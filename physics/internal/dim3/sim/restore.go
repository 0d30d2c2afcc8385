package sim

import (
	"bytes"

	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim3/audit"
	"github.com/retrace/retrace/physics/internal/dim3/stage"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

// Staging returns the tables that a snapshot is read into, to be checked before it is committed.
func (s *Sim) Staging() (*schema.Stores, *gameblock.Block) { return s.spare.Stores(), &s.spare.Block }

// CheckStaged verifies the structure of the staged state, whose fields are in range.
func (s *Sim) CheckStaged() error {
	return s.auditor.Check(s.spare, s.StagedAssets(), audit.Baseline{State: s.State, Colliders: s.shapeCache.Colliders()})
}

// FollowRows follows a restore of rows that have changed in no more than poses and manifolds.
func (s *Sim) FollowRows(table, first int, old, next []byte) (followed bool) {
	switch s.Stores().At(table).(type) {
	case *schema.Table[state.Body]:
		return s.rebuilder.FollowBodies(int32(first), schema.RecordsOf[state.Body](old), schema.RecordsOf[state.Body](next))
	case *schema.Table[state.Shape], *schema.Table[voxel.Grid], *schema.Table[voxel.Chunk]:
		return bytes.Equal(old, next)
	case *schema.Table[state.Contact]:
		return schema.AllSame(old, next, (*state.Contact).SameHeader)
	case *schema.Table[state.Joint]:
		return schema.AllSame(old, next, state.JointBasis.Same)
	case *schema.Table[state.Vehicle]:
		return schema.AllSame(old, next, state.VehicleBasis.Same)
	case *schema.Table[state.VehicleWheel]:
		return schema.AllSame(old, next, state.WheelBasis.Same)
	}
	return true
}

// DropScratch hands the rows that a restore is about to replace to the rebuilder. The other tables have no scratch.
func (s *Sim) DropScratch(table, first int, old, next []byte) {
	switch s.Stores().At(table).(type) {
	case *schema.Table[state.Body]:
		s.rebuilder.DropBodies(int32(first), schema.RecordsOf[state.Body](old), schema.RecordsOf[state.Body](next))
	case *schema.Table[state.Shape]:
		s.rebuilder.DropShapes(int32(first), schema.RecordsOf[state.Shape](old), schema.RecordsOf[state.Shape](next))
	case *schema.Table[voxel.Grid]:
		s.shapeCache.Voxels().DropGrids(int32(first), schema.RecordsOf[voxel.Grid](old), schema.RecordsOf[voxel.Grid](next))
	case *schema.Table[voxel.Chunk]:
		s.shapeCache.Voxels().DropChunks(int32(first), schema.RecordsOf[voxel.Chunk](old), schema.RecordsOf[voxel.Chunk](next))
	case *schema.Table[state.Contact]:
		s.rebuilder.DropContacts(int32(first), schema.RecordsOf[state.Contact](old), schema.RecordsOf[state.Contact](next))
	case *schema.Table[state.Joint]:
		s.rebuilder.DropJoints(int32(first), schema.RecordsOf[state.Joint](old), schema.RecordsOf[state.Joint](next))
	case *schema.Table[state.Vehicle], *schema.Table[state.VehicleWheel]:
		s.vehicleSet.DropIf(len(old) != len(next) || !s.FollowRows(table, first, old, next))
	}
}

// RebuildScratch ends a restore.
func (s *Sim) RebuildScratch() {
	stage.BindEnv(s.env, s.State)
	s.rebuilder.Rebuild()
	s.vehicleSet.Rebuild()
}

// CheckStructure runs a restore's structural checks on the present state. It only reads the world.
func (s *Sim) CheckStructure() error {
	return audit.New(s.Bodies.Len(), s.Shapes.Len(), s.Contacts.Len()).Check(s.State, s.PresentAssets(), audit.NoBaseline)
}

// Trial returns a simulation that accepts just the snapshots that this one does. It shares the workers.
func (s *Sim) Trial(reusable engine.Simulation) engine.Simulation {
	trial, reused := reusable.(*Sim)
	if !reused {
		trial = newWithWorkers(s.Spec, s.Capacity, s.workers)
	}
	return trial
}
