package sim

import (
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// These leave the body's mass and the broad phase's commit to [Sim.updateMass], so that a call which
// changes many shapes pays for those once.

func (s *Sim) addShape(row state.Shape) {
	s.UseAsset(row.Digest)
	shape := s.shapeCache.Add(row)
	s.broadPhase.Place(shape)
}

func (s *Sim) removeShape(shape int32) {
	s.touches.DestroyContactsOf(shape)
	s.broadPhase.Remove(shape)
	s.ReleaseAsset(s.Shapes.At(shape).Digest)
	s.SetOwner(shape, state.NoOwner)
	s.shapeCache.Remove(shape)
}

// rebuildShape follows a change of a shape's geometry, or of its body's center of mass.
func (s *Sim) rebuildShape(shape int32) {
	s.shapeCache.UpdateCollider(shape)
	s.broadPhase.Place(shape)
	s.contactSet.ExpireManifolds(shape)
	s.touches.Refresh(shape)
}
