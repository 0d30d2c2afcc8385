package rollback

import "fmt"

// Delay returns [Config.Delay], or what [Session.SetDelay] has made it.
func (s *Session[I]) Delay() int { return s.timeline.Delay }

// SetDelay changes [Config.Delay], at any time and without a word to the other peers. For each frame that is
// added, one input is made up as [Config.Guess] would. For each that is taken away, one call of
// [Session.Advance] takes a frame but no input.
func (s *Session[I]) SetDelay(frames int) error {
	if err := within("Delay", frames, 0, MaxDelay); err != nil {
		return fmt.Errorf("SetDelay: %w", err)
	}
	s.timeline.Delay = frames
	return nil
}

// SuggestDelay returns the delay that keeps rollbacks to about some depth, in frames, if the other players
// take it too. That is half the longest round trip to any of them, less the depth. Round trips
// drift, so ask between rounds or every few seconds.
func (s *Session[I]) SuggestDelay(depth int) int {
	longest := 0
	for p := range s.net.playingPeers {
		longest = max(longest, p.roundTrip)
	}
	oneWay := (longest + oneFrame) / (2 * oneFrame) // to the nearest frame
	return min(max(oneWay-max(depth, 0), 0), MaxDelay)
}

// InputFrame returns the frame in which the next local inputs that [Session.Advance] takes will take effect. It is 0
// for a spectator, and for a returning player who has no seat yet.
func (s *Session[I]) InputFrame() int {
	if s.net.follower != nil {
		return 0
	}
	return max(s.net.lastLocalInput(), s.timeline.frame+s.timeline.Delay) + 1
}

// bridgeLongerDelay makes up the local inputs that a longer delay has skipped.
func (s *Session[I]) bridgeLongerDelay() {
	t := s.timeline
	for s.net.lastLocalInput() < t.frame+t.Delay {
		for _, player := range t.Local {
			last := inputOf(t.inputs.latest(player, maxCount))
			t.guess(t.inputs.add(player, 0), player, last)
		}
	}
}
