package physics3d

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
)

// ExplosionDef describes a blast. Nothing shields from it.
type ExplosionDef struct {
	Position geom3d.Pos
	Radius   float32 // m within which it has its full strength
	Falloff  float32 // m past that over which it fades to nothing
	Impulse  float32 // N·s for each square meter that a shape shows to it; below 0, it pulls
	Mask     uint64  // the categories of shape that it strikes; default all
}

// Explode strikes each solid shape of a dynamic body at its nearest point, and each soft body over its faces.
func (w *World) Explode(def ExplosionDef) {
	_ = sim.Explode.Do(w.sim, sim.ExplodeArgs{
		Position: def.Position,
		Radius:   def.Radius,
		Falloff:  def.Falloff,
		Impulse:  def.Impulse,
		Mask:     querySurface(Filter{Mask: def.Mask}).Mask,
	})
}
