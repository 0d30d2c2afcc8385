package sim

import "github.com/retrace/retrace/physics/internal/dim3/state"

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

// reshape gives a shape another geometry, and wakes what that disturbs. It ends with [Sim.updateMass].
func (s *Sim) reshape(shape int32, geometry state.Geometry) {
	row := s.Shapes.Edit(shape)
	s.islands.Wake(row.Body)
	// Which shapes may meet, and which of two is A, go by whether they are convex.
	if row.Kind.IsConvex() != geometry.Kind.IsConvex() {
		s.touches.DestroyContactsOf(shape)
	}
	s.ReleaseAsset(row.Digest)
	s.UseAsset(geometry.Digest)
	row.Geometry = geometry
	s.rebuildShape(shape)
	s.updateMass(row.Body)
	s.islands.WakeOverlapping(row.Body)
}
