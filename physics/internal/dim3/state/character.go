package state

import (
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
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

// CharacterOptions is what the game chooses about how other things act on a character.
type CharacterOptions struct {
	KnockbackDamping float32 `range:"rate" unit:"1/s" default:"4"`
	Solid            bool    // it blocks and carries other solid characters
	Pushable         bool    // explosions and dynamic bodies knock it back
	_                [2]uint8
}

// CharacterSize describes a character's solid shape.
type CharacterSize struct {
	Height, Radius float32 `range:"radius" unit:"m"`
	Box            bool    // it is a box, and not a capsule
	_              [3]uint8
}

// Geometry returns the shape that stands on the origin. A capsule is a sphere if its straight part would be too short.
func (z CharacterSize) Geometry() Geometry {
	if z.Box {
		half := float32(0.5 * z.Height)
		return Geometry{Kind: Box, Offset: geom3d.Vec{Y: half}, Extent: geom3d.Vec{X: z.Radius, Y: half, Z: z.Radius}, Rotation: geom3d.NoRot()}
	}
	bottom := geom3d.Vec{Y: z.Radius}
	top := geom3d.Vec{Y: z.Height - z.Radius}
	if top.Y-bottom.Y < geom.MinEdge {
		return Geometry{Kind: Sphere, Radius: z.Radius, Offset: bottom}
	}
	return Geometry{Kind: Capsule, Radius: z.Radius, Offset: bottom, Extent: top}
}

// Support is what a character stands on.
type Support struct {
	Ground pool.ID    `ref:"shape"`             // a shape, or none
	Anchor geom3d.Vec `range:"offset" unit:"m"` // its feet, in the frame of that shape's body
	Normal geom3d.Vec `range:"unit"`            // of the ground
	// GroundVelocity is the ground's velocity. In the air, the character keeps the level part of its last ground's.
	GroundVelocity geom3d.Vec `name:"carry" range:"speed" unit:"m/s"`
}

// Jaw is one of the two things that a character is crushed between.
type Jaw struct {
	Shape  pool.ID    `ref:"shape"`
	Normal geom3d.Vec `range:"unit"` // toward the character, as it was when they met
}

// Character moves a kinematic body, whose one solid shape is a capsule or a box that stands on its
// origin. Any other shapes of that body are sensors. Up is +y.
type Character struct {
	pool.Slot
	CharacterSettings
	CharacterSize
	CharacterOptions
	Velocity  geom3d.Vec `range:"speed" unit:"m/s"` // over the ground
	Knockback geom3d.Vec `range:"speed" unit:"m/s"` // level, and on top of its velocity
	Support
	Jaws     [2]Jaw // what crushes it, and what that presses it against
	Body     int32  `range:"index" ref:"body,owner"`
	Dropping bool   // through what it stands on, in the next step
	Lifting  bool   // the last step pushed a body up with its head
	_        [2]uint8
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
	c.Knockback = geom3d.Vec{}
}

// Knock changes the character's motion at once. The level part is kept apart from its velocity,
// since a game sets that before each step.
func (c *Character) Knock(change geom3d.Vec) {
	c.Knockback = Saturate(geom3d.Vec{X: c.Knockback.X + change.X, Z: c.Knockback.Z + change.Z}, limit.Speed)
	c.Velocity.Y = geom.Clamp(c.Velocity.Y+change.Y, -limit.Speed, limit.Speed)
}

// ApplyImpulse knocks the character back by an impulse, unless it has no mass.
func (c *Character) ApplyImpulse(impulse geom3d.Vec) {
	if c.Mass > 0 {
		c.Knock(impulse.Scale(1 / max(c.Mass, limit.MinMass)))
	}
}

// CharacterOf returns the slot of the character that moves a body.
func (s *State) CharacterOf(body int32) int32 {
	return int32(slices.IndexFunc(s.Characters.Rows, func(c Character) bool { return c.Live() && c.Body == body }))
}
