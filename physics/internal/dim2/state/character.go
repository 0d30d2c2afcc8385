package state

import (
	"slices"

	"github.com/retrace/retrace/physics/geom"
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

// Character moves a kinematic body, whose one shape is a capsule that stands on its
// origin.
type Character struct {
	pool.Slot
	CharacterSettings
	Velocity geom.Vec `range:"speed" unit:"m/s"` // over the ground
	Support
	Body     int32 `range:"index" ref:"body,owner"`
	Dropping bool  // through what it stands on, in the next step
	_        [3]uint8
}

// CharacterOf returns the slot of the character that moves a body.
func (s *State) CharacterOf(body int32) int32 {
	return int32(slices.IndexFunc(s.Characters.Rows, func(c Character) bool { return c.Live() && c.Body == body }))
}
