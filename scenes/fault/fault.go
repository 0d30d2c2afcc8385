// Package fault plants a desync in a scene on purpose, to show and to test the tools that find
// one. It changes a world only through the public API.
package fault

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/scenes/kit"
)

// Kinds lists the kinds of [Fault].
var Kinds = []string{"world", "bodies", "joints", "vehicles", "particles", "volumes", "voxels", "game", "input"}

// KindsOf returns the kinds that the worlds of a scene's engine can have.
func KindsOf(s *kit.Scene) []string {
	return slices.DeleteFunc(slices.Clone(Kinds), func(kind string) bool {
		return (kind == "vehicles" || kind == "voxels") && s.Form.Dimensions() != 3
	})
}

// Fault is a desync on purpose: the smallest real difference of a kind, made at a step by
// a call like any other. The zero value is none. A *Fault is a flag.Value.
type Fault struct {
	Kind string
	Step uint64
}

// String returns the fault as KIND@STEP, or "" for none.
func (f Fault) String() string {
	if f == (Fault{}) {
		return ""
	}
	return fmt.Sprintf("%s@%d", f.Kind, f.Step)
}

// Set reads a fault from KIND@STEP.
func (f *Fault) Set(text string) error {
	kind, digits, _ := strings.Cut(text, "@")
	step, err := strconv.ParseUint(digits, 10, 64)
	if err != nil || step == 0 || !slices.Contains(Kinds, kind) {
		return fmt.Errorf("it takes KIND@STEP, such as bodies@100, with a step from 1 and one of the kinds %s",
			strings.Join(Kinds, ", "))
	}
	*f = Fault{kind, step}
	return nil
}

// Suits returns an error if no world of a scene's engine can have the fault.
func (f Fault) Suits(s *kit.Scene) error {
	kinds := KindsOf(s)
	if f.Kind == "" || slices.Contains(kinds, f.Kind) {
		return nil
	}
	return fmt.Errorf("fault %v: %s is a %v scene, and such a world has no %s; its kinds of fault are %s",
		f, s.Name, s.Form.Engine(), f.Kind, strings.Join(kinds, ", "))
}

// PlantInWorld makes the difference in a world of a scene now, before the calls of its coming step. It tries
// it on a copy first, to pick an object on which the difference outlasts that step: step
// must take the step in the world that it is given. It cannot plant the kind "input".
func (f Fault) PlantInWorld(s *kit.Scene, w physics.AnyWorld, step func(physics.AnyWorld) error) error {
	if err := f.Suits(s); err != nil {
		return err
	}
	t, err := newTrial(s, w)
	if err != nil {
		return err
	}
	defer t.close()
	_ = step(t.plain) // A step that reports an error has still been taken.
	nudges := nudgesOf(f.Kind, s, w)
	const mostTries = 64
	for _, n := range nudges[:min(len(nudges), mostTries)] {
		if err := t.nudged.Restore(t.start); err != nil {
			return err
		}
		n.apply(t.nudged)
		_ = step(t.nudged)
		if n.persists(t.plain, t.nudged) {
			n.apply(w)
			return nil
		}
	}
	return fmt.Errorf("fault %v: nothing of that kind keeps a difference through that step", f)
}

// Plant plants a fault if the coming step is its step, and returns the input to take that
// step with.
func (f Fault) Plant(p *kit.Play, in kit.Input, dt float32) (kit.Input, error) {
	if f.Kind == "" || p.World.StepCount()+1 != f.Step {
		return in, nil
	}
	step := func(w physics.AnyWorld, in kit.Input) error {
		copied, err := p.Scene.Attach(w)
		if err != nil {
			return err
		}
		return copied.Step(in, dt)
	}
	if f.Kind != "input" {
		return in, f.PlantInWorld(p.Scene, p.World, func(w physics.AnyWorld) error { return step(w, in) })
	}
	return f.findOtherInput(p, in, step)
}

// findOtherInput returns an input that differs from in by one button, and gives another step.
func (f Fault) findOtherInput(p *kit.Play, in kit.Input, step func(physics.AnyWorld, kit.Input) error) (kit.Input, error) {
	t, err := newTrial(p.Scene, p.World)
	if err != nil {
		return in, err
	}
	defer t.close()
	_ = step(t.plain, in) // A step that reports an error has still been taken.
	for button := kit.Buttons(1); button != 0; button <<= 1 {
		other := toggled(in, button)
		if err := t.nudged.Restore(t.start); err != nil {
			return in, err
		}
		_ = step(t.nudged, other)
		if t.nudged.Hash() != t.plain.Hash() {
			return other, nil
		}
	}
	return in, fmt.Errorf("fault %v: no button makes a difference at that step", f)
}

// toggled returns an input in which a button is let go if it was held, and otherwise pressed.
func toggled(in kit.Input, button kit.Buttons) kit.Input {
	in.Held ^= button
	if in.Held.Has(button) {
		in.Pressed |= button
	} else {
		in.Pressed &^= button
	}
	return in
}

// trial is two copies of a world, to step with a nudge and without.
type trial struct {
	start         []byte
	plain, nudged physics.AnyWorld
}

func newTrial(s *kit.Scene, w physics.AnyWorld) (t trial, err error) {
	t.start = make([]byte, w.SnapshotSize())
	_, err = w.Snapshot(t.start)
	if err != nil {
		return t, err
	}
	options := physics.Options{MaxMemory: math.MaxInt64}
	t.plain, err = s.Form.FromSnapshot(t.start, options)
	if err == nil {
		t.nudged, err = s.Form.FromSnapshot(t.start, options)
	}
	return t, err
}

func (t trial) close() {
	t.plain.Close()
	t.nudged.Close()
}
