package physics3d

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Wind is the air. It pushes each awake, dynamic body with a force of Drag × the area that its shapes
// show to the wind × their difference in velocity. That acts at the center of the area, so a sail heels
// a boat. What is under water is sheltered.
type Wind struct {
	Velocity geom3d.Vec // m/s
	Drag     float32    // kg/(m²·s); with 0, there is no air
	// Gust is the share of its speed, from 0 to 1, by which the wind rises and falls.
	// Gusts travel downwind. Their phase is part of the world's state.
	Gust      float32
	GustHertz float32 // about how often they come
}

// Wind returns the world's wind.
func (w *World) Wind() Wind { return Wind(w.sim.World.Row.Wind) }

// SetWind sets the world's wind. A change wakes every body; a gust wakes none.
func (w *World) SetWind(wind Wind) { _ = sim.SetWind.Do(w.sim, sim.WindArgs{Wind: state.Wind(wind)}) }

// WindAt returns the air's velocity at a place now, gusts included, in m/s.
func (w *World) WindAt(p geom3d.Pos) geom3d.Vec {
	if !isFinitePos(p) {
		return geom3d.Vec{}
	}
	return w.sim.World.Row.WindAt(p)
}
