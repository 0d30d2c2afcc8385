package inspect

import (
	"context"

	"github.com/retrace/retrace/physics/recording"
)

// RoundSearch looks for the nearest step at which a condition begins to hold, and goes round the run's end to find one.
type RoundSearch struct {
	Run       *recording.Run
	Condition *recording.Condition
	Last      uint64 // the last step to look at
	Progress  func(done, total int64)
}

// From returns the first match after a step or the last before it, or nil if the run has none.
func (s RoundSearch) From(ctx context.Context, step uint64, backwards bool) (match *recording.Match, wentRound bool, err error) {
	first := s.Run.First()
	var doneBefore, done int64
	search := recording.Search{Run: s.Run, Condition: s.Condition, Progress: func(steps, _ int64) {
		done = doneBefore + steps
		s.Progress(done, int64(s.Last-first+1))
	}}
	switch {
	case !backwards:
		match, err = search.First(ctx, step+1, s.Last)
	case step > first:
		match, err = search.Last(ctx, first, step-1)
	}
	if match != nil || err != nil {
		return match, false, err
	}
	doneBefore = done
	if backwards {
		match, err = search.Last(ctx, step, s.Last)
	} else {
		match, err = search.First(ctx, first, min(step, s.Last))
	}
	return match, true, err
}
