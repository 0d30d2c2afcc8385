package rules

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/random"
)

// Input is what one player holds in one frame. The rules find the presses, so a guess that
// repeats the last input never presses anything.
type Input struct {
	X, Y        int8 // −1, 0 or 1; right and up are positive
	Jump, Shoot bool
}

// State is the game block. It lives in the world, so it rolls back, and a replay has it too.
type State struct {
	Phase   Phase
	Elapsed int32 // frames of this phase
	Dice    random.Source

	Archers physics.List[Archer, [MaxPlayers]Archer] // by player
	Arrows  physics.List[Arrow, [24]Arrow]           // in flight, oldest first
	Pickups physics.List[Pickup, [32]Pickup]         // oldest first
}

// Archer is one player's figure. The character of a dead one is disabled.
type Archer struct {
	Character physics.CharacterID
	Held      Input // in the last frame
	Facing    int8  // −1 or 1
	Arrows    uint8
	HasBomb   bool // on the next arrow
	HasShield bool

	// These are set while it hangs on a rope.
	Tether physics.JointID // from the hook to the archer
	Grip   physics.JointID // from the archer to the rope's ring

	// These count frames down to 0.
	Coyote     uint8 // it may still jump, though it has left the ground
	JumpBuffer uint8 // a press of jump is waiting for the ground
	Reload     uint8
	Unhurt     uint8 // nothing but the press harms it
	NoGrab     uint8 // it passes ropes by
}

// Arrow is a shot in flight.
type Arrow struct {
	Body    physics.BodyID
	Shape   physics.ShapeID
	Heading geom.Vec // a unit vector, from before the step, so a hit does not turn it
	Shooter int8     // a player, or Nobody
	Age     int16    // frames
	Bomb    bool
}

// Pickup is something to collect.
type Pickup struct {
	Body physics.BodyID
	Kind PickupKind
}

// Nobody stands for a player where there is none, as for the winner of a draw.
const Nobody = -1

// playerOf returns whose character that is, or Nobody.
func (s *State) playerOf(id physics.CharacterID) int {
	for player, a := range s.Archers.Items() {
		if a.Character == id {
			return player
		}
	}
	return Nobody
}
