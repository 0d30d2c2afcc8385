package sim

import (
	"iter"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/state"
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

// EachNear visits the shapes that pass a filter and whose own bounds overlap b, in
// no fixed order.
func (s *Sim) EachNear(b geom.Bounds, filter *state.Surface, visit func(shape int32)) {
	near := func(shape int32) {
		if filter.Accepts(&s.Shapes[shape].Surface) && s.Bounds(shape).Overlaps(b) {
			visit(shape)
		}
	}
	s.broad.static.Query(b, near)
	s.broad.moving.Query(b, near)
}

// local returns a place in the frame of a shape's hull, and that frame's rotation.
func (s *Sim) local(shape int32, p geom.Pos) (geom.Vec, geom.Rot) {
	frame := &s.env.Frames[s.Shapes[shape].Body]
	return frame.Rotation.Undo(p.Sub(frame.Center)), frame.Rotation
}

// Contains reports whether a place lies in a shape.
func (s *Sim) Contains(shape int32, p geom.Pos) bool {
	point, _ := s.local(shape, p)
	return s.hulls[shape].Contains(point)
}

// Hit is where a ray enters a shape.
type Hit struct {
	Shape    int32
	Fraction float32
	Normal   geom.Vec
}

// CastRay returns the first solid shape on a ray. A tie goes to the lowest slot.
func (s *Sim) CastRay(from geom.Pos, by geom.Vec, filter *state.Surface) (best Hit, found bool) {
	// The tree is searched a little past the best hit, so that rounding in a
	// shape's own test cannot make the answer depend on the order.
	reach := float32(1)
	try := func(shape int32) {
		if s.Shapes[shape].Sensor || !filter.Accepts(&s.Shapes[shape].Surface) {
			return
		}
		start, rotation := s.local(shape, from)
		fraction, normal, hit := s.hulls[shape].Cast(start, rotation.Undo(by))
		if hit && (!found || fraction < best.Fraction || fraction == best.Fraction && shape < best.Shape) {
			best, found, reach = Hit{shape, fraction, rotation.Apply(normal)}, true, min(fraction+1e-3, 1)
		}
	}
	s.broad.static.Cast(from, by, &reach, try)
	s.broad.moving.Cast(from, by, &reach, try)
	return best, found
}
