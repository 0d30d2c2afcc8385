package inspect

import (
	"math"
	"slices"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/timeline"
)

const (
	// MostPins is how many numbers are plotted at once. One more replaces the oldest.
	MostPins = 3
	// denseSteps is the longest view that is simulated step by step. A longer one is
	// plotted at its keyframes.
	denseSteps = 20_000
)

// Value stands in a pin for the named values that the game recorded.
var Value = Object{Kind: "value"}

// Measure stands in a pin for a number about the run itself.
var Measure = Object{Kind: "measure"}

// The measures.
var (
	// StepTime is how long this machine takes to simulate a step. No recording holds what the game took.
	StepTime = Pin{Object: Measure, Field: "step time", Unit: "ms"}
	// RollbackDepth is the most steps that a rollback from a step took back.
	RollbackDepth = Pin{Object: Measure, Field: "rollback depth", Unit: "steps"}
)

// Pin is a number to plot.
type Pin struct {
	Object
	Field, Unit string
	Identity    Identity // if not zero, other objects in the same slot are left out
}

// OfObject reports whether the number is a field of an object of the world.
func (pin Pin) OfObject() bool { return pin.Object != Value && pin.Object != Measure }

// Name reads like "body 17 velocity.y".
func (pin Pin) Name() string {
	if !pin.OfObject() {
		return pin.Field
	}
	return pin.String() + " " + pin.Field
}

// Plot is a pin's values in run A and run B.
type Plot struct {
	Pin
	Runs [2]*timeline.Series

	depths [2]depthsRead // for RollbackDepth
}

// Plots follows numbers over a session's steps. The zero value has no pins.
type Plots struct {
	Pinned []*Plot
	// Gap is the farthest that a body or particle of run B is from its counterpart in A, in meters.
	Gap *timeline.Series

	sampled *timeline.Series // which steps are in all the series
	cursors [2]backgroundCursor
}

// Has reports whether a number is pinned.
func (p *Plots) Has(pin Pin) bool {
	return slices.ContainsFunc(p.Pinned, func(plot *Plot) bool { return plot.Pin == pin })
}

// Toggle pins a number, or takes its pin out. It returns the plot that had to make room, or nil.
func (p *Plots) Toggle(pin Pin) (replaced *Plot) {
	if p.Has(pin) {
		p.Pinned = slices.DeleteFunc(p.Pinned, func(plot *Plot) bool { return plot.Pin == pin })
		return nil
	}
	if len(p.Pinned) == MostPins {
		replaced = p.Pinned[0]
		p.Pinned = p.Pinned[1:]
	}
	p.Pinned = append(p.Pinned, &Plot{Pin: pin})
	p.sampled = nil
	return replaced
}

// Reset forgets the values, but not the pins. Call it when the session's epoch changes.
func (p *Plots) Reset() {
	p.Gap = nil
	p.sampled = nil
	for i := range p.cursors {
		p.cursors[i].close()
	}
	for _, plot := range p.Pinned {
		*plot = Plot{Pin: plot.Pin}
	}
}

// prepare makes any series that is missing, and reports whether any has to be filled from states.
func (p *Plots) prepare(s *session.Session) bool {
	first := s.Run().First()
	if p.sampled == nil {
		p.sampled = timeline.NewSeries(first)
	}
	if p.Gap == nil && s.Diff() != nil {
		p.Gap = timeline.NewSeries(first)
	}
	for _, plot := range p.Pinned {
		if plot.Runs[0] == nil {
			plot.Runs = [2]*timeline.Series{timeline.NewSeries(first), timeline.NewSeries(first)}
		}
	}
	return p.Gap != nil || p.readsStates()
}

// readsStates reports whether any pinned number takes simulating.
func (p *Plots) readsStates() bool {
	return slices.ContainsFunc(p.Pinned, func(plot *Plot) bool { return plot.Pin != RollbackDepth })
}

// Observe takes the values of the step that is shown, which cost no simulation.
func (p *Plots) Observe(s *session.Session) {
	plotting := p.prepare(s)
	atWholeStep := !s.Seeking() && s.Applied()+s.AppliedIn(1) == 0
	if plotting && atWholeStep && p.lacks(s, s.Step()) {
		p.sample(s, s.Step(), [2]*session.State{s.State(0), s.State(1)})
	}
}

func (p *Plots) lacks(s *session.Session, step uint64) bool {
	if _, known := p.sampled.At(step); known {
		return false
	}
	if p.readsStates() {
		return true
	}
	// Where the hashes agree there is no gap, and so nothing to simulate for.
	d := s.Diff()
	return d.Shared.Holds(step) && (!d.Hashed || d.At(step) != 0)
}

// sample takes a step's values from the states of A and B, either of which may be nil.
func (p *Plots) sample(s *session.Session, step uint64, states [2]*session.State) {
	p.sampled.Set(step, 0)
	if states[1] != nil {
		p.Gap.Set(step, states[0].Gap(states[1].View))
	}
	for _, plot := range p.Pinned {
		for i := range s.Tracks() {
			if plot.Pin == RollbackDepth || plot.Pin == StepTime && !wasSimulated(s, states[i]) {
				continue
			}
			value := plot.read(states[i])
			if math.IsInf(value, 0) { // No scale could hold it.
				value = math.NaN()
			}
			plot.Runs[i].Set(step, value)
		}
	}
}

// read returns the pin's number in a state, or NaN if it has none there.
func (pin Pin) read(state *session.State) float64 {
	switch {
	case state == nil:
	case pin == StepTime:
		return stepTime(state)
	case pin.Object == Value:
		values, _ := state.Run.Values(state.StepCount()) // A step that cannot be read is a gap in the line.
		if i := slices.IndexFunc(values, func(v recording.Value) bool { return v.Name == pin.Field }); i >= 0 {
			return values[i].Value
		}
	case pin.Identity == 0 || pin.Identity == Identify(state, pin.Object):
		if f, ok := fieldOf(state, pin.Object, pin.Field); ok {
			return f.Float()
		}
	}
	return math.NaN()
}

// Fill simulates the steps in view that lack values, keyframes first, until its time is
// spent. It reports whether all are done.
func (p *Plots) Fill(s *session.Session, view timeline.Span, spent func() bool) (done bool) {
	plotting := p.prepare(s)
	p.fillDepths(s)
	if !plotting {
		return true
	}
	const mostKeyframes = 120 // across the view
	length := view.Last - view.First
	next := view.First
	for step := range s.Run().Keyframes() {
		if step < next || step > view.Last {
			continue
		}
		next = step + length/mostKeyframes + 1
		if p.Has(StepTime) && length > denseSteps { // A keyframe is loaded, and takes no step.
			step = min(step+1, view.Last)
		}
		done = p.visit(s, step, spent)
		if !done {
			return false
		}
	}
	if length > denseSteps {
		return true
	}
	for n := range length + 1 {
		done = p.visit(s, view.First+n, spent)
		if !done {
			return false
		}
	}
	return true
}

// visit works towards the values of a step, and reports whether it has them.
func (p *Plots) visit(s *session.Session, step uint64, spent func() bool) (done bool) {
	if !p.lacks(s, step) {
		return true
	}
	a, done := p.cursors[0].reach(s.Run(), step, spent)
	if !done {
		return false
	}
	states := [2]*session.State{session.StateOf(s.Run(), a)}
	if stepOfB, ok := s.StepOfB(step); ok && a != nil {
		runB := s.Tracks()[1].Run
		b, done := p.cursors[1].reach(runB, stepOfB, spent)
		if !done {
			return false
		}
		states[1] = session.StateOf(runB, b)
	}
	p.sample(s, step, states)
	return true
}
