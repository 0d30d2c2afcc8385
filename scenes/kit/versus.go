package kit

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/physics/rollback"
)

// Versus is how two players play a scene in a rollback session. Package versus runs it.
type Versus struct {
	// Attach attaches the game to a world of the scene, and changes nothing in it.
	Attach func(physics.AnyWorld) (Game, error)
	// Script returns the buttons of a player who cannot see the world.
	Script func(seed uint64, frame, player int) Buttons
}

// Game is the rules of a scene for two, attached to a world.
type Game interface {
	// Play makes the calls of one frame, all but the step.
	Play(f *rollback.Frame[Buttons])
	// Bot returns the buttons of a player who tries to win. It depends on the world alone.
	Bot(player int) Buttons
	// LabelBodies tells a recording the names of the game's bodies.
	LabelBodies(r *recording.Recorder)
}
