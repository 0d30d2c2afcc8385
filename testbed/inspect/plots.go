package inspect

import (
	"math"
	"slices"

	"github.com/retrace/retrace/physics"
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

// Pin is a number to plot.
type Pin struct {
	Object
	Field, Unit string
	Identity    Identity // if not zero, other objects in the same slot are left out
}

// Name reads like "body 17 velocity.y".
func (pin Pin) Name() string {
	if pin.Object == Value {
		return pin.Field
	}
	return pin.String() + " " + pin.Field
}

// Plot is a pin's values in run A and run B.
type Plot struct {
	Pin
	Runs [2]*timeline.Series
}

// Plots follows numbers over a session's steps. The zero value has no pins.
type Plots struct {
	Pinned []*Plot
	// Gap is the farthest that a body or particle of run B is from its twin, in metres.
	Gap *timeline.Series

	sampled *timeline.Series // which steps are in all the series
	cursors [2]spare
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
		plot.Runs = [2]*timeline.Series{}
	}
}

// prepare makes any series that is missing, and reports whether there are any.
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
	return p.Gap != nil || len(p.Pinned) > 0
}

// Observe takes the values of the step that is shown, which cost no simulation.
func (p *Plots) Observe(s *session.Session) {
	if p.prepare(s) && !s.Seeking() && s.Applied()+s.AppliedIn(1) == 0 && p.lacks(s, s.Step()) {
		b, _ := s.Shown(1)
		p.sample(s, s.Step(), [2]*physics.World{s.World(), b})
	}
}

func (p *Plots) lacks(s *session.Session, step uint64) bool {
	if _, known := p.sampled.At(step); known {
		return false
	}
	// Where the hashes agree there is no gap, and so nothing to simulate for.
	d := s.Diff()
	return len(p.Pinned) > 0 || d.Shared.Holds(step) && (!d.Hashed || d.At(step) != 0)
}

func (p *Plots) sample(s *session.Session, step uint64, worlds [2]*physics.World) {
	p.sampled.Set(step, 0)
	if worlds[1] != nil {
		p.Gap.Set(step, recording.Gap(worlds[0], worlds[1]))
	}
	for _, plot := range p.Pinned {
		for i, track := range s.Tracks() {
			plot.Runs[i].Set(step, plot.read(track.Run, worlds[i]))
		}
	}
}

func (pin Pin) read(run *recording.Run, w *physics.World) float64 {
	switch {
	case w == nil:
	case pin.Object == Value:
		values, _ := run.Values(w.StepCount()) // a step that cannot be read is a gap in the line
		if i := slices.IndexFunc(values, func(v recording.Value) bool { return v.Name == pin.Field }); i >= 0 && !math.IsInf(values[i].Value, 0) {
			return values[i].Value
		}
	case pin.Identity == 0 || pin.Identity == Identify(w, pin.Object):
		if f, ok := fieldOf(w, pin.Object, pin.Field); ok && !math.IsInf(f.Float(), 0) {
			return f.Float()
		}
	}
	return math.NaN()
}

// Fill simulates the steps in view that lack values, keyframes first, until its time is
// spent. It reports whether all are done.
func (p *Plots) Fill(s *session.Session, view timeline.Span, spent func() bool) (done bool) {
	if !p.prepare(s) {
		return true
	}
	const coarse = 120 // points across the view
	next := view.First
	for step := range s.Run().Keyframes() {
		if step >= next && step <= view.Last {
			next = step + (view.Last-view.First)/coarse + 1
			if !p.visit(s, step, spent) {
				return false
			}
		}
	}
	for n := uint64(0); n <= view.Last-view.First && view.Last-view.First <= denseSteps; n++ {
		if !p.visit(s, view.First+n, spent) {
			return false
		}
	}
	return true
}

func (p *Plots) visit(s *session.Session, step uint64, spent func() bool) (done bool) {
	if !p.lacks(s, step) {
		return true
	}
	var worlds [2]*physics.World
	worlds[0], done = p.cursors[0].reach(s.Run(), step, spent)
	if !done {
		return false
	}
	if other, ok := s.StepOfB(step); ok && worlds[0] != nil {
		worlds[1], done = p.cursors[1].reach(s.Tracks()[1].Run, other, spent)
		if !done {
			return false
		}
	}
	p.sample(s, step, worlds)
	return true
}

// spare is a cursor for work that goes on behind the one that is shown.
type spare struct {
	cursor *recording.Cursor
	failed bool
}

// reach works towards a step until its time is spent. If it is done and the world is
// nil, the step cannot be read; the session says why when it gets there.
func (c *spare) reach(run *recording.Run, step uint64, spent func() bool) (w *physics.World, done bool) {
	var err error
	if c.cursor == nil && !c.failed {
		c.cursor, err = run.Cursor()
		c.failed = err != nil
	}
	for !c.failed && !spent() {
		switch arrived, err := c.cursor.Approach(step, 2); {
		case err != nil:
			return nil, true
		case arrived:
			return c.cursor.World(), true
		}
	}
	return nil, c.failed
}

func (c *spare) close() {
	if c.cursor != nil {
		c.cursor.Close()
	}
	*c = spare{}
}
