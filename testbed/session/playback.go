package session

import (
	"time"
)

// Advance runs one frame that comes a real duration after the one before.
func (s *Session) Advance(elapsed time.Duration) {
	start := time.Now()
	budget := s.frameBudget()
	spent := func() bool { return budget > 0 && time.Since(start) > budget }
	arrive := func() bool {
		for s.Seeking() {
			s.approach()
			if spent() {
				return false
			}
		}
		return true
	}
	arrived := arrive()
	if !arrived {
		return
	}
	if s.paused && !s.rewinding {
		s.editSettings()
		return
	}
	s.keepUp(spent)
	arrived = arrive()
	if !arrived || s.paused && !s.rewinding {
		return
	}
	s.Clock.Speed = s.Speed.Factor()
	s.Clock.Add(elapsed)
	if s.skipsBack() && s.canMove() {
		s.skipBack()
		arrive()
	}
	for s.canMove() && s.Clock.Take(s.nextDt()) {
		s.move()
		arrived = arrive()
		if !arrived || spent() {
			s.Clock.Shed(s.nextDt())
		}
	}
	if !s.canMove() && !s.Seeking() {
		s.tail.caughtUp = s.Following() && !s.Rewinding()
		s.paused = s.paused || !s.rewinding && !s.tail.caughtUp
		s.stopBlending()
	}
}

// SetPaused stops play, or starts it forwards. Playing a file from its end starts it again.
func (s *Session) SetPaused(paused bool) {
	if paused == s.paused && !s.backwards {
		return
	}
	s.paused = paused
	s.backwards = false
	s.tail.caughtUp = false
	s.target = min(s.target, max(s.step, s.Run().Last()))
	if !paused && s.Scene() == nil && !s.Following() && s.target == s.Run().Last() && !s.loops() {
		s.Seek(s.Run().First())
	}
	s.stopBlending()
}

// TogglePause pauses, or plays forwards.
func (s *Session) TogglePause() { s.SetPaused(!s.paused) }

// ToggleBackwards plays backwards, or pauses if time already runs that way.
func (s *Session) ToggleBackwards() {
	if s.Rewinding() {
		s.SetPaused(true)
	} else {
		s.PlayBackwards()
	}
}

// PlayBackwards starts play towards the first step.
func (s *Session) PlayBackwards() {
	s.SetPaused(true)
	s.paused = false
	s.backwards = true
}

// SetRewinding makes time run backwards, paused or not, until it is called with false.
func (s *Session) SetRewinding(rewinding bool) {
	if rewinding != s.rewinding {
		s.editSettings()
		s.rewinding = rewinding
		s.input.forgetPresses()
		s.stopBlending()
	}
}

// StepBy pauses, and moves by some steps. At the end of a live scene it takes new ones.
func (s *Session) StepBy(steps int) {
	s.SetPaused(true)
	switch {
	case steps < 0 && s.betweenSteps():
		s.Seek(s.target - min(uint64(-steps-1), s.target))
	case steps < 0:
		s.Seek(s.target - min(uint64(-steps), s.target))
	case s.Seeking():
		s.Seek(s.target + uint64(steps))
	default:
		for ; steps > 0 && !s.rewinding && s.canMove(); steps-- {
			s.move()
		}
	}
}

// loops reports whether play goes round the range. Holding the key to rewind does not.
func (s *Session) loops() bool {
	return s.Loop && s.Range != nil && s.Range.First < s.Range.Last && !s.paused && !s.rewinding
}

func (s *Session) canMove() bool {
	if s.Rewinding() {
		return s.step > s.Run().First() || s.loops()
	}
	return s.Scene() != nil || s.step < s.Horizon() || s.loops()
}

// nextDt returns the length of the step that move would cross. A recorded step
// keeps the length it had.
func (s *Session) nextDt() (dt float32) {
	switch {
	case s.Rewinding() && s.step > s.Run().First():
		dt = s.Run().Dt(s.step)
	case !s.Rewinding() && s.step < s.Run().Last():
		dt = s.Run().Dt(s.step + 1)
	case s.AtHead() && !s.UsesRate():
		dt = s.fork.dt()
	}
	if dt > 0 {
		return dt
	}
	return s.Rate.Dt()
}

// move goes one step in the direction of time. A step back, or round the loop, may
// leave a seek to finish.
func (s *Session) move() {
	s.capturePoses()
	back := s.Rewinding()
	switch {
	case s.loops() && back && (s.step <= s.Range.First || s.step > s.Range.Last):
		s.Seek(s.Range.Last)
	case back:
		s.target = s.step - 1
		s.calls = [2]int{}
	case s.Scene() != nil && !s.AtHead() && s.input.acts(s.Scene(), s.world(0)):
		if err := s.branch(); err != nil {
			s.fail(err)
			s.paused = true
			return
		}
		s.extend(s.Scripted)
	case s.loops() && (s.step >= s.Range.Last || s.step < s.Range.First):
		s.Seek(s.Range.First)
	case s.AtHead():
		s.extend(s.Scripted)
	default:
		s.input.forgetPresses()
		s.target = s.step + 1
		s.calls = [2]int{}
		s.moveCursors(func(t *Track, step uint64) error { return t.cursor.Seek(step) })
	}
	if s.Stepped != nil && !s.Seeking() {
		s.Stepped()
	}
}

// stopBlending makes the next frame show the present step, with no blend towards it.
func (s *Session) stopBlending() {
	s.Clock.Reset()
	s.aheadOfClock = 0
	s.forgetPoses()
}

// capturePoses remembers where the bodies are, to blend from.
func (s *Session) capturePoses() {
	for i, t := range s.tracks {
		t.capturePoses(s.world(i), s.nextDt())
	}
}

func (s *Session) forgetPoses() {
	for _, t := range s.tracks {
		t.forgetPoses()
	}
}
