package sim

import (
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// These leave the body's mass and the broad phase's commit to [Sim.updateMass], so that a call which
// changes many shapes pays for those once.

func (s *Sim) addShape(settings state.ShapeSettings, flags state.ShapeFlags) {
	shape := s.shapeCache.Add(state.Shape{ShapeSettings: settings, ShapeFlags: flags})
	s.broadPhase.Place(shape)
}

func (s *Sim) removeShape(shape int32) {
	s.touches.DestroyContactsOf(shape)
	s.broadPhase.Remove(shape)
	s.shapeCache.Remove(shape)
}

// rebuildShape follows a change of a shape's geometry, or of its body's center of mass.
func (s *Sim) rebuildShape(shape int32) {
	s.shapeCache.UpdateConvex(shape)
	s.broadPhase.Place(shape)
	s.contactSet.ExpireManifolds(shape)
	s.touches.Refresh(shape)
}

// reshape gives a shape another geometry, and wakes what that disturbs. It ends with [Sim.updateMass].
func (s *Sim) reshape(shape int32, geometry state.Geometry) {
	row := s.Shapes.Edit(shape)
	s.islands.Wake(row.Body)
	row.Geometry = geometry
	s.rebuildShape(shape)
	s.updateMass(row.Body)
	s.islands.WakeOverlapping(row.Body)
}
