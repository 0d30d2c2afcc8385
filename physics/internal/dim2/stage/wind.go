package stage

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Wind pushes the awake bodies toward the air's velocity.
type Wind struct {
	state  *state.State
	shapes *ShapeCache
	bodies *BodyCache
}

// NewWind returns the wind of a world.
func NewWind(st *state.State, shapes *ShapeCache, bodies *BodyCache) *Wind {
	return &Wind{state: st, shapes: shapes, bodies: bodies}
}

// Apply adds the wind's force to each awake body: drag × width × relative speed. That speed is
// taken at the step's end, so that no drag can make a body overshoot the wind.
func (w *Wind) Apply(dt float32) {
	world := &w.state.World.Row
	if world.Wind.Drag == 0 {
		return
	}
	for body := range w.bodies.awake.All() {
		row := w.state.Bodies.Edit(body)
		if row.Type != state.Dynamic {
			continue
		}
		relative := world.WindAt(w.bodies.Center(body)).Sub(row.Velocity)
		width := w.solidWidth(body, row.Rotation.Undo(relative.Unit()))
		damping := float32(world.Wind.Drag * min(width, 4*limit.LocalLength))
		implicitDamping := damping / (1 + float32(damping*dt)/row.Mass)
		row.Force = state.Saturate(row.Force.AddScaled(relative, implicitDamping), limit.Force)
	}
}

// solidWidth returns the sum of the widths that a body's solid shapes show to a direction in its frame.
func (w *Wind) solidWidth(body int32, direction geom.Vec) (width float32) {
	for shape := range w.shapes.Of(body) {
		if !w.state.Shapes.At(shape).Sensor {
			width += w.shapes.Convex(shape).Width(direction)
		}
	}
	return width
}
