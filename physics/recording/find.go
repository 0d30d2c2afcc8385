package recording

import (
	"context"
	"iter"
)

// Search looks for the steps of a run at which a condition holds. Each of its methods takes the steps from
// one to another, of which the run may lack some. The step after its last has the calls that no Step followed.
//
// It simulates only if the condition [Condition.NeedsWorld], and then only the steps that its other parts let through.
type Search struct {
	Run       *Run
	Condition *Condition
	// Progress, if set, is told how many of the steps have been searched. It is called often.
	Progress func(done, total int64)
}

// All visits, in order, each step at which the condition holds. An error ends the visit.
func (s Search) All(ctx context.Context, from, to uint64) iter.Seq2[Match, error] {
	return func(yield func(Match, error) bool) {
		scan := s.newScan(ctx, from, to)
		defer scan.cursor.Close()
		if err := scan.visit(scan.from, scan.to, func(m Match) bool { return yield(m, nil) }); err != nil {
			yield(Match{}, err)
		}
	}
}

// First returns the first match that [Match.Begins], or nil.
func (s Search) First(ctx context.Context, from, to uint64) (*Match, error) {
	for match, err := range s.All(ctx, from, to) {
		if err != nil {
			return nil, err
		}
		if match.Begins {
			return &match, nil
		}
	}
	return nil, nil
}

// Last returns the last match that [Match.Begins], or nil.
func (s Search) Last(ctx context.Context, from, to uint64) (last *Match, err error) {
	// A run only plays forwards, so this goes back by blocks. Each is long, as it begins with a seek.
	const block = 2000
	scan := s.newScan(ctx, from, to)
	defer scan.cursor.Close()
	for end := scan.to + 1; end > scan.from && last == nil; {
		start := end - min(block, end-scan.from)
		err := scan.visit(start, end-1, func(m Match) bool {
			if m.Begins {
				last = &m
			}
			return true
		})
		if err != nil {
			return nil, err
		}
		end = start
	}
	return last, nil
}

// scan is a search under way.
type scan struct {
	Search
	ctx      context.Context
	cursor   *Cursor
	from, to uint64 // held to the run
	done     int64
}

func (s Search) newScan(ctx context.Context, from, to uint64) *scan {
	s.Run.recorder.endPending()
	last := s.Run.Last()
	if !s.Condition.NeedsWorld() {
		last++
	}
	return &scan{Search: s, ctx: ctx, cursor: s.Run.newCursor(), from: max(from, s.Run.First()), to: min(to, last)}
}

// visit tests some steps in order, until a visitor returns false. It starts a step sooner, to know what begins.
func (s *scan) visit(from, to uint64, visitor func(Match) bool) error {
	if from > to {
		return nil
	}
	held := false
	for step := max(from, s.Run.First()+1) - 1; step <= to; step++ {
		if err := s.ctx.Err(); err != nil {
			return err
		}
		match, err := s.Condition.at(&moment{run: s.Run, step: step, view: func() (View, error) { return s.viewOf(step) }})
		if err != nil {
			return err
		}
		if step >= from {
			s.countStep()
		}
		if match != nil && step >= from && (step <= s.Run.Last() || match.Call != nil) {
			match.Begins = match.Begins || !held
			if !visitor(*match) {
				return nil
			}
		}
		held = match != nil
	}
	return nil
}

func (s *scan) countStep() {
	s.done++
	if s.Progress != nil {
		s.Progress(s.done, int64(s.to-s.from+1))
	}
}

// viewOf seeks to a step, a few steps at a time so that the work can be canceled.
func (s *scan) viewOf(step uint64) (View, error) {
	const stepsAtATime = 8
	for {
		arrived, err := s.cursor.Approach(step, stepsAtATime)
		if arrived || err != nil {
			return s.cursor.View(), err
		}
		if err := s.ctx.Err(); err != nil {
			return View{}, err
		}
	}
}
