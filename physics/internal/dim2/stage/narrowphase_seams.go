package stage

import (
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// mendSeam corrects the new manifold of shapes a and b, with b at a pose in a's frame, if it is at a
// seam between the polygons of a body that is not dynamic. It reads no other manifold, since other
// workers are writing those.
func (np *NarrowPhase) mendSeam(m *collide.Manifold, a, b int32, pose collide.Transform) {
	ground, visitor := a, b
	switch {
	case np.isGround(a):
	case np.isGround(b):
		ground, visitor = b, a
		pose = pose.Inverse()
	default:
		return
	}

	seam := collide.Seam{Ground: np.shapes.Convex(ground), Visitor: np.shapes.Convex(visitor), Pose: pose, GroundIsB: ground == b}
	own := np.state.Shapes.At(ground)
	// The visitor's contacts lead to the shapes nearby that can collide with it.
	for contact, other := range np.contacts.byShape.At(visitor) {
		row := np.state.Shapes.At(other)
		adjoins := other != ground && row.Body == own.Body && row.FatAABB.Overlaps(own.FatAABB)
		if adjoins && !row.Sensor && !np.contacts.passing.Has(contact) && np.shapes.Convex(other).SharpEdged() {
			seam.AddNeighbor(np.shapes.Convex(other))
		}
	}
	seam.Mend(m)
}

// isGround reports whether a shape is sharp-edged, and is on a body that is not dynamic.
func (np *NarrowPhase) isGround(shape int32) bool {
	body := np.state.Shapes.At(shape).Body
	// The inverse mass is at hand, and rules out nearly every dynamic body.
	return np.env.SolverBodies[body].InvMass == 0 && np.state.Bodies.At(body).Type != state.Dynamic && np.shapes.Convex(shape).SharpEdged()
}
