package stage

import (
	"iter"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// ShapeCache holds what follows from the shapes alone: each one's convex form, and which body has which.
type ShapeCache struct {
	state *state.State
	env   *lanes.Env

	convexes []collide.Convex // by shape, about its body's center of mass
	byBody   constraint.Members
	sensors  bitset.Set
}

// NewShapeCache returns the cache of a state that has no shapes.
func NewShapeCache(st *state.State, env *lanes.Env) *ShapeCache {
	shapes := int(st.Capacity.Shapes)
	return &ShapeCache{
		state:    st,
		env:      env,
		convexes: make([]collide.Convex, shapes),
		byBody:   constraint.NewMembers(int(st.Capacity.Bodies), shapes),
		sensors:  bitset.New(shapes),
	}
}

// Add stores a shape, and returns its slot. The broad phase does not know it yet.
func (sc *ShapeCache) Add(row state.Shape) int32 {
	shape := pool.Add(&sc.state.Shapes, &sc.state.FreeShapes.Row, row)
	sc.attach(shape)
	return shape
}

// Remove frees the slot of a shape that has no contacts and has left the broad phase.
func (sc *ShapeCache) Remove(shape int32) {
	sc.detach(shape, sc.state.Shapes.At(shape).Body)
	pool.Remove(&sc.state.Shapes, &sc.state.FreeShapes.Row, shape)
}

// attach derives a shape's scratch from its row.
func (sc *ShapeCache) attach(shape int32) {
	sc.byBody.Add(sc.state.Shapes.At(shape).Body, shape)
	sc.UpdateSensor(shape)
	sc.UpdateConvex(shape)
}

// detach undoes attach, given the body that the shape had then.
func (sc *ShapeCache) detach(shape, body int32) {
	sc.sensors.Remove(shape)
	sc.byBody.Remove(body, shape)
}

// UpdateSensor follows a change of whether a shape is a sensor.
func (sc *ShapeCache) UpdateSensor(shape int32) {
	sc.sensors.Put(shape, sc.state.Shapes.At(shape).Sensor)
}

// UpdateConvex follows a change of a shape's geometry, or of its body's center of mass.
func (sc *ShapeCache) UpdateConvex(shape int32) {
	row := sc.state.Shapes.At(shape)
	sc.convexes[shape].Set(&row.Geometry, row.Chain != 0, sc.state.Bodies.At(row.Body).Center)
}

// Of visits a body's shapes in slot order. The loop may remove the one that it is given.
func (sc *ShapeCache) Of(body int32) iter.Seq[int32] { return sc.byBody.Of(body) }

// Convex returns a shape's convex form, which is in the frame of its body's center of mass.
func (sc *ShapeCache) Convex(shape int32) *collide.Convex { return &sc.convexes[shape] }

// Convexes returns the convex forms by shape, to be read only.
func (sc *ShapeCache) Convexes() []collide.Convex { return sc.convexes }

// AABB returns the smallest box around a shape.
func (sc *ShapeCache) AABB(shape int32) geom.Bounds {
	body := sc.state.Bodies.At(sc.state.Shapes.At(shape).Body)
	return sc.convexes[shape].AABB(body.WorldCenter(), body.Rotation)
}

// toLocal returns a place in the frame of a shape's convex form, and that frame's rotation.
func (sc *ShapeCache) toLocal(shape int32, p geom.Pos) (geom.Vec, geom.Rot) {
	frame := &sc.env.SolverBodies[sc.state.Shapes.At(shape).Body]
	return frame.Rotation.Undo(p.Sub(frame.Center)), frame.Rotation
}

// PoseToLocal returns a pose in the frame of a shape's convex form, and that frame's rotation.
func (sc *ShapeCache) PoseToLocal(shape int32, pose geom.Pose) (collide.Transform, geom.Rot) {
	offset, rotation := sc.toLocal(shape, pose.Position)
	return collide.Transform{Position: offset, Rotation: pose.Rotation.Sub(rotation)}, rotation
}

// inCollidingOrder returns two shapes in the order that [collide.Manifold.Collide] takes them.
// A tie goes to the lower slot.
func (sc *ShapeCache) inCollidingOrder(a, b int32) (first, second int32) {
	convexA, convexB := &sc.convexes[a], &sc.convexes[b]
	if convexB.Precedes(convexA) || b < a && !convexA.Precedes(convexB) {
		return b, a
	}
	return a, b
}
