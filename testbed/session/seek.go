package session

// stride is how many steps a seek simulates between looks at the time.
const stride = 2

// Seek moves the playhead, held to the run. Advance brings the world there.
func (s *Session) Seek(step uint64) {
	s.target = min(max(step, s.Run().First()), s.Run().Last())
	s.input.forgetPresses()
	s.settle()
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
	if s.step != s.target {
		return true
	}
	b := s.tracks[len(s.tracks)-1]
	return s.diff != nil && b.holds(s.target) && b.cursor.Step() != s.target
}

// SetMark remembers the step that is shown.
func (s *Session) SetMark() { s.mark, s.marked = s.step, true }

// Mark returns the marked step. A branch from before it removes the mark.
func (s *Session) Mark() (step uint64, ok bool) { return s.mark, s.marked }

// approach does a little of the work of a seek.
func (s *Session) approach() {
	last := s.Run().Last()
	if s.Scene() != nil && s.target >= last {
		if s.step = last; s.target > last {
			s.extend(true)
		}
		return
	}
	s.steer(s.target, func(t *Track) error {
		_, err := t.cursor.Approach(s.target, stride)
		return err
	})
}

// show goes to a step at once.
func (s *Session) show(step uint64) {
	s.target = step
	s.steer(step, func(t *Track) error { return t.cursor.Seek(step) })
}

// steer moves the cursor of each run that has a step. A run B that cannot be
// played is dropped, or the seek would never end.
func (s *Session) steer(step uint64, move func(*Track) error) {
	a := s.tracks[0]
	err := move(a)
	if s.step = a.cursor.Step(); err != nil {
		s.fail(err)
		s.target, s.paused = s.step, true
	}
	if b := s.tracks[len(s.tracks)-1]; b != a && b.holds(step) {
		if err := move(b); err != nil {
			s.fail(err)
			s.StopComparing()
		}
	}
}
