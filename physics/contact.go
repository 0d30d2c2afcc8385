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
// outlasts a jump by one step; its Separation is that of now.
func (b Body) Contacts(dst []Contact) []Contact {
	if !b.Valid() {
		return dst
	}
	start := len(dst)
	b.w.sim.Queries.EachTouch(b.id.Index, func(c *state.Contact) { dst = append(dst, b.w.contact(c)) })
	slices.SortFunc(dst[start:], func(c, d Contact) int {
		return cmp.Or(cmp.Compare(c.ShapeA.Index(), d.ShapeA.Index()), cmp.Compare(c.ShapeB.Index(), d.ShapeB.Index()))
	})
	return dst
}

func (w *World) contact(c *state.Contact) Contact {
	a, b := w.shapeAt(c.ShapeA), w.shapeAt(c.ShapeB)
	out := Contact{ShapeA: a, ShapeB: b, BodyA: w.Shape(a).Body(), BodyB: w.Shape(b).Body(), Count: int(c.Count)}
	for i := range out.Count {
		p := &out.Points[i]
		p.Position, out.Normal, p.Separation = w.sim.Queries.ContactPoint(c, i)
		p.NormalImpulse, p.TangentImpulse = c.Impulses[i].Normal, c.Impulses[i].Tangent
	}
	return out
}
