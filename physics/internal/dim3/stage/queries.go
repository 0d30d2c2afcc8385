package stage

import (
	"iter"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

// Queries answers questions about a world. It only reads, so any number may run at once.
type Queries struct {
	state      *state.State
	env        *lanes.Env
	shapes     *ShapeCache
	joints     *JointSet
	contacts   *ContactSet
	broadPhase *BroadPhase
}

// NewQueries returns the queries of a world.
func NewQueries(st *state.State, env *lanes.Env, shapes *ShapeCache, joints *JointSet, contacts *ContactSet, broadPhase *BroadPhase) *Queries {
	return &Queries{state: st, env: env, shapes: shapes, joints: joints, contacts: contacts, broadPhase: broadPhase}
}

// ShapesOf visits a body's shapes in slot order.
func (q *Queries) ShapesOf(body int32) iter.Seq[int32] { return q.shapes.Of(body) }

// AABB returns the smallest box around a live shape.
func (q *Queries) AABB(shape int32) geom3d.Bounds { return q.shapes.AABB(shape) }

// EachTouch visits the solid, touching contacts of a body, in no fixed order.
func (q *Queries) EachTouch(body int32, visit func(*state.Contact)) {
	for shape := range q.shapes.Of(body) {
		for contact := range q.contacts.byShape.At(shape) {
			if q.contacts.touching.Has(contact) {
				visit(q.state.Contacts.At(contact))
			}
		}
	}
}

// EachJoint visits a body's joints once each, in no fixed order.
func (q *Queries) EachJoint(body int32, visit func(joint int32)) {
	previous := int32(-1)
	for i := range q.joints.byBody.At(body) {
		// A joint to the world has both its ends at the body, one after the other.
		if i != previous {
			visit(i)
		}
		previous = i
	}
}

// ContactPoint returns the middle of the gap at a point of a contact, the normal from
// shape A to shape B, and the gap.
func (q *Queries) ContactPoint(c *state.Contact, point int) (at geom3d.Pos, normal geom3d.Vec, gap float32) {
	shapeA, shapeB := q.state.Shapes.At(c.ShapeA), q.state.Shapes.At(c.ShapeB)
	a, b := &q.env.SolverBodies[shapeA.Body], &q.env.SolverBodies[shapeB.Body]
	normal = a.Rotation.Apply(c.Normal)
	surfaceB := b.Center.Add(b.Rotation.Apply(c.Points[point].Local).AddScaled(normal, -shapeB.Radius))
	gap = surfaceB.Sub(a.Center).Dot(normal) - c.Points[point].Plane
	return surfaceB.Add(normal.Scale(-0.5 * gap)), normal, gap
}

// EachNear visits the shapes that pass a filter and whose own AABBs overlap some bounds, in
// no fixed order.
func (q *Queries) EachNear(bounds geom3d.Bounds, filter *state.Surface, visit func(shape int32)) {
	q.broadPhase.query(bounds, func(shape int32) {
		if q.state.PassesFilter(shape, filter) && q.shapes.AABB(shape).Overlaps(bounds) {
			visit(shape)
		}
	})
}

// Contains reports whether a place lies in a shape.
func (q *Queries) Contains(shape int32, p geom3d.Pos) bool {
	point, _ := q.shapes.toLocal(shape, p)
	return q.shapes.Collider(shape).Contains(point)
}

// Hit is where a query meets a shape.
type Hit struct {
	Shape      int32
	Point      geom3d.Pos
	Normal     geom3d.Vec
	Fraction   float32 // of a cast
	Separation float32 // from [Queries.Closest], in m; negative for an overlap
	Triangle   int32   // or −1 if the shape has none
	Material   uint8
	Cell       voxel.Cell // if the shape is a grid
}

// Before reports whether h is the earlier hit of a cast. A tie goes to the lower slot.
func (h *Hit) Before(other *Hit) bool {
	return h.Fraction < other.Fraction || h.Fraction == other.Fraction && h.Shape < other.Shape
}

// toWorld takes a hit out of the frame of a shape's collider.
func (q *Queries) toWorld(shape int32, hit *collide.Hit) Hit {
	frame := &q.env.SolverBodies[q.state.Shapes.At(shape).Body]
	return Hit{
		Shape:      shape,
		Point:      frame.Center.Add(frame.Rotation.Apply(hit.Point)),
		Normal:     frame.Rotation.Apply(hit.Normal),
		Fraction:   hit.Fraction,
		Separation: hit.Separation,
		Triangle:   hit.Triangle,
		Material:   hit.Material,
		Cell:       hit.Cell,
	}
}

// Closest returns where a shape is closest to a convex one at a pose, if that is within a distance.
func (q *Queries) Closest(shape int32, convex *collide.Shape, pose geom3d.Pose, within float32) (Hit, bool) {
	relative, _ := q.shapes.PoseToLocal(shape, pose)
	hit, found := q.shapes.Collider(shape).ClosestTo(convex, relative, within)
	return q.toWorld(shape, &hit), found
}

// Overlaps reports whether a shape overlaps or just touches a convex one at a pose.
func (q *Queries) Overlaps(shape int32, convex *collide.Shape, pose geom3d.Pose) bool {
	_, overlaps := q.Closest(shape, convex, pose, 0)
	return overlaps
}

// castMargin is the fraction that a cast goes on past what is wanted, so that rounding cannot make the answer
// depend on the order in which shapes are found.
const castMargin = 1e-3

// CastRay visits the solid shapes that a ray enters, in no fixed order. Visit returns
// the fraction past which it wants no more, but may get some.
func (q *Queries) CastRay(from geom3d.Pos, by geom3d.Vec, filter *state.Surface, visit func(Hit) float32) {
	reach := float32(1)
	try := func(shape int32) {
		if q.state.Shapes.At(shape).Sensor || !q.state.PassesFilter(shape, filter) {
			return
		}
		start, rotation := q.shapes.toLocal(shape, from)
		local, found := q.shapes.Collider(shape).RayCast(start, rotation.Undo(by))
		if found {
			hit := q.toWorld(shape, &local)
			hit.Point = from.Add(by.Scale(hit.Fraction))
			reach = min(visit(hit)+castMargin, 1)
		}
	}
	for _, t := range q.broadPhase.trees() {
		t.RayCast(from, by, &reach, try)
	}
}

// CastConvex visits the solid shapes that a convex shape comes within [tuning.LinearSlop] of as it
// moves from a pose, in no fixed order. Visit returns what that of [Queries.CastRay] does.
func (q *Queries) CastConvex(convex *collide.Shape, from geom3d.Pose, by geom3d.Vec, filter *state.Surface, visit func(Hit) float32) {
	reach := float32(1)
	try := func(shape int32) {
		if q.state.Shapes.At(shape).Sensor || !q.state.PassesFilter(shape, filter) {
			return
		}
		pose, rotation := q.shapes.PoseToLocal(shape, from)
		local, found := q.shapes.Collider(shape).ShapeCast(convex, pose, rotation.Undo(by), tuning.LinearSlop)
		if found {
			reach = min(visit(q.toWorld(shape, &local))+castMargin, 1)
		}
	}
	start := convex.AABB(from.Position, from.Rotation).Grow(2 * tuning.LinearSlop)
	for _, t := range q.broadPhase.trees() {
		t.BoxCast(start, by, &reach, try)
	}
}
