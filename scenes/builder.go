package scenes

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// builder creates objects and keeps the first error, so that a scene reads as a
// list of what is in it.
type builder struct {
	world *physics.World
	err   error
}

func (b *builder) check(err error) {
	if b.err == nil {
		b.err = err
	}
}

// body creates a body with any number of shapes of one material.
func (b *builder) body(def physics.BodyDef, material physics.ShapeDef, shapes ...geom.Shape) physics.BodyID {
	id, err := b.world.CreateBody(def)
	b.check(err)
	if err == nil {
		b.shapes(id, material, shapes...)
	}
	return id
}

// shapes adds shapes of one material to a body.
func (b *builder) shapes(body physics.BodyID, material physics.ShapeDef, shapes ...geom.Shape) {
	for _, shape := range shapes {
		_, err := b.world.CreateShape(body, shape, material)
		b.check(err)
	}
}

// discard destroys a body, if it was ever made and the user has not deleted it.
func (b *builder) discard(id physics.BodyID) {
	if body := b.world.Body(id); body.Valid() {
		body.Destroy()
	}
}

func (b *builder) joint(def physics.JointDef) physics.JointID {
	id, err := b.world.CreateJoint(def)
	b.check(err)
	return id
}

// loose creates a dynamic body of the default material.
func (b *builder) loose(at geom.Pos, shapes ...geom.Shape) physics.BodyID {
	return b.body(physics.BodyDef{Type: physics.Dynamic, Position: at}, physics.ShapeDef{}, shapes...)
}

// fixed creates a static body of the default material.
func (b *builder) fixed(at geom.Pos, shapes ...geom.Shape) physics.BodyID {
	return b.body(physics.BodyDef{Position: at}, physics.ShapeDef{}, shapes...)
}

// chain creates a static body with a chain, whose points are places in the world.
func (b *builder) chain(def physics.ChainDef) physics.BodyID {
	body := b.fixed(geom.Pos{})
	_, err := b.world.CreateChain(body, def)
	b.check(err)
	return body
}

// room creates four walls of a thickness around a box.
func (b *builder) room(inside geom.Bounds, thickness float32, material physics.ShapeDef) {
	size, t := inside.Max.Sub(inside.Min), float32(thickness/2)
	half := size.Scale(0.5)
	floor, wall := geom.Box(half.X+thickness, t), geom.Box(t, half.Y)
	b.body(physics.BodyDef{Position: inside.Min.Add(half)}, material,
		floor.At(geom.Vec{Y: -half.Y - t}, 0), floor.At(geom.Vec{Y: half.Y + t}, 0),
		wall.At(geom.Vec{X: -half.X - t}, 0), wall.At(geom.Vec{X: half.X + t}, 0))
}

// place puts a body somewhere, level and at rest.
func place(body physics.Body, at geom.Pos) {
	body.SetPose(at, 0)
	body.SetVelocity(geom.Vec{})
	body.SetSpin(0)
}

// begin gives the game block its first value.
func begin[T any](b *builder, game T) {
	block, err := physics.GameOf[T](b.world)
	b.check(err)
	block.Set(game)
}

// points pairs up coordinates.
func points(xy ...float32) (all []geom.Vec) {
	for i := 0; i+1 < len(xy); i += 2 {
		all = append(all, geom.Vec{X: xy[i], Y: xy[i+1]})
	}
	return all
}

// ground creates a slab 2 m thick whose top is at y = 0.
func (b *builder) ground(halfWidth float32) {
	b.body(physics.BodyDef{Position: geom.Pos{Y: -1}}, physics.ShapeDef{}, geom.Box(halfWidth, 1))
}

// floor is ground that is deep enough to fill the bottom of the view.
func (b *builder) floor(halfWidth float32) { b.fixed(geom.Pos{Y: -15}, geom.Box(halfWidth, 15)) }

// pyramid stacks one-metre boxes, the left one of the bottom row centered at first.
func (b *builder) pyramid(rows int, first geom.Pos) {
	for row := range rows {
		for k := range rows - row {
			at := geom.Pos{X: first.X + float64(float64(row+2*k)/2), Y: first.Y + float64(row)}
			b.body(physics.BodyDef{Type: physics.Dynamic, Position: at}, physics.ShapeDef{}, geom.Box(0.5, 0.5))
		}
	}
}

// view returns the box from (x0, y0) to (x1, y1).
func view(x0, y0, x1, y1 float64) geom.Bounds {
	return geom.Bounds{Min: geom.Pos{X: x0, Y: y0}, Max: geom.Pos{X: x1, Y: y1}}
}
