package kit

import (
	"errors"
	"fmt"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// Play is a scene's rule, attached to a world.
type Play struct {
	Scene  *Scene
	World  *physics.World
	rule   Rule
	notice string
}

// New builds the scene in a new world, which the caller must close.
func (s *Scene) New(workers int) (*Play, error) {
	def := s.Def
	def.Workers = workers
	def.Capacity = withRoomForToys(def.Capacity)
	w, err := physics.NewWorld(def)
	if err != nil {
		return nil, fmt.Errorf("scene %s: %w", s.Name, err)
	}
	b := Builder{World: w}
	s.Build(&b)
	if b.Err != nil {
		w.Close()
		return nil, fmt.Errorf("scene %s: %w", s.Name, b.Err)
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
	if s.NewRule != nil {
		var err error
		p.rule, err = s.NewRule(w)
		if err != nil {
			return nil, fmt.Errorf("scene %s: %w", s.Name, err)
		}
	}
	return p, nil
}

// Script returns the scripted input for the next step. It depends on the seed and
// the world alone.
func (p *Play) Script(seed uint64) Input {
	if p.Scene.Pilot != nil {
		return p.Scene.Pilot(p.World, seed)
	}
	return p.Scene.Script(seed, p.World.StepCount()+1)
}

// TakeNotice returns, once, why a tool last did nothing, or "".
func (p *Play) TakeNotice() string {
	notice := p.notice
	p.notice = ""
	return notice
}

// Step applies an input and advances the world by dt seconds. The step is taken
// even if the rule fails, as it does when the world is full.
func (p *Play) Step(in Input, dt float32) error {
	pointerIsFinite := math.Abs(in.Pointer.X)+math.Abs(in.Pointer.Y) <= math.MaxFloat64
	if !pointerIsFinite {
		in = Input{}
	}
	p.Scene.adjust(p.World, in)
	toolsErr := errors.Join(p.drag(in), p.useTools(in))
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
