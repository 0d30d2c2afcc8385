package kit3d

import (
	"cmp"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/role"
)

// ToySize returns the width in meters of a dropped shape, by which all the tools are scaled.
func (f *Form) ToySize() float32 {
	return cmp.Or(f.Toys.Size, geom.Clamp(float32(f.View.Bounds.Max.Sub(f.View.Bounds.Min).X/20), 0.1, 4))
}

func (f *Form) toyDensity() float32 { return cmp.Or(f.Toys.Density, 1) }

// withRoomForToys adds to a capacity what the tools may make. That keeps the user from
// taking the slots that a rule counts on.
func withRoomForToys(c physics3d.Capacity) physics3d.Capacity {
	c.Bodies = cmp.Or(c.Bodies, 1024) + kit.MaxToys
	if c.Shapes > 0 {
		c.Shapes += kit.MaxToys
	}
	if c.Contacts > 0 {
		c.Contacts += 32 * kit.MaxToys
	}
	if c.Geometries > 0 {
		c.Geometries += assortedCount
	}
	return c
}

// tagged counts the bodies that a tool made of a kind, and finds the oldest.
func tagged(w *physics3d.World, kind kit.ToyKind) (count int, oldest physics3d.Body) {
	count, id := kit.Tagged(w.Bodies(), func(id physics3d.BodyID) uint64 { return w.Body(id).UserData() }, kind)
	return count, w.Body(id)
}

// UseTools acts on an input's drag, and on the tools' buttons that were pressed.
func (f *Form) UseTools(world physics.AnyWorld, in kit.Input) (notice string, err error) {
	w := world.(*physics3d.World)
	b := Builder{World: w, Err: cmp.Or(f.drag(w, in), f.dragSoft(w, in))}
	if !in.Pressed.Has(kit.Tools) {
		return "", b.Err
	}
	target, aimed := f.View.Target(w, in.Ray)
	if in.Pressed.Has(kit.Delete) {
		notice = remove(w, in.Ray)
	}
	if !aimed {
		return notice, b.Err
	}
	size := f.ToySize()
	back := in.Ray.Direction.Unit().Neg()
	if in.Pressed.Has(kit.Drop) {
		// It starts clear of the surface, whether that is a floor or a wall.
		notice = cmp.Or(f.drop(&b, target.Add(back.AddScaled(AxisY, 1.5).Scale(size))), notice)
	}
	if in.Pressed.Has(kit.Shoot) {
		f.shoot(&b, in.Ray.Origin, target)
	}
	if in.Pressed.Has(kit.Explode) {
		b.Blast(target.Add(back.Scale(size/2)), 3*size, 14*size*f.toyDensity())
	}
	return notice, b.Err
}

func remove(w *physics3d.World, ray kit.Ray) (notice string) {
	if hit, ok := PointedSoft(w, ray); ok {
		w.SoftBody(hit.SoftBody).Destroy()
		return ""
	}
	switch hit, ok := Draggable(w, ray); {
	case !ok:
		return kit.NoticeNoBody
	case w.Body(hit.Body).UserData() == role.Protected:
		return kit.NoticeProtected
	default:
		w.Body(hit.Body).Destroy()
		return ""
	}
}

// drop adds the next of the assorted shapes. It first clears away the toys that have fallen out
// of the world.
func (f *Form) drop(b *Builder, at geom3d.Pos) (notice string) {
	const lost = 200 // m below the view
	w := b.World
	for id := range w.Bodies() {
		if body := w.Body(id); kit.IsToy(body.UserData()) && body.Position().Y < f.View.Bounds.Min.Y-lost {
			body.Destroy()
		}
	}
	count, _ := tagged(w, kit.ToyDropped)
	if count >= kit.MaxDropped {
		return kit.NoticePoolFull
	}
	b.Body(physics3d.BodyDef{Type: physics3d.Dynamic, Position: at, UserData: kit.ToyDropped.Tag(w)},
		physics3d.ShapeDef{Density: physics.Some(f.toyDensity()), RollingResistance: 0.05, UserData: role.Toy},
		b.Assorted(count, f.ToySize()/2))
	return ""
}

const assortedCount = 5

// Assorted returns the nth of five shapes that repeat, each about a radius in size.
func (b *Builder) Assorted(n int, radius float32) geom3d.Shape {
	switch n % assortedCount {
	case 0:
		return geom3d.Box(0.85*radius, 0.85*radius, 0.85*radius)
	case 1:
		return geom3d.Sphere{Radius: radius}
	case 2:
		r := 1.25 * radius
		return b.Hull(Vec(r, 0, 0), Vec(-r, 0, 0), Vec(0, r, 0), Vec(0, -r, 0), Vec(0, 0, r), Vec(0, 0, -r))
	case 3:
		return geom3d.Capsule{A: Vec(-0.7*radius, 0, 0), B: Vec(0.7*radius, 0, 0), Radius: 0.55 * radius}
	}
	return b.Cylinder(0.9*radius, 0.7*radius, 12)
}

// shoot fires a ball at a target along the line from the eye, on which nothing is in the way.
func (f *Form) shoot(b *Builder, eye, target geom3d.Pos) {
	size := f.ToySize()
	if count, oldest := tagged(b.World, kit.ToyBall); count >= kit.MaxBalls {
		oldest.Destroy()
	}
	def := Throw(b.World, eye, target, 12*size, 35*size)
	def.UserData = kit.ToyBall.Tag(b.World)
	b.Body(def, physics3d.ShapeDef{
		Density:           physics.Some(5 * f.toyDensity()),
		Restitution:       0.2,
		RollingResistance: 0.05,
		UserData:          role.Ball,
	}, geom3d.Sphere{Radius: size / 2})
}

// Throw returns the def of a bullet that will pass through a target at a speed. It starts towards
// the eye from there, by a distance or as far as the eye, and is aimed high by what it will fall.
func Throw(w *physics3d.World, eye, target geom3d.Pos, distance, speed float32) physics3d.BodyDef {
	back := eye.Sub(target)
	distance = min(distance, back.Len())
	flight := distance / speed
	return physics3d.BodyDef{
		Type:     physics3d.Dynamic,
		Position: target.Add(back.Unit().Scale(distance)),
		Velocity: back.Unit().Scale(-speed).AddScaled(w.Gravity(), -flight/2),
		Bullet:   true,
	}
}

// Blast sets off an explosion that is felt to twice its radius. It leaves a body with
// no shape there, by which the flash is drawn.
func (b *Builder) Blast(at geom3d.Pos, radius, impulse float32) {
	w := b.World
	w.Explode(physics3d.ExplosionDef{Position: at, Radius: radius / 2, Falloff: 1.5 * radius, Impulse: impulse})
	if _, old := tagged(w, kit.ToyBlast); old.Valid() {
		old.Destroy()
	}
	b.Body(physics3d.BodyDef{Position: at, UserData: kit.ToyBlast.Tag(w)}, physics3d.ShapeDef{})
}

// LastBlast returns where the last explosion in w was, and how many steps ago.
func LastBlast(w *physics3d.World) (center geom3d.Pos, age uint32, found bool) {
	_, mark := tagged(w, kit.ToyBlast)
	if !mark.Valid() {
		return geom3d.Pos{}, 0, false
	}
	return mark.Position(), kit.ToyAge(w, mark.UserData()), true
}
