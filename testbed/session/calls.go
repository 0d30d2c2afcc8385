package session

import "github.com/retrace/retrace/physics/recording"

// Applied returns how many calls of the next step the shown world has already had.
func (s *Session) Applied() int {
	if s.AtHead() {
		return s.edits
	}
	return s.tracks[0].cursor.Applied()
}

// SeekCall pauses just after one of the calls that lead to a step, counted from 0.
func (s *Session) SeekCall(step uint64, call int) {
	s.SetPaused(true)
	calls := s.callsOf(s.tracks[0], step)
	if call >= len(calls)-1 && step <= s.Run().Last() || step <= s.Run().First() { // the last is Step itself
		s.Seek(step)
		return
	}
	s.Seek(step - 1)
	s.calls = min(call+1, len(calls))
}

// NextCall pauses, and goes on by one call. At the end of a live scene it takes a new step.
func (s *Session) NextCall() {
	s.SetPaused(true)
	step, done := s.target, s.calls
	if s.AtHead() && !s.Seeking() {
		done = s.edits
		s.move()
	}
	s.SeekCall(step+1, done)
}

// PreviousCall pauses, and takes one call back.
func (s *Session) PreviousCall() {
	s.SetPaused(true)
	if s.calls > 0 {
		s.calls--
	} else if s.target > s.Run().First() {
		s.SeekCall(s.target, len(s.callsOf(s.tracks[0], s.target))-2)
	}
}

func (s *Session) callsOf(t *Track, step uint64) []recording.Call {
	if step <= t.Run.First() || step-1 > t.Run.Last() {
		return nil
	}
	calls, err := t.Run.Calls(step)
	s.fail(err)
	return calls
}

// applyCalls takes the cursors, which are at the playhead's step, into the next. Run B
// makes as many calls as A, but never its Step.
func (s *Session) applyCalls() {
	for _, t := range s.tracks {
		if t.cursor.Step() != s.target {
			continue
		}
		most := len(s.callsOf(t, s.target+1))
		if s.target < t.Run.Last() {
			most--
		}
		for range min(s.calls, most) {
			t.cursor.NextCall()
		}
		s.fail(t.cursor.Err())
	}
	s.calls = s.tracks[0].cursor.Applied()
}
