package netplay

import (
	"fmt"
	"image"
	"image/color"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/duel"
	"github.com/retrace/retrace/scenes/duel3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/ui"
)

// A ghost shows once a wrong guess has put a body this many meters from where it should have been.
const visibleError = 0.05

// court is the half of a peer that depends on its engine: where the players and the ball are, where
// wrong guesses had put them, and how all that looks.
type court interface {
	// beginTick remembers what is on the screen, and drops the ghosts that have faded.
	beginTick(tick int)
	// beginFrame precedes every run of a frame, and endTick follows every tick.
	beginFrame(frame int)
	endTick()
	// correct follows a repeat of the frame that was on the screen, and leaves a ghost of each body that it has moved.
	correct()
	ghostCount() int

	// draw draws the world with its ghosts, and returns the top layer.
	draw(x *ui.Context, area image.Rectangle, how look) *ui.Canvas
	// overHead returns the point above a player, as it was last drawn.
	overHead(player int) render.Point
	// placeOf returns where an effect is in the last picture, and the pixels in a meter there.
	placeOf(e rollback.Effect) (at render.Point, meter float32)
}

// look is how to draw a court.
type look struct {
	alpha    float32 // how far the clock is through the tick
	smooth   bool    // corrections are eased away
	overlays render.Overlay
}

func newCourt(play *kit.Play, game kit.Game) (court, error) {
	switch rules := game.(type) {
	case *duel.Rules:
		return &court2D{scene: play.Scene, world: play.World.(*physics.World), rules: rules}, nil
	case *duel3d.Rules:
		return &court3D{scene: play.Scene, world: play.World.(*physics3d.World), rules: rules}, nil
	}
	return nil, fmt.Errorf("the scene %s cannot be shown as a match", play.Scene.Name)
}

// ghostInk returns the color at a tick of a ghost that was born at another.
func ghostInk(born, tick int) color.NRGBA { return aged(ui.Differs, float32(tick-born)/fadeTicks) }
