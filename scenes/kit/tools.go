package kit

import (
	"cmp"
	"fmt"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
)

// These are the most that the tools keep in a world. A new ball replaces the oldest.
const (
	MaxDropped = 64
	maxBalls   = 8
)

// Toys says what the tools make in a scene.
type Toys struct {
	Size    float32 // m across a dropped shape; by default, to suit the view
	Density float32 // kg/m² of a dropped shape, and about that of the scene's own; default 1
}

// ToySize returns the width in metres of a dropped shape, by which all the tools are scaled.
func (s *Scene) ToySize() float32 {
	return cmp.Or(s.Toys.Size, geom.Clamp(s.View.Max.Sub(s.View.Min).X/32, 0.1, 4))
}

func (s *Scene) toyDensity() float32 { return cmp.Or(s.Toys.Density, 1) }

// withRoomForToys adds to a capacity what the tools may make. That keeps the user from
// taking the slots that a rule counts on.
func withRoomForToys(c physics.Capacity) physics.Capacity {
	const bodies = MaxDropped + maxBalls + 1 // and the marker of the last blast
	c.Bodies = cmp.Or(c.Bodies, 1024) + bodies
	if c.Shapes > 0 {
		c.Shapes += bodies
	}
	if c.Contacts > 0 {
		c.Contacts += 64 * bodies
	}
	return c
}

// The user data of a body that a tool made is a tag: one of these in the high half,
// and the step in the low half.
const (
	tagDropped uint64 = 0x5ce9e6<<40 + iota<<32
	tagBall
	tagBlast
)

func kindOf(tag uint64) uint64 { return tag &^ math.MaxUint32 }

// IsToy reports whether a body's user data says that the user dropped or shot it.
func IsToy(userData uint64) bool {
	return kindOf(userData) == tagDropped || kindOf(userData) == tagBall
}

func tag(w *physics.World, kind uint64) uint64 { return kind | w.StepCount()&math.MaxUint32 }

// tagged counts the bodies with a kind of tag, and finds the oldest.
func tagged(w *physics.World, kind uint64) (count int, oldest physics.Body) {
	oldest = w.Body(physics.BodyID{})
	for id := range w.Bodies() {
		if body := w.Body(id); kindOf(body.UserData()) == kind {
			count++
			if count == 1 || body.UserData() < oldest.UserData() {
				oldest = body
			}
		}
	}
	return count, oldest
}

// useTools acts on the tools' buttons that were pressed.
func (p *Play) useTools(in Input) error {
	b := Builder{World: p.World}
	if in.Pressed.Has(Delete) {
		p.remove(in.Pointer)
	}
	if in.Pressed.Has(Drop) {
		p.drop(&b, in.Pointer)
	}
	if in.Pressed.Has(Shoot) {
		p.shoot(&b, in.Pointer)
	}
	if in.Pressed.Has(Explode) {
		size := p.Scene.ToySize()
		b.Blast(in.Pointer, 3*size, 14*size*p.Scene.toyDensity())
	}
	return b.Err
}

func (p *Play) remove(at geom.Pos) {
	switch id, hit := Draggable(p.World, at); {
	case !hit:
		p.notice = "Point at a loose body to delete it."
	case p.World.Body(id).UserData() == role.Protected:
		p.notice = "The scene needs that body."
	default:
		p.World.Body(id).Destroy()
	}
}

// drop adds the next of the assorted shapes. It first clears away the toys that have fallen out
// of the world.
func (p *Play) drop(b *Builder, at geom.Pos) {
	const lost = 200 // m below the view
	w := p.World
	for id := range w.Bodies() {
		if body := w.Body(id); IsToy(body.UserData()) && body.Position().Y < p.Scene.View.Min.Y-lost {
			body.Destroy()
		}
	}
	count, _ := tagged(w, tagDropped)
	if count >= MaxDropped {
		p.notice = fmt.Sprintf("The pool is full: all %d shapes are out. Delete one, or rewind.", MaxDropped)
		return
	}
	b.Body(physics.BodyDef{Type: physics.Dynamic, Position: at, UserData: tag(w, tagDropped)},
		physics.ShapeDef{Density: physics.Some(p.Scene.toyDensity()), RollingResistance: 0.05, UserData: role.Toy},
		Assorted(count, p.Scene.ToySize()/2))
}

// Assorted returns the nth of five shapes that repeat, each about a radius in size.
func Assorted(n int, radius float32) geom.Shape {
	switch n % 5 {
	case 0:
		return geom.Box(0.9*radius, 0.9*radius)
	case 1:
		return geom.Circle{Radius: radius}
	case 2:
		return calc.RegularPolygon(3, 1.25*radius)
	case 3:
		return geom.Capsule{A: geom.Vec{X: -0.7 * radius}, B: geom.Vec{X: 0.7 * radius}, Radius: 0.55 * radius}
	}
	return calc.RegularPolygon(6, radius)
}

// shoot fires a ball at a place, from above and to the left of it. If a wall is in the way,
// the ball starts on the near side.
func (p *Play) shoot(b *Builder, at geom.Pos) {
	const flight = 0.3 // s from the full distance
	w := p.World
	size := p.Scene.ToySize()
	if count, oldest := tagged(w, tagBall); count >= maxBalls {
		oldest.Destroy()
	}
	back := geom.Vec{X: -10, Y: 3}.Scale(size)
	share := float32(1)
	for _, hit := range w.CastRayAll(at, back, physics.Filter{}, nil) {
		if w.Body(hit.Body).Type() == physics.Static {
			share = max(hit.Fraction-0.1, 0)
			break
		}
	}
	b.Body(physics.BodyDef{
		Type: physics.Dynamic, Position: at.Add(back.Scale(share)), Bullet: true, UserData: tag(w, tagBall),
		Velocity: back.Scale(-1/flight).AddScaled(w.Gravity(), -flight/2*share),
	}, physics.ShapeDef{
		Density:           physics.Some(5 * p.Scene.toyDensity()),
		Restitution:       0.2,
		RollingResistance: 0.05,
		UserData:          role.Ball,
	}, geom.Circle{Radius: size / 2})
}

// Blast sets off an explosion that is felt to twice its radius. It leaves a body with
// no shape there, by which the flash is drawn.
func (b *Builder) Blast(at geom.Pos, radius, impulse float32) {
	w := b.World
	w.Explode(physics.ExplosionDef{Position: at, Radius: radius / 2, Falloff: 1.5 * radius, Impulse: impulse})
	if _, old := tagged(w, tagBlast); old.Valid() {
		old.Destroy()
	}
	b.Body(physics.BodyDef{Position: at, UserData: tag(w, tagBlast)}, physics.ShapeDef{})
}

// LastBlast returns where the last explosion in w was, and how many steps ago.
func LastBlast(w *physics.World) (center geom.Pos, age uint32, found bool) {
	_, mark := tagged(w, tagBlast)
	if !mark.Valid() {
		return geom.Pos{}, 0, false
	}
	return mark.Position(), uint32(w.StepCount()) - uint32(mark.UserData()), true
}
