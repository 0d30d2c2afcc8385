package inspect

import (
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/timeline"
)

// Watch is the condition that the user has given, and what it is tested for as the session moves. The zero value has none.
type Watch struct {
	Condition *recording.Condition
	// Pauses has play stop where the condition begins to hold, and Filters has Steps filled.
	Pauses, Filters bool
	// Steps is those of run A at which it holds, among the first [Watch.Tested].
	Steps timeline.Spans

	tested uint64
	cursor backgroundCursor
	shown  *shownStep // the last that Trip saw, or nil
}

type shownStep struct {
	step uint64
	held bool
}

// Pausing reports whether play is to stop at a match.
func (w *Watch) Pausing() bool { return w.Condition != nil && w.Pauses }

// Filtering reports whether only matches are to be shown among the calls.
func (w *Watch) Filtering() bool { return w.Condition != nil && w.Filters }

// Names reports whether the condition asks for a call.
func (w *Watch) Names(call recording.Call) bool {
	return w.Condition != nil && w.Condition.MatchesCall(call)
}

// Tested returns for how many of the run's steps Steps is known.
func (w *Watch) Tested() uint64 { return w.tested }

// Set replaces the condition, with nil for none.
func (w *Watch) Set(c *recording.Condition) {
	w.Reset()
	w.Condition = c
	w.shown = nil
}

// CarryOver keeps the condition for another run, unless it makes no sense in that one's engine.
func (w *Watch) CarryOver(run *recording.Run) {
	if w.Condition != nil {
		c, _ := recording.ParseCondition(w.Condition.String(), run) // The user sees why when they next use it.
		w.Set(c)
	}
}

// Reset forgets the steps, but not the condition. Call it when the session's epoch changes.
func (w *Watch) Reset() {
	w.cursor.close()
	w.Steps = nil
	w.tested = 0
}

// matchShown tests the step that is shown. One that cannot be read has no match; the list of calls says why.
func (w *Watch) matchShown(s *session.Session) *recording.Match {
	match, _ := w.Condition.At(s.Run(), s.Step(), s.State(0).View)
	return match
}

func atWholeStep(s *session.Session) bool { return !s.Seeking() && s.Applied() == 0 }

// Trip returns the match at which play is to pause, if it has just come to one. Call it after each step.
func (w *Watch) Trip(s *session.Session) *recording.Match {
	before := w.shown
	if !w.Pausing() || !atWholeStep(s) || before != nil && before.step == s.Step() {
		return nil
	}
	match := w.matchShown(s)
	w.shown = &shownStep{s.Step(), match != nil}
	playedTo := before != nil && before.step+1 == s.Step() && !s.Paused()
	if match == nil || !playedTo || before.held && !match.Begins {
		return nil
	}
	return match
}

// Observe tests the step that is shown if it is the next for Steps, which costs no simulation.
func (w *Watch) Observe(s *session.Session) {
	if w.Filtering() && atWholeStep(s) && s.Step() == s.Run().First()+w.tested && s.Step() <= s.Horizon() {
		w.add(s.Step(), w.matchShown(s))
	}
}

func (w *Watch) add(step uint64, match *recording.Match) {
	w.tested++
	if match != nil {
		w.Steps.Add(step)
	}
}

// Fill tests the steps that Steps lacks until its time is spent, and reports whether all are done.
func (w *Watch) Fill(s *session.Session, spent func() bool) (done bool) {
	if !w.Filtering() {
		return true
	}
	run := s.Run()
	needsWorld := w.Condition.NeedsWorld()
	for step, last := run.First()+w.tested, s.Horizon(); step <= last; step++ {
		if spent() {
			return false
		}
		var view recording.View
		if needsWorld {
			world, done := w.cursor.reach(run, step, spent)
			if world == nil {
				return done
			}
			view = recording.InspectAny(world)
		}
		match, _ := w.Condition.At(run, step, view)
		w.add(step, match)
	}
	return true
}
