package physics

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Contact is where two solid shapes touch.
type Contact struct {
	ShapeA, ShapeB ShapeID
	BodyA, BodyB   BodyID
	Normal         geom.Vec // from A to B
	Count          int      // of points: 1 or 2
	Points         [2]ContactPoint
}

// ContactPoint is one point of a [Contact].
type ContactPoint struct {
	Position   geom.Pos
	Separation float32 // m; below 0 for an overlap
	// The impulses on B in the last substep, in N·s. The tangent is the normal's
	// [geom.Vec.Right].
	NormalImpulse, TangentImpulse float32
}

// Contacts appends the body's touching contacts to dst, in the order of their
// shapes' slots. Which shapes touch is found at the start of a step, so a contact
// outlasts a jump by one step. Its Separation is measured at the bodies' present poses.
func (b Body) Contacts(dst []Contact) []Contact {
	if !b.Valid() {
		return dst
	}
	start := len(dst)
	b.w.sim.Queries.EachTouch(b.id.Index, func(c *state.Contact) {
		dst = append(dst, b.w.contact(c))
	})
	slices.SortFunc(dst[start:], func(c, d Contact) int {
		return cmp.Or(cmp.Compare(c.ShapeA.Index(), d.ShapeA.Index()), cmp.Compare(c.ShapeB.Index(), d.ShapeB.Index()))
	})
	return dst
}

func (w *World) contact(c *state.Contact) Contact {
	shapeA, shapeB := w.shapeAt(c.ShapeA), w.shapeAt(c.ShapeB)
	contact := Contact{
		ShapeA: shapeA, ShapeB: shapeB,
		BodyA: w.Shape(shapeA).Body(), BodyB: w.Shape(shapeB).Body(),
		Count: int(c.Count),
	}
	for i := range contact.Count {
		position, normal, separation := w.sim.Queries.ContactPoint(c, i)
		contact.Normal = normal
		contact.Points[i] = ContactPoint{
			Position:       position,
			Separation:     separation,
			NormalImpulse:  c.Impulses[i].Normal,
			TangentImpulse: c.Impulses[i].Tangent,
		}
	}
	return contact
}
