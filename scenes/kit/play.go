package kit

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
)

// Play is a scene's rule, attached to a world.
type Play struct {
	Scene  *Scene
	World  physics.AnyWorld
	rule   Rule
	notice string
	packed []byte // the last input that was noted, kept for its memory
}

// New builds the scene in a new world, which the caller must close.
func (s *Scene) New(workers int) (*Play, error) {
	w, err := s.Form.NewWorld(workers)
	if err != nil {
		return nil, fmt.Errorf("scene %s: %w", s.Name, err)
	}
	p, err := s.Attach(w)
	if err != nil {
		w.Close()
	}
	return p, err
}

// Attach plays on in a world that holds a state of this scene, such as one made
// from a snapshot. It changes nothing in the world.
func (s *Scene) Attach(w physics.AnyWorld) (*Play, error) {
	if w.Engine() != s.Form.Engine() {
		return nil, fmt.Errorf("scene %s is %v, and the world is %v", s.Name, s.Form.Engine(), w.Engine())
	}
	rule, err := s.Form.RuleFor(w)
	if err != nil {
		return nil, fmt.Errorf("scene %s: %w", s.Name, err)
	}
	return &Play{Scene: s, World: w, rule: rule}, nil
}

// Script returns the scripted input for the next step. It depends on the seed and
// the world alone.
func (p *Play) Script(seed uint64) Input {
	if in, ok := p.Scene.Form.Piloted(p.World, seed); ok {
		return in
	}
	return p.Scene.Script(seed, p.World.StepCount()+1)
}

// TakeNotice returns, once, why a tool last did nothing, or "".
func (p *Play) TakeNotice() string {
	notice := p.notice
	p.notice = ""
	return notice
}

// NoteInput stores the input of the coming step in a recording, as that of player 0.
func (p *Play) NoteInput(r *recording.Recorder, in Input) (err error) {
	p.packed, err = p.Scene.Form.AppendInput(p.packed[:0], in)
	if err == nil {
		r.Input(0, p.packed)
	}
	return err
}

// Step applies an input and advances the world by dt seconds. The step is taken
// even if the rule fails, as it does when the world is full.
func (p *Play) Step(in Input, dt float32) error {
	if !in.pointerIsFinite() {
		in = Input{}
	}
	p.Scene.adjust(p.World, in)
	notice, toolsErr := p.Scene.Form.UseTools(p.World, in)
	p.notice = cmp.Or(notice, p.notice)
	var ruleErr error
	if p.rule != nil {
		ruleErr = p.rule(in, dt)
	}
	// Substeps are 1/240 s at any rate, so that a scene is as stiff at 30 Hz as at 60.
	substeps := int(geom.Clamp(float32(dt*240)+0.5, 1, 64))
	return errors.Join(toolsErr, ruleErr, p.World.Step(dt, substeps))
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
