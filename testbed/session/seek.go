package session

// seekStride is how many steps a seek simulates between looks at the time.
const seekStride = 2

// Seek moves the playhead, held to the run. Advance brings the world there.
func (s *Session) Seek(step uint64) {
	s.editSettings()
	s.target = min(max(step, s.Run().First()), s.tracks[0].lastSettled())
	s.tail.caughtUp = s.target >= s.Horizon()
	s.calls = [2]int{}
	s.input.forgetPresses()
	s.stopBlending()
}

// ToEnd goes to the last step. In a file that is followed, it also plays on from there.
func (s *Session) ToEnd() {
	if !s.Following() {
		s.Seek(s.Run().Last())
		return
	}
	s.SetPaused(false)
	s.Seek(s.Horizon())
}

// PauseAt is like Seek, and pauses. A live scene that has not come so far gets
// there on its script.
func (s *Session) PauseAt(step uint64) {
	s.SetPaused(true)
	s.Seek(step)
	if s.Scene() != nil {
		s.target = max(s.target, step)
	}
}

// Seeking reports whether a world has yet to reach the playhead.
func (s *Session) Seeking() bool {
	if s.step != s.target || !s.AtHead() && s.tracks[0].cursor.Applied() != s.calls[0] {
		return true
	}
	step, ok := s.StepOfB(s.target)
	return ok && (s.tracks[1].cursor.Step() != step || s.tracks[1].cursor.Applied() != s.calls[1])
}

// SetMark remembers the step that is shown.
func (s *Session) SetMark() {
	s.mark = s.step
	s.marked = true
}

// Mark returns the marked step. A branch from before it removes the mark.
func (s *Session) Mark() (step uint64, ok bool) { return s.mark, s.marked }

// approach does a little of the work of a seek.
func (s *Session) approach() {
	last := s.Run().Last()
	if s.Scene() != nil && s.target >= last {
		s.step = last
		if s.target > last {
			s.extend(true)
		}
		return
	}
	arrived := true
	s.moveCursors(func(t *Track, step uint64) error {
		there, err := t.cursor.Approach(step, seekStride)
		arrived = arrived && there
		return err
	})
	if arrived && s.betweenSteps() {
		s.applyCalls()
	}
}

// moveCursors moves the cursor of each run that has the playhead's step. A run B that
// cannot be played is dropped, or the seek would never end.
func (s *Session) moveCursors(move func(t *Track, step uint64) error) {
	a := s.tracks[0]
	err := move(a, s.target)
	s.step = a.cursor.Step()
	if err != nil {
		s.fail(err)
		s.target = s.step
		s.calls = [2]int{a.cursor.Applied()}
		s.paused = true
	}
	if step, ok := s.StepOfB(s.target); ok {
		if err := move(s.tracks[1], step); err != nil {
			s.fail(err)
			s.StopComparing()
		}
	}
}
