package stage

import (
	"iter"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

// ShapeCache holds what follows from the shapes alone: each one's collider, and which body has which.
type ShapeCache struct {
	state   *state.State
	env     *lanes.Env
	assetOf func(asset.Digest) asset.Asset // of the present state

	colliders []collide.Shape // by shape, about its body's center of mass
	byBody    constraint.Members
	sensors   bitset.Set
	voxels    *voxel.Store
}

// NewShapeCache returns the cache of a state that has no shapes.
func NewShapeCache(st *state.State, env *lanes.Env, assetOf func(asset.Digest) asset.Asset) *ShapeCache {
	shapes := int(st.Capacity.Shapes)
	return &ShapeCache{
		state:     st,
		env:       env,
		assetOf:   assetOf,
		colliders: make([]collide.Shape, shapes),
		byBody:    constraint.NewMembers(int(st.Capacity.Bodies), shapes),
		sensors:   bitset.New(shapes),
		voxels:    voxel.NewStore(&st.Storage, int(st.Capacity.Chunks), shapes),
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
	if sc.state.Shapes.At(shape).Kind == state.Voxels {
		sc.voxels.Remove(shape)
	}
	sc.detach(shape, sc.state.Shapes.At(shape).Body)
	pool.Remove(&sc.state.Shapes, &sc.state.FreeShapes.Row, shape)
}

// attach derives a shape's scratch from its row.
func (sc *ShapeCache) attach(shape int32) {
	sc.byBody.Add(sc.state.Shapes.At(shape).Body, shape)
	sc.UpdateSensor(shape)
	sc.UpdateCollider(shape)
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

// UpdateCollider follows a change of a shape's geometry, or of its body's center of mass.
func (sc *ShapeCache) UpdateCollider(shape int32) {
	row := sc.state.Shapes.At(shape)
	center := sc.state.Bodies.At(row.Body).Center
	if row.Kind == state.Voxels {
		sc.colliders[shape].SetVoxels(&row.Geometry, sc.voxels.Of(shape), center)
		return
	}
	sc.colliders[shape].Set(&row.Geometry, sc.assetOf(row.Digest), center)
}

// Voxels returns the store of the grids. A shape's grid is added to it before the shape is.
func (sc *ShapeCache) Voxels() *voxel.Store { return sc.voxels }

// massOf returns a shape's mass properties, in its body's frame.
func (sc *ShapeCache) massOf(shape int32) collide.MassData {
	row := sc.state.Shapes.At(shape)
	if row.Kind == state.Voxels {
		return collide.MassOfCells(&row.Geometry, sc.voxels.Of(shape), row.Density)
	}
	return collide.MassOf(&row.Geometry, sc.assetOf(row.Digest), row.Density)
}

// Of visits a body's shapes in slot order. The loop may remove the one that it is given.
func (sc *ShapeCache) Of(body int32) iter.Seq[int32] { return sc.byBody.Of(body) }

// Collider returns a shape's collider, which is in the frame of its body's center of mass.
func (sc *ShapeCache) Collider(shape int32) *collide.Shape { return &sc.colliders[shape] }

// Colliders returns the colliders by shape, to be read only.
func (sc *ShapeCache) Colliders() []collide.Shape { return sc.colliders }

// AABB returns the smallest box around a shape.
func (sc *ShapeCache) AABB(shape int32) geom3d.Bounds {
	body := sc.state.Bodies.At(sc.state.Shapes.At(shape).Body)
	return sc.colliders[shape].AABB(body.WorldCenter(), body.Rotation)
}

// toLocal returns a place in the frame of a shape's collider, and that frame's rotation.
func (sc *ShapeCache) toLocal(shape int32, p geom3d.Pos) (geom3d.Vec, geom3d.Quat) {
	frame := &sc.env.SolverBodies[sc.state.Shapes.At(shape).Body]
	return frame.Rotation.Undo(p.Sub(frame.Center)), frame.Rotation
}

// PoseToLocal returns a pose in the frame of a shape's collider, and that frame's rotation.
func (sc *ShapeCache) PoseToLocal(shape int32, pose geom3d.Pose) (collide.Transform, geom3d.Quat) {
	offset, rotation := sc.toLocal(shape, pose.Position)
	return collide.Transform{Position: offset, Rotation: rotation.Inverse().Mul(pose.Rotation)}, rotation
}

// inCollidingOrder returns two shapes in the order that [collide.Result.Collide] takes them.
// A tie goes to the lower slot.
func (sc *ShapeCache) inCollidingOrder(a, b int32) (first, second int32) {
	colliderA, colliderB := &sc.colliders[a], &sc.colliders[b]
	if colliderB.Precedes(colliderA) || b < a && !colliderA.Precedes(colliderB) {
		return b, a
	}
	return a, b
}
