package state

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/pool"
)

// Material is what a shape is made of.
type Material struct {
	Density     float32 `range:"density" unit:"kg/m²"`
	Friction    float32 `range:"coefficient" default:"0.6"`
	Restitution float32 `range:"fraction"`

	RollingResistance float32 `range:"coefficient"`
	ConveyorSpeed     float32 `range:"speed" unit:"m/s"`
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

// ShapeSettings is the part of a [Shape] that no step changes.
type ShapeSettings struct {
	Geometry
	Surface
	Body  int32 `range:"index" ref:"body,owner"`
	Chain int32 `range:"index" ref:"chain,plus1"` // the chain that it is a link of plus 1, or 0
}

// ShapeFlags is how a shape takes part in contacts.
type ShapeFlags struct{ Sensor, OneWay, NoEvents bool }

// Shape is a piece of a body that collides.
type Shape struct {
	pool.Slot
	// FatAABB is the box that the broad phase knows the shape by. It only changes
	// when the shape leaves it.
	FatAABB geom.Bounds `name:"fat" range:"finite" unit:"m" rebuild:"no"`
	ShapeSettings
	ShapeFlags
	// Unpaired says that shapes which overlap FatAABB may lack a contact with it.
	Unpaired bool `rebuild:"no"`
	// Owner is the body of the character that the shape passes through plus 1, or 0.
	Owner int32 `range:"index" ref:"body,plus1"`
}

// IsOwnedBy reports whether the shape passes through a character's body.
func (s *Shape) IsOwnedBy(body int32) bool { return s.Owner == body+1 }

// Chain is a run of one-sided links. Each link is a [Shape] that names it.
type Chain struct {
	pool.Slot
	UserData uint64
	Body     int32 `range:"index" ref:"body,owner"`
	_        int32
}

// ShouldCollide reports whether two shapes can have a contact, joints aside.
func (s *State) ShouldCollide(a, b *Shape) bool {
	bothAreLinks := a.Chain != 0 && b.Chain != 0
	if a.Body == b.Body || bothAreLinks || !a.Accepts(&b.Surface) {
		return false
	}
	if a.IsOwnedBy(b.Body) || b.IsOwnedBy(a.Body) {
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
