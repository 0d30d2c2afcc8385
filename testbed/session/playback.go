package session

import (
	"fmt"
	"time"

	"github.com/retrace/retrace/scenes"
)

// Advance runs one frame that comes a real duration after the one before.
func (s *Session) Advance(elapsed time.Duration) {
	start := time.Now()
	spent := func() bool { return s.Budget > 0 && time.Since(start) > s.Budget }
	for s.Seeking() {
		if s.approach(); spent() {
			return
		}
	}
	if s.paused && !s.rewinding {
		return
	}
	s.Clock.Add(elapsed)
	for s.canMove() && s.Clock.Take(s.nextDt()) {
		if s.move(); spent() {
			s.Clock.Shed(s.nextDt())
		}
	}
	if !s.canMove() {
		s.paused = s.paused || !s.rewinding
		s.settle()
	}
}

// SetPaused stops or starts play. Playing a file from its end starts it again.
func (s *Session) SetPaused(paused bool) {
	if paused == s.paused {
		return
	}
	s.paused = paused
	s.target = min(s.target, max(s.step, s.Run().Last()))
	if !paused && s.Scene() == nil && s.target == s.Run().Last() {
		s.Seek(s.Run().First())
	}
	s.settle()
}

// SetRewinding makes time run backwards, paused or not, until it is called with false.
func (s *Session) SetRewinding(rewinding bool) {
	if rewinding != s.rewinding {
		s.rewinding = rewinding
		s.input.forgetPresses()
		s.settle()
	}
}

// StepBy pauses, and moves by some steps. At the end of a live scene it takes new ones.
func (s *Session) StepBy(steps int) {
	s.SetPaused(true)
	if steps < 0 {
		s.Seek(s.target - min(uint64(-steps), s.target))
		return
	}
	if s.Seeking() {
		s.Seek(s.target + uint64(steps))
		return
	}
	for ; steps > 0 && !s.rewinding && s.canMove(); steps-- {
		s.move()
	}
}

func (s *Session) canMove() bool {
	if s.rewinding {
		return s.step > s.Run().First()
	}
	return s.Scene() != nil || s.step < s.Run().Last()
}

// nextDt returns the length of the step that move would cross. A recorded step
// keeps the length it had.
func (s *Session) nextDt() float32 {
	switch {
	case !s.canMove():
	case s.rewinding:
		return s.Run().Dt(s.step)
	case s.step < s.Run().Last():
		return s.Run().Dt(s.step + 1)
	}
	return s.Rate.Dt()
}

// move goes one step in the direction of time.
func (s *Session) move() {
	for i, t := range s.tracks {
		if w, _ := s.Shown(i); w != nil {
			t.poses.Capture(w, s.nextDt())
		} else {
			t.poses.Forget()
		}
	}
	switch {
	case s.rewinding:
		s.show(s.step - 1)
	case s.Scene() == nil:
		s.show(s.step + 1)
	case s.AtHead():
		s.extend(s.Scripted)
	case s.input.acts(s.World()):
		s.branch()
	default:
		s.input.forgetPresses()
		s.show(s.step + 1)
	}
}

// extend takes a new step of the live scene.
func (s *Session) extend(scripted bool) {
	var in scenes.Input
	if scripted {
		in = s.play.Scene.Script(0, s.step+1)
		s.input.mayHoldBody = true
	} else {
		in = s.input.take()
	}
	start := time.Now()
	s.fail(s.play.Step(in, s.Rate.Dt()))
	s.stepCost += (time.Since(start) - s.stepCost) / 8
	if s.step == s.Run().Last() { // refused, and would be again
		s.paused, s.target = true, s.step
	}
	s.step = s.Run().Last()
	s.target = max(s.target, s.step)
}

// branch forgets the steps after this one, and takes a new one in their place.
func (s *Session) branch() {
	lost := s.Run().Last() - s.step
	if err := s.Run().Branch(s.tracks[0].cursor); err != nil {
		s.fail(err)
		s.paused = true
		return
	}
	s.notice = Notice{Text: fmt.Sprintf("Branched at step %d, in place of %d later steps", s.step, lost)}
	s.marked = s.marked && s.mark <= s.step
	s.input.mayHoldBody = true
	s.extend(s.Scripted)
}

// settle makes the next frame show the present step, with no blend towards it.
func (s *Session) settle() {
	s.Clock.Reset()
	for _, t := range s.tracks {
		t.poses.Forget()
	}
}
