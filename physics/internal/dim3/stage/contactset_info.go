package stage

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// updateInfo copies what the kernels need to know of a contact. It writes only to that contact's info, and
// leaves it to the caller to tell [ContactSet.classifyByMaterial].
func (cs *ContactSet) updateInfo(contact int32) {
	c := cs.state.Contacts.At(contact)
	a, b := cs.state.Shapes.At(c.ShapeA), cs.state.Shapes.At(c.ShapeB)
	colliderA, colliderB := cs.shapes.Collider(c.ShapeA), cs.shapes.Collider(c.ShapeB)
	ofA := cs.materialOf(c.ShapeA, c.Material)
	info := &cs.env.ContactInfos[contact]
	*info = lanes.ContactInfo{
		BodyA: a.Body, BodyB: b.Body,
		Reach:         colliderB.MaxExtent,
		Radius:        colliderB.Radius,
		Friction:      mixFriction(ofA.Friction, b.Friction),
		Restitution:   max(ofA.Restitution, b.Restitution),
		RollingLever:  float32(max(a.RollingResistance, b.RollingResistance) * rollingRadius(colliderA, colliderB)),
		ConveyorA:     a.ConveyorVelocity,
		ConveyorB:     b.ConveyorVelocity,
		InvMassScaleA: 1, InvMassScaleB: 1,
	}
	copyManifoldInfo(info, c)

	bodyA, bodyB := cs.state.Bodies.At(a.Body), cs.state.Bodies.At(b.Body)
	switch {
	case bodyA.Type != state.Dynamic || bodyB.Type != state.Dynamic:
	case bodyA.Dominance > bodyB.Dominance:
		info.InvMassScaleA = 0
	case bodyB.Dominance > bodyA.Dominance:
		info.InvMassScaleB = 0
	}
}

// copyManifoldInfo is the part of updateInfo that changes with each new manifold.
func copyManifoldInfo(info *lanes.ContactInfo, c *state.Contact) {
	info.Slack = c.Slack
	info.Count = float32(c.Count)
}

// materialOf returns what a shape is made of, where its triangles have some material.
func (cs *ContactSet) materialOf(shape int32, index uint8) mesh.Material {
	if material, isOwn := cs.shapes.Collider(shape).Material(index); isOwn {
		return material
	}
	row := cs.state.Shapes.At(shape)
	return mesh.Material{Friction: row.Friction, Restitution: row.Restitution}
}

// mixFriction returns the friction between two materials. That between equal ones is exactly theirs.
func mixFriction(a, b float32) float32 {
	if math.Float32bits(a) == math.Float32bits(b) {
		return a
	}
	return geom.Sqrt(float32(a * b))
}

// rollingRadius returns the larger radius of two shapes. If neither is round, it is that of the largest
// ball that fits in both.
func rollingRadius(a, b *collide.Shape) float32 {
	switch radius := max(a.Radius, b.Radius); {
	case radius > 0:
		return radius
	case a.Kind.IsConvex():
		return min(a.Inradius, b.Inradius)
	default:
		return b.Inradius
	}
}
