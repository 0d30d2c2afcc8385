// Package scenes holds the worlds that the testbed and the command line run.
// It is not part of the public API, but uses only that API, as a game would.
//
// A scene keeps all its state in its world, and changes it only through a rule
// that runs before each step. So any snapshot of a scene can be played on.
// Rules round every product before adding it: their bits end up in the world.
package scenes

import (
	"errors"
	"fmt"
	"image/color"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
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

	def   physics.WorldDef // New adds room for what the tools make
	build func(*builder)
	// The rest may be zero.
	rule   func(*physics.World) (rule, error)
	script func(seed, step uint64) Input
	pilot  func(w *physics.World, seed uint64) Input // a script that looks where it is going
	status func(*physics.World) string
	toys   toys
	tint   func(userData uint64) (color.NRGBA, bool) // in place of Tint
	// scenery is drawn in place of the grid, and art over the world.
	scenery, art func(*canvas)
}

// Key is a line of a scene's help.
type Key struct{ Keys, Does string }

// Label is a name that is shown centered above a place.
type Label struct {
	At   geom.Pos
	Text string
}

// rule makes the calls that come before a step of dt seconds. It may hold
// handles to its world, but no state.
type rule func(in Input, dt float32) error

// Play is a scene's rule, attached to a world.
type Play struct {
	Scene  *Scene
	World  *physics.World
	rule   rule
	notice string
}

// New builds the scene in a new world, which the caller must close.
func (s *Scene) New(workers int) (*Play, error) {
	def := s.def
	def.Workers, def.Capacity = workers, withRoomForToys(def.Capacity)
	w, err := physics.NewWorld(def)
	if err != nil {
		return nil, fmt.Errorf("scene %s: %w", s.Name, err)
	}
	b := builder{world: w}
	s.build(&b)
	if b.err != nil {
		w.Close()
		return nil, fmt.Errorf("scene %s: %w", s.Name, b.err)
	}
	p, err := s.Attach(w)
	if err != nil {
		w.Close()
	}
	return p, err
}

// Attach plays on in a world that holds a state of this scene, such as one made
// from a snapshot. It changes nothing in the world.
func (s *Scene) Attach(w *physics.World) (*Play, error) {
	p := &Play{Scene: s, World: w}
	if s.rule != nil {
		var err error
		p.rule, err = s.rule(w)
		if err != nil {
			return nil, fmt.Errorf("scene %s: %w", s.Name, err)
		}
	}
	return p, nil
}

// Script returns the scripted input for a step; the first is step 1. It depends
// on its arguments alone.
func (s *Scene) Script(seed, step uint64) Input {
	if s.script == nil {
		return Input{}
	}
	return s.script(seed, step)
}

// Script returns the scripted input for the next step. It depends on the seed and
// the world alone.
func (p *Play) Script(seed uint64) Input {
	if p.Scene.pilot != nil {
		return p.Scene.pilot(p.World, seed)
	}
	return p.Scene.Script(seed, p.World.StepCount()+1)
}

// TakeNotice returns, once, why a tool last did nothing, or "".
func (p *Play) TakeNotice() string {
	notice := p.notice
	p.notice = ""
	return notice
}

// Status returns a line on the state of play in w, such as a score, or "".
func (s *Scene) Status(w *physics.World) string {
	if s.status == nil {
		return ""
	}
	return s.status(w)
}

// statusOf makes a scene's status from its game block.
func statusOf[T any](describe func(T, *physics.World) string) func(*physics.World) string {
	return func(w *physics.World) string {
		block, err := physics.GameOf[T](w)
		if err != nil {
			return ""
		}
		return describe(block.Get(), w)
	}
}

// Step applies an input and advances the world by dt seconds. The step is taken
// even if the rule fails, as it does when the world is full.
func (p *Play) Step(in Input, dt float32) error {
	if !(math.Abs(in.Pointer.X)+math.Abs(in.Pointer.Y) <= math.MaxFloat64) {
		in = Input{} // it points nowhere
	}
	p.Scene.adjust(p.World, in)
	handled := errors.Join(p.drag(in), p.useTools(in))
	var ruled error
	if p.rule != nil {
		ruled = p.rule(in, dt)
	}
	// Substeps are 1/240 s at any rate, so that a scene is as stiff at 30 Hz as at 60.
	substeps := int(geom.Clamp(float32(dt*240)+0.5, 1, 64))
	return errors.Join(handled, ruled, p.World.Step(dt, substeps))
}

// Run takes a number of steps of [Dt] on the scene's script, from wherever the
// world is. It stops at the first error.
func (p *Play) Run(seed uint64, steps int) error {
	for range steps {
		step := p.World.StepCount() + 1
		if err := p.Step(p.Script(seed), Dt); err != nil {
			return fmt.Errorf("scene %s, step %d: %w", p.Scene.Name, step, err)
		}
	}
	return nil
}
