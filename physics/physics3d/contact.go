package physics3d

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Contact is where two solid shapes touch in one direction. A shape may have several with a mesh, a height field or voxels.
//
// A plane, a mesh or a height field is always A, and else a grid of voxels is. Of two grids or two convex shapes either may be, whatever their order in an event.
type Contact struct {
	ShapeA, ShapeB ShapeID
	BodyA, BodyB   BodyID
	Normal         geom3d.Vec // from A to B
	Count          int        // of points: 1 to 4
	Points         [4]ContactPoint
	// These are the impulses of friction on B in the last substep: against sliding, in N·s, and against
	// twisting about the normal, in N·m·s.
	FrictionImpulse geom3d.Vec
	TwistImpulse    float32
	// Triangle is the number of A's deepest triangle, or −1 if A is not a mesh or a height field.
	Triangle int
	Material int // of that triangle
	// These are the cells at the first point, of the shapes that are grids.
	VoxelA, VoxelB Voxel

	place uint8 // among the contacts of its two shapes
}

// ContactPoint is one point of a [Contact].
type ContactPoint struct {
	Position      geom3d.Pos
	Separation    float32 // m; below 0 for an overlap, and up to 0.1 for a raised corner of a face that touches
	NormalImpulse float32 // on B in the last substep, in N·s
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
		return cmp.Or(cmp.Compare(c.ShapeA.Index(), d.ShapeA.Index()), cmp.Compare(c.ShapeB.Index(), d.ShapeB.Index()), cmp.Compare(c.place, d.place))
	})
	return dst
}

func (w *World) contact(c *state.Contact) Contact {
	shapeA, shapeB := w.shapeAt(c.ShapeA), w.shapeAt(c.ShapeB)
	contact := Contact{
		ShapeA: shapeA, ShapeB: shapeB,
		BodyA: w.Shape(shapeA).Body(), BodyB: w.Shape(shapeB).Body(),
		Count:           int(c.Count),
		FrictionImpulse: c.Friction, TwistImpulse: c.Twist,
		Triangle: int(c.Triangle) - 1, Material: int(c.Material),
		place: c.Place,
	}
	for i := range contact.Count {
		position, normal, separation := w.sim.Queries.ContactPoint(c, i)
		contact.Normal = normal
		contact.Points[i] = ContactPoint{
			Position:      position,
			Separation:    separation,
			NormalImpulse: c.Impulses[i],
		}
	}
	contact.VoxelA = struckVoxel(w.sim.Queries.CellTouched(c.ShapeA, contact.Points[0].Position))
	contact.VoxelB = struckVoxel(w.sim.Queries.CellTouched(c.ShapeB, contact.Points[0].Position))
	return contact
}
