package recording

import (
	"iter"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// Marks is what a timeline shows at a step.
type Marks uint8

// The marks.
const (
	MarkCalls    Marks = 1 << iota // calls besides Step led to it
	MarkRefusal                    // a call on the way to it was refused
	MarkEvents                     // it reported contacts, hits or breaks
	MarkNote                       // the game made a note at it
	MarkRollback                   // a rollback came back to it
	MarkKeyframe                   // a seek reaches it without simulating
	MarkBranch                     // a rollback that came back to it was a [Recorder.Branch]
)

// Marks returns the marks of a step. It reads nothing from the file.
func (r *Run) Marks(step uint64) (marks Marks) {
	if !r.has(step) {
		return 0
	}
	mark := func(m Marks, set bool) {
		if set {
			marks |= m
		}
	}
	l := r.line
	at := l.Step(step)
	mark(MarkEvents, l.Point(at).Flags&history.HasEvents != 0)
	mark(MarkKeyframe, l.Point(at).Flags&history.HasKeyframe != 0)
	// Calls belong to the step that they lead to.
	for id := at; step > r.First() && id > l.Step(step-1); id = l.Parent(id) {
		p := l.Point(id)
		mark(MarkCalls, p.Flags&history.HasCalls != 0 || p.Kind == history.State)
		mark(MarkRefusal, p.Flags&history.HasRefusals != 0)
	}
	// Notes and rollbacks belong to the step that they follow.
	for id := l.NextStepOrEnd(step); id > at; id = l.Parent(id) {
		mark(MarkNote, l.Point(id).Kind == history.Note)
		mark(MarkRollback, l.Parent(id) != id-1)
		mark(MarkBranch, l.Point(id).Flags&history.Deliberate != 0)
	}
	return marks
}

// Keyframes visits the steps that a seek reaches without simulating.
func (r *Run) Keyframes() iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for _, k := range r.line.Keyframes {
			step := r.line.Point(k.Point).Step
			if !r.has(step) || r.line.Step(step) != k.Point {
				continue
			}
			if !yield(step) {
				return
			}
		}
	}
}

// Notes visits the game's notes in order, each with its step.
func (r *Run) Notes() iter.Seq2[uint64, string] {
	return func(yield func(uint64, string) bool) {
		for note := range r.line.Notes {
			step := r.line.Point(note.Point).Step
			if r.has(step) && !yield(step, note.Text) {
				return
			}
		}
	}
}

// Label returns what the game called an object of a world that holds a step of this run,
// or "".
func (r *Run) Label(w *physics.World, o Object) string { return r.LabelIn(Inspect(w), o) }

// LabelIn is [Run.Label] for a view of a world of any engine.
func (r *Run) LabelIn(v View, o Object) string {
	if !r.line.HasLabel(o.slot()) {
		return ""
	}
	generation, live := v.generation(o)
	if !live {
		return ""
	}
	return r.line.Label(o.slot(), generation, v.StepCount())
}

// Rollback is a restore that took some calls or steps back.
type Rollback struct {
	From, To uint64 // the steps that the world was at before and after
	// Branch says that it was made by [Recorder.Branch]: what it took back was no wrong
	// guess, but a future that someone chose to leave.
	Branch bool
	point  history.ID
}

// rollbackAt describes a branch point. The point numbered before it is where the world was.
func (r *Run) rollbackAt(id history.ID) Rollback {
	after := r.line.Point(id)
	return Rollback{From: r.line.Point(id - 1).Step, To: after.Step, Branch: after.Flags&history.Deliberate != 0, point: id}
}

// Rollbacks visits the rollbacks in the order in which they were made, those whose
// corrections were taken back in turn included.
func (r *Run) Rollbacks() iter.Seq[Rollback] {
	return func(yield func(Rollback) bool) {
		for id := range r.line.BranchPoints {
			if id > r.line.End {
				return
			}
			b := r.rollbackAt(id)
			if b.To >= r.from && !yield(b) {
				return
			}
		}
	}
}

// Guess returns the steps that a rollback took back, as they were guessed, from the one
// that it went to. A file holds no hashes of guesses, so for one this simulates them.
func (r *Run) Guess(b Rollback) (*Run, error) {
	from := b.To
	// After a restart or a jump forward, what was left does not pass through that step.
	if r.line.Parent(b.point) == history.None || b.To > b.From {
		from = 0
	}
	guess, err := r.subrun(from, b.point-1)
	if err != nil {
		return nil, err
	}
	guess.guess = true
	guess.replayed = map[history.ID]snapshot.Parts{}
	if !r.line.OnFile() || !r.source.catalog.Native() {
		return guess, nil
	}
	c, err := guess.cursorAt(guess.lastHashedStep())
	if err != nil {
		return nil, err
	}
	defer c.Close()
	guess.replayed[c.at] = c.hash()
	return guess, c.playToEnd(func(id history.ID) error {
		guess.replayed[id] = c.hash()
		return nil
	})
}

// lastHashedStep returns the last step that has a hash, or else the first.
func (r *Run) lastHashedStep() uint64 {
	for step := r.Last(); step > r.First(); step-- {
		if _, hashed := r.HashParts(step); hashed {
			return step
		}
	}
	return r.First()
}
