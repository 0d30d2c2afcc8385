// Package kit is the framework that scenes are written in: a [Scene] describes one, a [Builder]
// fills its world, and a [Play] steps it on a player's [Input]. It knows no particular scene.
//
// A scene keeps all its state in its world, and changes it only through a rule that runs
// before each step. So any snapshot of a scene can be played on. Rules round every product
// before adding it, since their bits end up in the world.
package kit

import (
	"image/color"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit/art"
)

// Dt is the length in seconds of a scripted step.
const Dt float32 = 1.0 / 60

// Scene is a world, and the rules by which it is played.
type Scene struct {
	Name     string
	About    string      // what to look for
	Keys     []Key       // besides dragging and [ToolKeys], which every scene has
	Buttons  Buttons     // those that its rule reads
	View     geom.Bounds // what to show at first
	Labels   []Label
	Settings []Setting

	Def   physics.WorldDef // New adds room for what the tools make
	Build func(*Builder)

	// The fields below are optional.

	// NewRule attaches the scene's rule to a world.
	NewRule func(*physics.World) (Rule, error)
	// Inputs returns the input for a step from its arguments alone. The first step is 1.
	Inputs func(seed, step uint64) Input
	// Pilot takes the place of the script where the input depends on the world.
	Pilot func(w *physics.World, seed uint64) Input
	// StatusLine returns a line on the state of play, such as a score.
	StatusLine func(*physics.World) string
	// Toys sizes what the tools make.
	Toys Toys
	// ReadsPointer is set if the rule follows the pointer even while nothing is pressed.
	ReadsPointer bool
	// NudgeGame changes one field of the game block, for a planted fault.
	NudgeGame func(*physics.World)

	// Tint gives a shape its color from its user data, in place of the color of its role.
	Tint func(userData uint64) (color.NRGBA, bool)
	// Background is drawn under the world, in place of the grid.
	Background func(*art.Canvas)
	// Foreground is drawn over the world.
	Foreground func(*art.Canvas)
	// Aim adjusts the camera after it has been fitted to the view and centered on the camera body.
	Aim func(render.Camera, *physics.World, render.Blend) render.Camera
	// ShowsRateChart puts the chart of drawn positions in place of the scale bar.
	ShowsRateChart bool
	// ScreenshotStep is the step at which the scene looks its best, for its picture in the docs.
	ScreenshotStep int
	// Recognizes reports whether a world from a file should be drawn with this scene's art.
	Recognizes func(*physics.World) bool
}

// Key is a line of a scene's help.
type Key struct{ Keys, Does string }

// Label is a name that is shown centered above a place.
type Label struct {
	At   geom.Pos
	Text string
}

// Rule makes the calls that come before a step of dt seconds. It may hold
// handles to its world, but no state.
type Rule func(in Input, dt float32) error

// Script returns the scripted input for a step; the first is step 1. It depends
// on its arguments alone.
func (s *Scene) Script(seed, step uint64) Input {
	if s.Inputs == nil {
		return Input{}
	}
	return s.Inputs(seed, step)
}

// Status returns a line on the state of play in w, such as a score, or "".
func (s *Scene) Status(w *physics.World) string {
	if s.StatusLine == nil {
		return ""
	}
	return s.StatusLine(w)
}
