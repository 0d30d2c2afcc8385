// Package kit2d is the 2D half of the scenes' framework, over package kit: a [Form] says what is
// in a scene's world and how it looks, a [Builder] fills the world, and the tools act on it.
package kit2d

import (
	"image/color"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/art"
)

// Form is the [kit.Form] of a 2D scene.
type Form struct {
	View   geom.Bounds // what to show at first
	Labels []Label

	Def   physics.WorldDef // NewWorld adds room for what the tools make
	Build func(*Builder)

	// The fields below are optional.

	// NewRule attaches the scene's rule to a world.
	NewRule func(*physics.World) (kit.Rule, error)
	// Pilot takes the place of the script where the input depends on the world.
	Pilot func(w *physics.World, seed uint64) kit.Input
	// StatusLine returns a line on the state of play, such as a score.
	StatusLine func(*physics.World) string
	// Toys sizes what the tools make.
	Toys kit.Toys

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
	// Recognizes reports whether a world from a file should be drawn with this scene's art.
	Recognizes func(*physics.World) bool
}

// Label is a name that is shown centered above a place.
type Label struct {
	At   geom.Pos
	Text string
}

// FormOf returns the form of a 2D scene. It returns nil for any other scene, and for nil.
func FormOf(s *kit.Scene) *Form {
	if s == nil {
		return nil
	}
	form, _ := s.Form.(*Form)
	return form
}

// Engine returns the 2D engine.
func (*Form) Engine() physics.Engine { return physics.Engine2D() }

// Dimensions returns 2.
func (*Form) Dimensions() int { return 2 }

// NewWorld builds the scene's world.
func (f *Form) NewWorld(workers int) (physics.AnyWorld, error) {
	def := f.Def
	def.Workers = workers
	def.Capacity = withRoomForToys(def.Capacity)
	w, err := physics.NewWorld(def)
	if err != nil {
		return nil, err
	}
	b := Builder{World: w}
	f.Build(&b)
	if b.Err != nil {
		w.Close()
		return nil, b.Err
	}
	return w, nil
}

// FromSnapshot makes a 2D world from a snapshot.
func (*Form) FromSnapshot(data []byte, options physics.Options) (physics.AnyWorld, error) {
	w, err := physics.NewWorldFromSnapshot(data, options)
	if err != nil {
		return nil, err
	}
	return w, nil
}

// RuleFor returns the rule that NewRule makes, or nil.
func (f *Form) RuleFor(w physics.AnyWorld) (kit.Rule, error) {
	if f.NewRule == nil {
		return nil, nil
	}
	return f.NewRule(w.(*physics.World))
}

// Piloted returns the input of the Pilot, if there is one.
func (f *Form) Piloted(w physics.AnyWorld, seed uint64) (in kit.Input, ok bool) {
	if f.Pilot == nil {
		return kit.Input{}, false
	}
	return f.Pilot(w.(*physics.World), seed), true
}

// Status returns the StatusLine, or "".
func (f *Form) Status(w physics.AnyWorld) string {
	if f.StatusLine == nil {
		return ""
	}
	return f.StatusLine(w.(*physics.World))
}

// Grabs reports whether there is a [Draggable] body at an input's pointer.
func (*Form) Grabs(w physics.AnyWorld, in kit.Input) bool {
	_, hit := Draggable(w.(*physics.World), in.Pointer)
	return hit
}
