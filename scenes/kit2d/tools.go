package kit2d

import (
	"cmp"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
)

// ToySize returns the width in meters of a dropped shape, by which all the tools are scaled.
func (f *Form) ToySize() float32 {
	return cmp.Or(f.Toys.Size, geom.Clamp(f.View.Max.Sub(f.View.Min).X/32, 0.1, 4))
}

func (f *Form) toyDensity() float32 { return cmp.Or(f.Toys.Density, 1) }

// withRoomForToys adds to a capacity what the tools may make. That keeps the user from
// taking the slots that a rule counts on.
func withRoomForToys(c physics.Capacity) physics.Capacity {
	const bodies = kit.MaxToys
	c.Bodies = cmp.Or(c.Bodies, 1024) + bodies
	if c.Shapes > 0 {
		c.Shapes += bodies
	}
	if c.Contacts > 0 {
		c.Contacts += 64 * bodies
	}
	return c
}

// tagged counts the bodies that a tool made of a kind, and finds the oldest.
func tagged(w *physics.World, kind kit.ToyKind) (count int, oldest physics.Body) {
	count, id := kit.Tagged(w.Bodies(), func(id physics.BodyID) uint64 { return w.Body(id).UserData() }, kind)
	return count, w.Body(id)
}

// UseTools acts on an input's drag, and on the tools' buttons that were pressed.
func (f *Form) UseTools(world physics.AnyWorld, in kit.Input) (notice string, err error) {
	w := world.(*physics.World)
	b := Builder{World: w, Err: f.drag(w, in)}
	if in.Pressed.Has(kit.Delete) {
		notice = remove(w, in.Pointer)
	}
	if in.Pressed.Has(kit.Drop) {
		notice = cmp.Or(f.drop(&b, in.Pointer), notice)
	}
	if in.Pressed.Has(kit.Shoot) {
		f.shoot(&b, in.Pointer)
	}
	if in.Pressed.Has(kit.Explode) {
		size := f.ToySize()
		b.Blast(in.Pointer, 3*size, 14*size*f.toyDensity())
	}
	return notice, b.Err
}

func remove(w *physics.World, at geom.Pos) (notice string) {
	switch id, hit := Draggable(w, at); {
	case !hit:
		return kit.NoticeNoBody
	case w.Body(id).UserData() == role.Protected:
		return kit.NoticeProtected
	default:
		w.Body(id).Destroy()
		return ""
	}
}

// drop adds the next of the assorted shapes. It first clears away the toys that have fallen out
// of the world.
func (f *Form) drop(b *Builder, at geom.Pos) (notice string) {
	const lost = 200 // m below the view
	w := b.World
	for id := range w.Bodies() {
		if body := w.Body(id); kit.IsToy(body.UserData()) && body.Position().Y < f.View.Min.Y-lost {
			body.Destroy()
		}
	}
	count, _ := tagged(w, kit.ToyDropped)
	if count >= kit.MaxDropped {
		return kit.NoticePoolFull
	}
	b.Body(physics.BodyDef{Type: physics.Dynamic, Position: at, UserData: kit.ToyDropped.Tag(w)},
		physics.ShapeDef{Density: physics.Some(f.toyDensity()), RollingResistance: 0.05, UserData: role.Toy},
		Assorted(count, f.ToySize()/2))
	return ""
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
func (f *Form) shoot(b *Builder, at geom.Pos) {
	const flight = 0.3 // s from the full distance
	w := b.World
	size := f.ToySize()
	if count, oldest := tagged(w, kit.ToyBall); count >= kit.MaxBalls {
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
		Type: physics.Dynamic, Position: at.Add(back.Scale(share)), Bullet: true, UserData: kit.ToyBall.Tag(w),
		Velocity: back.Scale(-1/flight).AddScaled(w.Gravity(), -flight/2*share),
	}, physics.ShapeDef{
		Density:           physics.Some(5 * f.toyDensity()),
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
	if _, old := tagged(w, kit.ToyBlast); old.Valid() {
		old.Destroy()
	}
	b.Body(physics.BodyDef{Position: at, UserData: kit.ToyBlast.Tag(w)}, physics.ShapeDef{})
}

// LastBlast returns where the last explosion in w was, and how many steps ago.
func LastBlast(w *physics.World) (center geom.Pos, age uint32, found bool) {
	_, mark := tagged(w, kit.ToyBlast)
	if !mark.Valid() {
		return geom.Pos{}, 0, false
	}
	return mark.Position(), kit.ToyAge(w, mark.UserData()), true
}
