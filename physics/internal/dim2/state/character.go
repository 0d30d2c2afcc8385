package state

import (
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
)

// CharacterSettings is what the game chooses about how a character moves.
type CharacterSettings struct {
	MaxSlope     float32 `range:"slope" unit:"rad"`
	StepHeight   float32 `range:"radius" unit:"m"`
	SnapDistance float32 `range:"radius" unit:"m"`
	Mass         float32 `range:"mass" unit:"kg"`
	PushForce    float32 `range:"budget" unit:"N"`
	GravityScale float32 `range:"gravityScale" default:"1"`
}

// Support is what a character stands on.
type Support struct {
	Ground pool.ID  `ref:"shape"`             // a shape, or none
	Anchor geom.Vec `range:"offset" unit:"m"` // its feet, in the frame of that shape's body
	Normal geom.Vec `range:"unit"`            // of the ground
	// GroundVelocity is the ground's velocity. In the air, the character keeps the X of its last ground's.
	GroundVelocity geom.Vec `name:"carry" range:"speed" unit:"m/s"`
}

// CharacterOptions is what the game chooses about how other things act on a character.
type CharacterOptions struct {
	KnockbackDamping float32 `range:"rate" unit:"1/s" default:"4"`
	Solid            bool    // it blocks and carries other solid characters
	Pushable         bool    // explosions and dynamic bodies knock it back
	_                [2]uint8
}

// Jaw is one of the two things that a character is crushed between.
type Jaw struct {
	Shape  pool.ID  `ref:"shape"`
	Normal geom.Vec `range:"unit"` // toward the character, as it was when they met
}

// Character moves a kinematic body, whose one solid shape is a capsule or a box that stands on its
// origin. Any other shapes of that body are sensors.
type Character struct {
	pool.Slot
	CharacterSettings
	Velocity geom.Vec `range:"speed" unit:"m/s"` // over the ground
	Support
	Body     int32 `range:"index" ref:"body,owner"`
	Dropping bool  // through what it stands on, in the next step
	Box      bool  // its shape is a box
	Lifting  bool  // the last step pushed a body up with its head
	_        uint8
	// Height is as the game gave it, which its shape may have rounded. It is 0 in a recording of release 0.1.
	Height    float32 `range:"radius" unit:"m"`
	Knockback float32 `range:"speed" unit:"m/s"` // along x, on top of its velocity
	CharacterOptions
	Jaws [2]Jaw // what crushes it, and what that presses it against
}

// Crushed reports whether the last step left the character with no room.
func (c *Character) Crushed() bool { return c.Jaws[0].Shape != pool.ID{} }

// Grounded reports whether the character stands on something.
func (c *Character) Grounded() bool { return c.Ground != pool.ID{} }

// ForgetPlace drops what only holds where the character was.
func (c *Character) ForgetPlace() {
	c.Support = Support{}
	c.Jaws = [2]Jaw{}
	c.Lifting = false
	c.Knockback = 0
}

// Knock changes the character's motion at once. The part along x is kept apart from its velocity,
// since a game sets that before each step.
func (c *Character) Knock(change geom.Vec) {
	c.Knockback = geom.Clamp(c.Knockback+change.X, -limit.Speed, limit.Speed)
	c.Velocity.Y = geom.Clamp(c.Velocity.Y+change.Y, -limit.Speed, limit.Speed)
}

// ApplyImpulse knocks the character back by an impulse, unless it has no mass.
func (c *Character) ApplyImpulse(impulse geom.Vec) {
	if c.Mass > 0 {
		c.Knock(impulse.Scale(1 / max(c.Mass, limit.MinMass)))
	}
}

// CharacterOf returns the slot of the character that moves a body.
func (s *State) CharacterOf(body int32) int32 {
	return int32(slices.IndexFunc(s.Characters.Rows, func(c Character) bool { return c.Live() && c.Body == body }))
}

// StandingCapsule returns a character's capsule. It is a circle if its straight part would be too short.
func StandingCapsule(radius, height float32, up geom.Vec) Geometry {
	bottom := up.Scale(radius)
	top := up.Scale(height - radius)
	if top.Sub(bottom).Len() < geom.MinEdge {
		return Geometry{Count: 1, Radius: radius, Points: [geom.MaxVertices]geom.Vec{bottom}}
	}
	return Geometry{Count: 2, Radius: radius, Points: [geom.MaxVertices]geom.Vec{bottom, top}}
}

// StandingBox returns a character's box, which reaches a radius to each side.
func StandingBox(radius, height float32, up geom.Vec) Geometry {
	top := up.Scale(height).Y
	low, high := min(top, 0), max(top, 0)
	return Geometry{Count: 4, Points: [geom.MaxVertices]geom.Vec{
		{X: -radius, Y: low}, {X: radius, Y: low}, {X: radius, Y: high}, {X: -radius, Y: high},
	}}
}

// CharacterSize returns half the width, and the height, of a character's capsule or box.
func (g *Geometry) CharacterSize() (radius, height float32) {
	for _, p := range g.Points[:g.Count] {
		radius = max(radius, p.X)
		height = max(height, geom.Abs(p.Y))
	}
	return radius + g.Radius, height + g.Radius
}
