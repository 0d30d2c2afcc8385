package stage

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// updateInfo copies what the kernels need that depends on the order of a contact's shapes.
func (cs *ContactSet) updateInfo(contact int32) {
	c := cs.state.Contacts.At(contact)
	info := &cs.env.ContactInfos[contact]
	info.BodyA = cs.state.Shapes.At(c.ShapeA).Body
	info.BodyB = cs.state.Shapes.At(c.ShapeB).Body
	copyManifoldInfo(info, c, cs.shapes.Convex(c.ShapeB))

	info.InvMassScaleA, info.InvMassScaleB = 1, 1
	a, b := cs.state.Bodies.At(info.BodyA), cs.state.Bodies.At(info.BodyB)
	if a.Dominance == b.Dominance || a.Type != state.Dynamic || b.Type != state.Dynamic {
		return
	}
	if a.Dominance > b.Dominance {
		info.InvMassScaleA = 0
	} else {
		info.InvMassScaleB = 0
	}
}

// copyManifoldInfo is the part of updateInfo that changes with each new manifold.
func copyManifoldInfo(info *lanes.ContactInfo, c *state.Contact, convexB *collide.Convex) {
	info.Reach = convexB.MaxExtent
	info.Radius = convexB.Radius
	info.Slack = c.Slack
	info.HasSecondPoint = float32(c.Count >> 1)
}

// mixFriction returns the friction between two shapes. A contact keeps it when the two change
// places, so not even the sign of a zero may depend on their order.
func mixFriction(a, b *state.Shape) float32 {
	if math.Float32bits(a.Friction) == math.Float32bits(b.Friction) {
		return a.Friction
	}
	return geom.Sqrt(float32(a.Friction * b.Friction))
}
