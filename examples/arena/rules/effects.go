package rules

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/rollback"
)

// The kinds of effect. Each one's Key is a player, and never an id: a rollback may give an
// arrow another id, and its effect would then play twice.
const (
	Jumped    = iota // off the ground or a wall, whose normal is the Direction
	Landed           // on the ground
	Shot             // along the Direction
	Stuck            // an arrow in a wall
	Blasted          // a bomb
	Shielded         // a shield took a blow, and broke
	Died             // of a blow along the Direction
	Collected        // a pickup
	Slammed          // the press on the floor
)

// emit asks the window to show something.
func (t *turn) emit(kind, player int, at geom.Pos, direction geom.Vec) {
	t.frame.Emit(rollback.Effect{Kind: kind, Key: uint64(player), Position: at, Direction: direction})
}
