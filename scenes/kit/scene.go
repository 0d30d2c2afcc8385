// Package kit is the part of the scenes' framework that knows no dimension: a [Scene] describes
// one, and a [Play] steps it on a player's [Input]. Packages kit2d and kit3d each have the [Form]
// of an engine, which builds a scene's world and says how it looks. None knows a particular scene.
//
// A scene keeps all its state in its world, and changes it only through a rule that runs
// before each step. So any snapshot of a scene can be played on. Rules round every product
// before adding it, since their bits end up in the world.
package kit

import (
	"reflect"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

// Dt is the length in seconds of a scripted step.
const Dt float32 = 1.0 / 60

// Scene is a world of any engine, and the rules by which it is played.
type Scene struct {
	Name     string
	About    string  // what to look for
	Keys     []Key   // besides dragging and [ToolKeys], which every scene has
	Buttons  Buttons // those that its rule reads
	Settings []Setting
	Form     Form

	// The fields below are optional.

	// Inputs returns the input for a step from its arguments alone. The first step is 1.
	Inputs func(seed, step uint64) Input
	// ReadsPointer is set if the rule follows the pointer even while nothing is pressed.
	ReadsPointer bool
	// NudgeGame changes one field of the game block, for a planted fault.
	NudgeGame func(physics.AnyWorld)
	// Versus is set if two can play the scene in a rollback session.
	Versus *Versus
	// ScreenshotStep is the step at which the scene looks its best, for its picture in the docs.
	ScreenshotStep int
}

// Form is the half of a scene that depends on its engine. Its methods take only worlds of that engine.
type Form interface {
	Engine() physics.Engine
	Dimensions() int

	// NewWorld builds the scene's world, with room for what the tools make.
	NewWorld(workers int) (physics.AnyWorld, error)
	// FromSnapshot makes a world of the engine from a snapshot.
	FromSnapshot(data []byte, options physics.Options) (physics.AnyWorld, error)
	// RuleFor attaches the scene's rule to a world. It is nil if the scene has none.
	RuleFor(w physics.AnyWorld) (Rule, error)
	// Piloted returns the scripted input for the next step, if that depends on the world.
	Piloted(w physics.AnyWorld, seed uint64) (in Input, ok bool)
	// Status returns a line on the state of play, such as a score, or "".
	Status(w physics.AnyWorld) string

	// UseTools acts on an input's drag and its [Tools]. The notice says why one did nothing.
	UseTools(w physics.AnyWorld, in Input) (notice string, err error)
	// Grabs reports whether a drag that began at an input's pointer would take a body.
	Grabs(w physics.AnyWorld, in Input) bool
	// Dragging reports whether a drag holds a body.
	Dragging(w physics.AnyWorld) bool

	// AppendInput appends the fields of an input that the engine's scenes read, as an InputType.
	AppendInput(dst []byte, in Input) ([]byte, error)
	InputType() reflect.Type
}

// Key is a line of a scene's help.
type Key struct{ Keys, Does string }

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

// NameInputs tells a recorder the fields of what [Play.NoteInput] stores.
func (s *Scene) NameInputs(r *recording.Recorder) error { return r.NameInputs(s.Form.InputType()) }

// Status returns a line on the state of play in w, such as a score, or "".
func (s *Scene) Status(w physics.AnyWorld) string { return s.Form.Status(w) }
