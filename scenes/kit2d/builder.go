package kit2d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
)

// Builder creates objects and keeps the first error, so that a scene reads as a
// list of what is in it.
type Builder struct {
	World *physics.World
	Err   error
}

// Check keeps an error, if it is the first.
func (b *Builder) Check(err error) {
	if b.Err == nil {
		b.Err = err
	}
}

// Body creates a body with any number of shapes of one material.
func (b *Builder) Body(def physics.BodyDef, material physics.ShapeDef, shapes ...geom.Shape) physics.BodyID {
	id, err := b.World.CreateBody(def)
	b.Check(err)
	if err == nil {
		b.Shapes(id, material, shapes...)
	}
	return id
}

// Shapes adds shapes of one material to a body.
func (b *Builder) Shapes(body physics.BodyID, material physics.ShapeDef, shapes ...geom.Shape) {
	for _, shape := range shapes {
		_, err := b.World.CreateShape(body, shape, material)
		b.Check(err)
	}
}

// Destroy destroys a body, if it was ever made and the user has not deleted it.
func (b *Builder) Destroy(id physics.BodyID) {
	if body := b.World.Body(id); body.Valid() {
		body.Destroy()
	}
}

// Joint creates a joint.
func (b *Builder) Joint(def physics.JointDef) physics.JointID {
	id, err := b.World.CreateJoint(def)
	b.Check(err)
	return id
}

// Dynamic creates a dynamic body of the default material.
func (b *Builder) Dynamic(at geom.Pos, shapes ...geom.Shape) physics.BodyID {
	return b.Body(physics.BodyDef{Type: physics.Dynamic, Position: at}, physics.ShapeDef{}, shapes...)
}

// Static creates a static body of the default material.
func (b *Builder) Static(at geom.Pos, shapes ...geom.Shape) physics.BodyID {
	return b.Body(physics.BodyDef{Position: at}, physics.ShapeDef{}, shapes...)
}

// Chain creates a static body with a chain, whose points are places in the world.
func (b *Builder) Chain(def physics.ChainDef) physics.BodyID {
	body := b.Static(geom.Pos{})
	_, err := b.World.CreateChain(body, def)
	b.Check(err)
	return body
}

// Room creates four walls of a thickness around a box.
func (b *Builder) Room(inside geom.Bounds, thickness float32, material physics.ShapeDef) {
	half := inside.Max.Sub(inside.Min).Scale(0.5)
	t := float32(thickness / 2)
	floor := geom.Box(half.X+thickness, t)
	wall := geom.Box(t, half.Y)
	b.Body(physics.BodyDef{Position: inside.Min.Add(half)}, material,
		floor.At(geom.Vec{Y: -half.Y - t}, 0), floor.At(geom.Vec{Y: half.Y + t}, 0),
		wall.At(geom.Vec{X: -half.X - t}, 0), wall.At(geom.Vec{X: half.X + t}, 0))
}

// Teleport puts a body somewhere, level and at rest.
func Teleport(body physics.Body, at geom.Pos) {
	body.SetPose(at, 0)
	body.SetVelocity(geom.Vec{})
	body.SetSpin(0)
}

// Ground creates a slab 2 m thick whose top is at y = 0.
func (b *Builder) Ground(halfWidth float32) {
	b.Body(physics.BodyDef{Position: geom.Pos{Y: -1}}, physics.ShapeDef{}, geom.Box(halfWidth, 1))
}

// Floor is ground that is deep enough to fill the bottom of the view.
func (b *Builder) Floor(halfWidth float32) { b.Static(geom.Pos{Y: -15}, geom.Box(halfWidth, 15)) }

// Pyramid stacks one-meter boxes, the left one of the bottom row centered at first.
func (b *Builder) Pyramid(rows int, first geom.Pos) {
	for row := range rows {
		for k := range rows - row {
			at := geom.Pos{X: first.X + float64(float64(row+2*k)/2), Y: first.Y + float64(row)}
			b.Body(physics.BodyDef{Type: physics.Dynamic, Position: at}, physics.ShapeDef{}, geom.Box(0.5, 0.5))
		}
	}
}

// FillParticles fills a shape with particles.
func (b *Builder) FillParticles(shape geom.Shape, def physics.ParticleDef) {
	_, err := b.World.FillParticles(shape, def)
	b.Check(err)
}

// Splash fills a shape with particles at the pointer, if Fire was pressed and the pointer is in a
// box. In a full world, the particles that have the least time left make way.
func (b *Builder) Splash(in kit.Input, inside geom.Bounds, shape geom.Shape, def physics.ParticleDef) {
	def.Position = in.Pointer
	if !in.Pressed.Has(kit.Fire) || !inside.ContainsPoint(in.Pointer) {
		return
	}
	const room = 200 // particles
	w := b.World
	for left := float32(1); left <= def.Lifetime && w.Capacity().Particles-w.Counters().Particles < room; left++ {
		for id := range w.Particles() {
			if p := w.Particle(id); p.Lifetime() > 0 && p.Lifetime() <= left {
				p.Destroy()
			}
		}
	}
	b.FillParticles(shape, def)
}
