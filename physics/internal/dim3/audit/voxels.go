package audit

import (
	"errors"

	"github.com/retrace/retrace/physics/internal/core/consistency"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/geometry"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

// ReserveChunks gives the auditor room for the grids of a state with some capacities. Without that, each check allocates it.
func (a *Auditor) ReserveChunks(c state.Capacity) {
	a.voxels = voxel.NewStore(nil, int(c.Chunks), int(c.Shapes))
}

// checkGrids checks the grids, their chunks and their strips. The checks of their shapes rely on it.
func (a *Auditor) checkGrids(first *consistency.FirstError) {
	s := a.state
	if first.Err != nil {
		return
	}
	if a.voxels == nil {
		a.voxels = voxel.NewStore(nil, max(s.Grids.Len(), s.Chunks.Len()), s.Shapes.Len())
	}
	first.Err = a.voxels.Audit(&s.Storage, func(shape int32) bool {
		return pool.LiveAt(s.Shapes.Rows, shape) && s.Shapes.At(shape).Kind == state.Voxels
	})
	first.Rows("Fragments", s.Fragments.Len(), func(i int32) error {
		e := s.Fragments.At(i)
		if !e.Shape.WasIssued(s.Shapes.Len()) || !e.Source.WasIssued(s.Shapes.Len()) || !e.Body.WasIssued(s.Bodies.Len()) {
			return consistency.ErrNeverIssued
		}
		return nil
	})
}

// checkGridShape is the rest of [Auditor.checkShape] for a shape of voxels, whose cells may differ from the baseline's
// although its row does not.
func (a *Auditor) checkGridShape(i int32) error {
	s := a.state.Shapes.At(i)
	if !a.shapeMatchesBaseline(i) {
		a.changedShapes.Add(i)
	}
	if err := geometry.CheckVoxels(&s.Geometry); err != nil {
		return err
	}
	if !a.voxels.Has(i) {
		return errors.New("it is of voxels, and has no grid")
	}
	cells := a.voxels.Of(i)
	if grid := cells.Row(); grid.IsFragment() && !grid.Source.WasIssued(a.state.Shapes.Len()) {
		return consistency.ErrNeverIssued
	}
	var collider collide.Shape
	collider.SetVoxels(&s.Geometry, cells, a.state.Bodies.At(s.Body).Center)
	return a.checkShapeInItsBox(i, &collider)
}
