package sim

import (
	"iter"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// Queries only read, so any number may run at once.

// ShapesOf visits a body's shapes in slot order.
func (s *Sim) ShapesOf(body int32) iter.Seq[int32] { return s.shapesOf.Of(body) }

// EachTouch visits the solid, touching contacts of a body, in no fixed order.
func (s *Sim) EachTouch(body int32, visit func(*state.Contact)) {
	for shape := range s.shapesOf.Of(body) {
		for c := range s.contactsOf.At(shape) {
			if s.contacts.bonded.Has(c) {
				visit(&s.Contacts[c])
			}
		}
	}
}

// EachJoint visits a body's joints once each, in no fixed order.
func (s *Sim) EachJoint(body int32, visit func(joint int32)) {
	last := int32(-1)
	for j := range s.jointsOf.At(body) {
		if j != last { // both ends of a joint to the world are here, side by side
			visit(j)
		}
		last = j
	}
}

// EachNear visits the shapes that pass a filter and whose own bounds overlap b, in
// no fixed order.
func (s *Sim) EachNear(b geom.Bounds, filter *state.Surface, visit func(shape int32)) {
	near := func(shape int32) {
		if s.passes(shape, filter) && s.Bounds(shape).Overlaps(b) {
			visit(shape)
		}
	}
	s.broad.query(b, near)
}

// local returns a place in the frame of a shape's hull, and that frame's rotation.
func (s *Sim) local(shape int32, p geom.Pos) (geom.Vec, geom.Rot) {
	frame := &s.env.SolverBodies[s.Shapes[shape].Body]
	return frame.Rotation.Undo(p.Sub(frame.Center)), frame.Rotation
}

// Contains reports whether a place lies in a shape.
func (s *Sim) Contains(shape int32, p geom.Pos) bool {
	point, _ := s.local(shape, p)
	return s.hulls[shape].Contains(point)
}

// passes reports whether a query with a filter may find a shape.
func (s *Sim) passes(shape int32, filter *state.Surface) bool {
	return filter.Accepts(&s.Shapes[shape].Surface) && !s.Bodies[s.Shapes[shape].Body].Disabled
}

// poseIn returns a pose in the frame of a shape's hull, and that frame's rotation.
func (s *Sim) poseIn(shape int32, pose geom.Pose) (collide.Transform, geom.Rot) {
	offset, rotation := s.local(shape, pose.Position)
	return collide.Transform{Position: offset, Rotation: pose.Rotation.Sub(rotation)}, rotation
}

// Hit is where a query meets a shape.
type Hit struct {
	Shape    int32
	Point    geom.Pos
	Normal   geom.Vec
	Fraction float32 // of a cast; the distance, for [Sim.Near]
}

// Before reports whether h is the nearer hit. A tie goes to the lower slot.
func (h *Hit) Before(other *Hit) bool {
	return h.Fraction < other.Fraction || h.Fraction == other.Fraction && h.Shape < other.Shape
}

func (s *Sim) hitAt(shape int32, at collide.ClosestPoint, fraction float32) Hit {
	frame := &s.env.SolverBodies[s.Shapes[shape].Body]
	return Hit{shape, frame.Center.Add(frame.Rotation.Apply(at.Point)), frame.Rotation.Apply(at.Normal), fraction}
}

// Near returns where a shape is nearest to a hull at a pose, and the gap.
func (s *Sim) Near(shape int32, hull *collide.Convex, pose geom.Pose) Hit {
	relative, _ := s.poseIn(shape, pose)
	at := s.hulls[shape].ClosestTo(hull, relative)
	return s.hitAt(shape, at, at.Separation)
}

// CastRay visits the solid shapes that a ray enters, in no fixed order. Visit returns
// the fraction past which it wants no more, but may get some.
func (s *Sim) CastRay(from geom.Pos, by geom.Vec, filter *state.Surface, visit func(Hit) float32) {
	reach := float32(1)
	try := func(shape int32) {
		if s.Shapes[shape].Sensor || !s.passes(shape, filter) {
			return
		}
		start, rotation := s.local(shape, from)
		if fraction, normal, hit := s.hulls[shape].RayCast(start, rotation.Undo(by)); hit {
			// A little further, so that rounding cannot make the answer depend on the order.
			reach = min(visit(Hit{shape, from.Add(by.Scale(fraction)), rotation.Apply(normal), fraction})+1e-3, 1)
		}
	}
	for _, t := range s.broad.trees() {
		t.RayCast(from, by, &reach, try)
	}
}

// CastHull visits the solid shapes that a hull comes within [tuning.LinearSlop] of as it
// moves from a pose, in no fixed order.
func (s *Sim) CastHull(hull *collide.Convex, from geom.Pose, by geom.Vec, filter *state.Surface, visit func(Hit)) {
	path := hull.AABB(from.Position, from.Rotation).Union(hull.AABB(from.Position.Add(by), from.Rotation))
	s.EachNear(path.Grow(2*tuning.LinearSlop), filter, func(shape int32) {
		pose, rotation := s.poseIn(shape, from)
		if fraction, at, hit := s.hulls[shape].ShapeCast(hull, pose, rotation.Undo(by), tuning.LinearSlop); hit && !s.Shapes[shape].Sensor {
			visit(s.hitAt(shape, at, fraction))
		}
	})
}
