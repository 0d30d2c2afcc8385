package stage

import (
	"iter"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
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
func (q *Queries) AABB(shape int32) geom.Bounds { return q.shapes.AABB(shape) }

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
func (q *Queries) ContactPoint(c *state.Contact, point int) (at geom.Pos, normal geom.Vec, gap float32) {
	shapeA, shapeB := q.state.Shapes.At(c.ShapeA), q.state.Shapes.At(c.ShapeB)
	a, b := &q.env.SolverBodies[shapeA.Body], &q.env.SolverBodies[shapeB.Body]
	normal = a.Rotation.Apply(c.Normal)
	surfaceB := b.Center.Add(b.Rotation.Apply(c.Points[point]).AddScaled(normal, -shapeB.Radius))
	gap = surfaceB.Sub(a.Center).Dot(normal) - c.Plane
	return surfaceB.Add(normal.Scale(-0.5 * gap)), normal, gap
}

// EachNear visits the shapes that pass a filter and whose own AABBs overlap some bounds, in
// no fixed order.
func (q *Queries) EachNear(bounds geom.Bounds, filter *state.Surface, visit func(shape int32)) {
	q.broadPhase.query(bounds, func(shape int32) {
		if q.state.PassesFilter(shape, filter) && q.shapes.AABB(shape).Overlaps(bounds) {
			visit(shape)
		}
	})
}

// Contains reports whether a place lies in a shape.
func (q *Queries) Contains(shape int32, p geom.Pos) bool {
	point, _ := q.shapes.toLocal(shape, p)
	return q.shapes.Convex(shape).Contains(point)
}

// Hit is where a query meets a shape.
type Hit struct {
	Shape    int32
	Point    geom.Pos
	Normal   geom.Vec
	Fraction float32 // of a cast; for [Queries.Closest], the [Hit.Separation]
}

// Separation returns the gap of a hit from [Queries.Closest], in m. It is negative for an overlap.
func (h *Hit) Separation() float32 { return h.Fraction }

// Before reports whether h is the nearer hit. A tie goes to the lower slot.
func (h *Hit) Before(other *Hit) bool {
	return h.Fraction < other.Fraction || h.Fraction == other.Fraction && h.Shape < other.Shape
}

// hitAt returns the hit at a point that is given in the frame of a shape's convex form.
func (q *Queries) hitAt(shape int32, at collide.ClosestPoint, fraction float32) Hit {
	frame := &q.env.SolverBodies[q.state.Shapes.At(shape).Body]
	return Hit{
		Shape:    shape,
		Point:    frame.Center.Add(frame.Rotation.Apply(at.Point)),
		Normal:   frame.Rotation.Apply(at.Normal),
		Fraction: fraction,
	}
}

// Closest returns where a shape is closest to a convex shape at a pose, and the gap.
func (q *Queries) Closest(shape int32, convex *collide.Convex, pose geom.Pose) Hit {
	relative, _ := q.shapes.PoseToLocal(shape, pose)
	at := q.shapes.Convex(shape).ClosestTo(convex, relative)
	return q.hitAt(shape, at, at.Separation)
}

// CastRay visits the solid shapes that a ray enters, in no fixed order. Visit returns
// the fraction past which it wants no more, but may get some.
func (q *Queries) CastRay(from geom.Pos, by geom.Vec, filter *state.Surface, visit func(Hit) float32) {
	reach := float32(1)
	try := func(shape int32) {
		if q.state.Shapes.At(shape).Sensor || !q.state.PassesFilter(shape, filter) {
			return
		}
		start, rotation := q.shapes.toLocal(shape, from)
		fraction, normal, found := q.shapes.Convex(shape).RayCast(start, rotation.Undo(by))
		if !found {
			return
		}
		wanted := visit(Hit{Shape: shape, Point: from.Add(by.Scale(fraction)), Normal: rotation.Apply(normal), Fraction: fraction})
		// The ray goes a little further, so that rounding cannot make the answer depend on the order.
		reach = min(wanted+1e-3, 1)
	}
	for _, t := range q.broadPhase.trees() {
		t.RayCast(from, by, &reach, try)
	}
}

// CastConvex visits the solid shapes that a convex shape comes within [tuning.LinearSlop] of as it
// moves from a pose, in no fixed order.
func (q *Queries) CastConvex(convex *collide.Convex, from geom.Pose, by geom.Vec, filter *state.Surface, visit func(Hit)) {
	start := convex.AABB(from.Position, from.Rotation)
	end := convex.AABB(from.Position.Add(by), from.Rotation)
	q.EachNear(start.Union(end).Grow(2*tuning.LinearSlop), filter, func(shape int32) {
		if q.state.Shapes.At(shape).Sensor {
			return
		}
		pose, rotation := q.shapes.PoseToLocal(shape, from)
		fraction, at, found := q.shapes.Convex(shape).ShapeCast(convex, pose, rotation.Undo(by), tuning.LinearSlop)
		if found {
			visit(q.hitAt(shape, at, fraction))
		}
	})
}
