// Package kit3d is the 3D half of the scenes' framework, over package kit: a [Form] says what is
// in a scene's world and how it looks, a [Builder] fills the world, and the tools act on it
// along the pointer's ray.
package kit3d

import (
	"encoding/binary"
	"image/color"
	"reflect"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render/draw3d"
	"github.com/retrace/retrace/render/render3d"
	"github.com/retrace/retrace/scenes/kit"
)

// Form is the [kit.Form] of a 3D scene.
type Form struct {
	View   View
	Labels []Label

	Def   physics3d.WorldDef // NewWorld adds room for what the tools make
	Build func(*Builder)

	// The fields below are optional.

	// NewRule attaches the scene's rule to a world.
	NewRule func(*physics3d.World) (kit.Rule, error)
	// Pilot takes the place of the script where the input depends on the world.
	Pilot func(w *physics3d.World, seed uint64) kit.Input
	// StatusLine returns a line on the state of play, such as a score.
	StatusLine func(*physics3d.World) string
	// Hero returns the body that the player drives. The viewport lets nothing hide it.
	Hero func(*physics3d.World) physics3d.BodyID
	// Toys sizes what the tools make.
	Toys kit.Toys

	// Tint gives a shape its color from its user data, in place of the color of its role.
	// A color that is not opaque makes the shape translucent, and the zero color hides it.
	Tint func(userData uint64) (color.NRGBA, bool)
	// Foreground adds the scene's own marks to a picture of its world.
	Foreground func(*render3d.List, *physics3d.World)
	// Dress is like Foreground, for art that has to keep up with bodies between steps.
	Dress func(*render3d.List, *physics3d.World, draw3d.Blend)
}

// FormOf returns the form of a 3D scene. It returns nil for any other scene, and for nil.
func FormOf(s *kit.Scene) *Form {
	if s == nil {
		return nil
	}
	form, _ := s.Form.(*Form)
	return form
}

// Engine returns the 3D engine.
func (*Form) Engine() physics.Engine { return physics3d.Engine() }

// Dimensions returns 3.
func (*Form) Dimensions() int { return 3 }

// NewWorld builds the scene's world.
func (f *Form) NewWorld(workers int) (physics.AnyWorld, error) {
	def := f.Def
	def.Workers = workers
	def.Capacity = withRoomForToys(def.Capacity)
	w, err := physics3d.NewWorld(def)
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

// FromSnapshot makes a 3D world from a snapshot.
func (*Form) FromSnapshot(data []byte, options physics.Options) (physics.AnyWorld, error) {
	w, err := physics3d.NewWorldFromSnapshot(data, options)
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
	return f.NewRule(w.(*physics3d.World))
}

// Piloted returns the input of the Pilot, if there is one.
func (f *Form) Piloted(w physics.AnyWorld, seed uint64) (in kit.Input, ok bool) {
	if f.Pilot == nil {
		return kit.Input{}, false
	}
	return f.Pilot(w.(*physics3d.World), seed), true
}

// Status returns the StatusLine, or "".
func (f *Form) Status(w physics.AnyWorld) string {
	if f.StatusLine == nil {
		return ""
	}
	return f.StatusLine(w.(*physics3d.World))
}

// recordedInput is what a recording keeps of an input.
type recordedInput struct {
	Ray     kit.Ray
	Value   float32
	Held    kit.Buttons
	Pressed kit.Buttons
	Drag    kit.Drag
	Setting uint8
}

// InputType returns the type whose bytes [Form.AppendInput] gives.
func (*Form) InputType() reflect.Type { return reflect.TypeFor[recordedInput]() }

// AppendInput appends all of an input but its 2D pointer.
func (*Form) AppendInput(dst []byte, in kit.Input) ([]byte, error) {
	return binary.Append(dst, binary.LittleEndian, recordedInput{in.Ray, in.Value, in.Held, in.Pressed, in.Drag, in.Setting})
}
