package kit3d

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// Builder creates objects and keeps the first error, so that a scene reads as a
// list of what is in it.
type Builder struct {
	World *physics3d.World
	Err   error
}

// Check keeps an error, if it is the first.
func (b *Builder) Check(err error) {
	if b.Err == nil {
		b.Err = err
	}
}

// Body creates a body with any number of shapes of one material.
func (b *Builder) Body(def physics3d.BodyDef, material physics3d.ShapeDef, shapes ...geom3d.Shape) physics3d.BodyID {
	id, err := b.World.CreateBody(def)
	b.Check(err)
	if err == nil {
		b.Shapes(id, material, shapes...)
	}
	return id
}

// Shapes adds shapes of one material to a body.
func (b *Builder) Shapes(body physics3d.BodyID, material physics3d.ShapeDef, shapes ...geom3d.Shape) {
	for _, shape := range shapes {
		_, err := b.World.CreateShape(body, shape, material)
		b.Check(err)
	}
}

// Destroy destroys a body, if it was ever made and the user has not deleted it.
func (b *Builder) Destroy(id physics3d.BodyID) {
	if body := b.World.Body(id); body.Valid() {
		body.Destroy()
	}
}

// Joint creates a joint.
func (b *Builder) Joint(def physics3d.JointDef) physics3d.JointID {
	id, err := b.World.CreateJoint(def)
	b.Check(err)
	return id
}

// Dynamic creates a dynamic body of the default material, whose shapes have a role.
func (b *Builder) Dynamic(at geom3d.Pos, role uint64, shapes ...geom3d.Shape) physics3d.BodyID {
	return b.Body(physics3d.BodyDef{Type: physics3d.Dynamic, Position: at}, physics3d.ShapeDef{UserData: role}, shapes...)
}

// Static creates a static body of the default material, whose shapes have a role.
func (b *Builder) Static(at geom3d.Pos, role uint64, shapes ...geom3d.Shape) physics3d.BodyID {
	return b.Body(physics3d.BodyDef{Position: at}, physics3d.ShapeDef{UserData: role}, shapes...)
}

// Ground creates a square slab 2 m thick whose top is at y = 0.
func (b *Builder) Ground(halfWidth float32) physics3d.BodyID {
	return b.Static(geom3d.Pos{Y: -1}, 0, geom3d.Box(halfWidth, 1, halfWidth))
}

// Hull returns the hull of some points.
func (b *Builder) Hull(points ...geom3d.Vec) geom3d.Hull {
	hull, err := geom3d.NewHull(points)
	b.Check(err)
	return hull
}

// Cylinder returns a prism of some sides, about the y axis.
func (b *Builder) Cylinder(radius, halfHeight float32, sides int) geom3d.Hull {
	hull, err := geom3d.NewCylinder(radius, halfHeight, sides)
	b.Check(err)
	return hull
}
