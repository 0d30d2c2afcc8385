package session

import (
	"time"

	"github.com/retrace/retrace/physics/clock"
)

// A step back is a seek, which simulates from the keyframe before it. That costs a few steps on average, and all the
// steps since the keyframe at worst. So time runs backwards by other rules than forwards: it leaves steps out
// rather than slow down.

const (
	// longestRewindFrame is how long a frame may take to finish a step back. One that stopped sooner would show a step on
	// the way there, and the picture would jerk to and fro.
	longestRewindFrame = 200 * time.Millisecond
	// longestHop is the most steps that rewinding leaves out to land on a keyframe.
	longestHop = 60
)

// skipsBack reports whether time runs backwards, and may leave steps out to keep its pace.
func (s *Session) skipsBack() bool {
	return s.Rewinding() && s.Budget > 0 && !s.loops()
}

// frameBudget returns the real time after which this frame takes no more steps, or 0 for no limit.
func (s *Session) frameBudget() time.Duration {
	if s.skipsBack() {
		return max(s.Budget, longestRewindFrame)
	}
	return s.Budget
}

// skipBack moves the playhead back by all the steps that the clock has time for. If the seek would take longer than the
// clock counts for a frame, it goes on to a keyframe, and waits there for the clock.
func (s *Session) skipBack() {
	var owed uint64
	for s.Clock.Take(s.nextDt()) {
		owed++
	}
	paid := min(owed, s.aheadOfClock)
	s.aheadOfClock -= paid
	owed -= paid
	if owed == 0 {
		return
	}
	s.capturePoses()
	s.target = s.step - min(owed, s.step-s.Run().First())
	s.calls = [2]int{}
	hop := s.target - s.keyframeAtOrBefore(s.target)
	if hop <= longestHop && time.Duration(hop)*s.stepCost > clock.MaxElapsed {
		s.target -= hop
		s.aheadOfClock = hop
		s.forgetPoses()
	}
}

func (s *Session) keyframeAtOrBefore(step uint64) uint64 {
	found := s.Run().First()
	for keyframe := range s.Run().Keyframes() {
		if keyframe <= step {
			found = max(found, keyframe)
		}
	}
	return found
}
