package state

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/pool"
)

// Material is what a shape is made of.
type Material struct {
	Density     float32 `range:"density" unit:"kg/m³"`
	Friction    float32 `range:"coefficient" default:"0.6"`
	Restitution float32 `range:"fraction"`

	RollingResistance float32    `range:"coefficient"`
	ConveyorVelocity  geom3d.Vec `range:"speed" unit:"m/s"` // in the body's frame
}

// Surface is all that a shape has besides its geometry and its place.
type Surface struct {
	Material
	Group    int32
	Category uint64 `default:"1"`
	Mask     uint64 `default:"all"`
	UserData uint64
}

// Accepts reports whether the filters of two shapes let them collide.
func (s *Surface) Accepts(t *Surface) bool {
	if s.Group == t.Group && s.Group != 0 {
		return s.Group > 0
	}
	return s.Category&t.Mask != 0 && t.Category&s.Mask != 0
}

// ShapeFlags is how a shape takes part in contacts.
type ShapeFlags struct{ Sensor, OneWay, NoEvents bool }

// Shape is a piece of a body that collides.
type Shape struct {
	pool.Slot
	// FatAABB is the box that the broad phase knows the shape by. It only changes
	// when the shape leaves it.
	FatAABB geom3d.Bounds `name:"fat" range:"finite" unit:"m" rebuild:"no"`
	Geometry
	Surface
	Body int32 `range:"index" ref:"body,owner"`
	ShapeFlags
	// Unpaired says that shapes which overlap FatAABB may lack a contact with it.
	Unpaired bool `rebuild:"no"`
}

// ShouldCollide reports whether two shapes can have a contact, joints and owners aside.
func (s *State) ShouldCollide(a, b *Shape) bool {
	neitherHasVolume := !a.Kind.HasVolume() && !b.Kind.HasVolume()
	if a.Body == b.Body || neitherHasVolume || !a.Accepts(&b.Surface) {
		return false
	}
	bodyA, bodyB := s.Bodies.At(a.Body), s.Bodies.At(b.Body)
	if bodyA.Disabled || bodyB.Disabled {
		return false
	}
	if a.Sensor || b.Sensor {
		eitherMoves := bodyA.Type != Static || bodyB.Type != Static
		return a.Sensor != b.Sensor && eitherMoves
	}
	return bodyA.Type == Dynamic || bodyB.Type == Dynamic
}

// PassesFilter reports whether a query with a filter may find a shape.
func (s *State) PassesFilter(shape int32, filter *Surface) bool {
	row := s.Shapes.At(shape)
	return filter.Accepts(&row.Surface) && !s.Bodies.At(row.Body).Disabled
}
