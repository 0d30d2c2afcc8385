package session

import "github.com/retrace/retrace/physics/recording"

// Applied returns how many calls of the next step the shown world has already had.
func (s *Session) Applied() int {
	if s.AtHead() {
		return s.edits
	}
	return s.tracks[0].cursor.Applied()
}

// AppliedIn is like Applied, for a track. It is 0 if that run is not shown.
func (s *Session) AppliedIn(track int) int {
	if track == 0 {
		return s.Applied()
	}
	if s.world(track) == nil {
		return 0
	}
	return s.tracks[track].cursor.Applied()
}

// betweenSteps reports whether the playhead has passed some of a step's calls. At the end
// of a live scene it cannot, as the world there has had them all.
func (s *Session) betweenSteps() bool {
	return s.calls != [2]int{} && (s.Scene() == nil || s.target < s.Run().Last())
}

// SeekCall pauses just after one of the calls that lead to a step, counted from 0.
func (s *Session) SeekCall(step uint64, call int) {
	s.SetPaused(true)
	calls := s.callsOf(s.tracks[0], step)
	isStepItself := call >= len(calls)-1 && step <= s.Run().Last() // A whole step's last call is Step.
	if isStepItself || step <= s.Run().First() {
		s.Seek(step)
		return
	}
	s.Seek(step - 1)
	made := min(call+1, len(calls))
	s.calls = [2]int{made, made}
}

// NextCall pauses, and goes on by one call. At the end of a live scene it takes a new step.
func (s *Session) NextCall() {
	s.SetPaused(true)
	step := s.target + 1
	next := s.calls[0] // Calls count from 0, so the number that have been made is the index of the next.
	if s.AtHead() && !s.Seeking() {
		next = s.edits
		s.move() // This simulates the new step, so that there are calls to go through.
	}
	s.SeekCall(step, next)
}

// PreviousCall pauses, and takes one call back.
func (s *Session) PreviousCall() {
	s.SetPaused(true)
	if s.betweenSteps() {
		made := max(s.calls[0]-1, 0)
		s.calls = [2]int{made, made}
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

// applyCalls takes the cursors, which are at the playhead's step, into the next, but
// never through its Step.
func (s *Session) applyCalls() {
	wanted := s.calls
	s.calls = [2]int{}
	for i, t := range s.tracks {
		if t.cursor.Step() != s.target {
			continue
		}
		most := len(s.callsOf(t, s.target+1))
		if s.target < t.Run.Last() {
			most--
		}
		for range min(wanted[i], most) {
			t.cursor.NextCall()
		}
		s.fail(t.cursor.Err())
		s.calls[i] = t.cursor.Applied()
	}
}
