package stage

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Wind pushes the awake bodies toward the air's velocity.
type Wind struct {
	state    *state.State
	shapes   *ShapeCache
	bodies   *BodyCache
	buoyancy *Buoyancy
}

// NewWind returns the wind of a world.
func NewWind(st *state.State, shapes *ShapeCache, bodies *BodyCache, buoyancy *Buoyancy) *Wind {
	return &Wind{state: st, shapes: shapes, bodies: bodies, buoyancy: buoyancy}
}

// Apply adds the wind's force to each awake body. It runs after [Buoyancy.Apply], which finds what is under water.
func (w *Wind) Apply(dt float32) {
	if w.state.World.Row.Wind.Drag == 0 {
		return
	}
	for body := range w.bodies.awake.All() {
		if w.state.Bodies.At(body).Type == state.Dynamic {
			w.push(body, dt)
		}
	}
}

// push adds the force drag × area × relative speed, at the center of that area. The speed is taken at
// the step's end, so that no drag can make that point overshoot the wind.
func (w *Wind) push(body int32, dt float32) {
	world := &w.state.World.Row
	row := w.state.Bodies.Edit(body)
	relative := world.WindAt(w.bodies.Center(body)).Sub(row.Velocity)
	area, center := w.exposedArea(body, row.Rotation.Undo(relative.Unit()))

	mobility := 1 / float64(row.Mass) // the speed that a unit impulse gives to the point
	var arm geom3d.Vec
	if center != (geom3d.Vec{}) {
		arm = row.Rotation.Apply(center)
		relative = relative.Sub(state.Saturate(row.Spin.Cross(arm), limit.Speed))
		lever := arm.Cross(relative.Unit())
		mobility += float64(max(lever.Dot(w.bodies.spinFrom(body, lever)), 0))
	}
	damping := float64(float32(world.Wind.Drag * min(area, maxArea)))
	implicitDamping := damping / (1 + float64(damping*float64(dt)*mobility))
	addForce(row, state.Saturate(relative.Scale(float32(implicitDamping)), limit.Force), arm)
}

// exposedArea returns the sum of the areas that a body's solid shapes show to a direction in its frame, and the center
// of those areas. Each shape counts for the share of it that is out of the water.
func (w *Wind) exposedArea(body int32, direction geom3d.Vec) (area float32, center geom3d.Vec) {
	for shape := range w.shapes.Of(body) {
		if w.state.Shapes.At(shape).Sensor {
			continue
		}
		collider := w.shapes.Collider(shape)
		if part := float32(collider.ProjectedArea(direction) * w.buoyancy.dryShare(body, shape)); part > 0 {
			area += part
			center = center.Lerp(collider.Centroid, part/area)
		}
	}
	return area, center
}
