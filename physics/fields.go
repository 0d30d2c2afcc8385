package physics

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Wind is the air. It pushes each awake, dynamic body at its center with a force of
// Drag × its width across the wind × their difference in velocity.
type Wind struct {
	Velocity geom.Vec // m/s
	Drag     float32  // kg/(m·s); with 0, there is no air
	// Gust is the share of its speed, from 0 to 1, by which the wind rises and falls.
	// Gusts travel downwind, and depend only on the place and the simulated time.
	Gust      float32
	GustHertz float32 // about how often they come
}

// Wind returns the world's wind.
func (w *World) Wind() Wind { return Wind(w.sim.World.Row.Wind) }

// SetWind sets the world's wind. A change wakes every body; a gust wakes none.
func (w *World) SetWind(wind Wind) { _ = sim.SetWind.Do(w.sim, sim.WindArgs{Wind: state.Wind(wind)}) }

// WindAt returns the air's velocity at a place now, gusts included, in m/s.
func (w *World) WindAt(p geom.Pos) geom.Vec {
	if !isFinitePos(p) {
		return geom.Vec{}
	}
	return w.sim.World.Row.WindAt(p)
}

// ExplosionDef describes a blast. Nothing shields from it.
type ExplosionDef struct {
	Position geom.Pos
	Radius   float32 // m within which it has its full strength
	Falloff  float32 // m past that over which it fades to nothing
	Impulse  float32 // N·s for each meter of a shape's width; below 0, it pulls
	Mask     uint64  // the categories of shape and particle that it strikes; default all
}

// Explode strikes each solid shape of a dynamic body at its nearest point, each
// pushable character, and each particle.
func (w *World) Explode(def ExplosionDef) {
	_ = sim.Explode.Do(w.sim, sim.ExplodeArgs{
		Position: def.Position,
		Radius:   def.Radius,
		Falloff:  def.Falloff,
		Impulse:  def.Impulse,
		Mask:     Filter{Mask: def.Mask}.querySurface().Mask,
	})
}
