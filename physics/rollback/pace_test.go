package rollback

import (
	"math"
	"testing"
)

// idle makes a game that does nothing, and whose every guess is wrong.
func idle(_ int, c *Config[pad], _ *arena) {
	withoutCallSites(c)
	c.Step = func(*Frame[pad]) error { return nil }
	c.Guess = func(pad) pad { return pad{Steer: 9} }
}

func TestPeersOfUnequalRatesShareTheGuessing(t *testing.T) {
	for _, link := range []Link{{Delay: 4}, {Delay: 6}, {Delay: 3, Jitter: 2, Loss: 0.1}} {
		for _, hertz := range []int{60, 59, 56, 50} {
			p := newMatch(t, new(link), idle)
			fast, slow := p.machines[0], p.machines[1]
			const settling, measured = 300, 600
			for tick := range settling + measured {
				if tick == settling {
					fast.stats = Stats{}
					slow.stats = Stats{}
				}
				slow.off = (tick+1)*hertz/60 == tick*hertz/60
				p.run(1)
			}
			depth := func(m *machine) float64 { return float64(m.stats.Repeated) / float64(max(m.stats.Rollbacks, 1)) }
			// The slow peer sets the pace, so a rest of its own is lost time for both.
			if math.Abs(depth(fast)-depth(slow)) > 1.25 || slow.stats.Rests+slow.stats.Waits > measured/200 {
				t.Errorf("delay %d at %d Hz: the depths are %.1f and %.1f; the slow peer has %+v", link.Delay, hertz, depth(fast), depth(slow), slow.stats)
			}
		}
	}
}

func TestTheBlendHoldsStillWhileASessionWaits(t *testing.T) {
	p := newMatch(t, &Link{Delay: 3}, idle)
	a := p.machines[0]
	shown := 0.0 // the moment that is drawn, in frames
	waited := false
	for tick := range 120 {
		p.machines[1].off = tick >= 30 && tick < 60
		before := a.Frame()
		p.run(1)
		waited = waited || before > 0 && a.Frame() == before
		for _, ofTick := range []float32{0, 0.5} {
			moment := float64(a.Frame()-1) + float64(a.Alpha(ofTick))
			if moment < shown || moment > shown+0.5 {
				t.Fatalf("in tick %d the picture goes from frame %v to %v", tick, shown, moment)
			}
			shown = moment
		}
	}
	if !waited || shown < 60 {
		t.Errorf("it reached frame %v, and waited: %v", shown, waited)
	}
}

func TestTheRoundTripIsRightFromTheFirstAnswer(t *testing.T) {
	p := newMatch(t, &Link{Delay: 18}, idle)
	p.until(func(m *machine) bool { return m.Player(1-m.timeline.Local[0]).RoundTrip > 0 })
	if trip := p.machines[0].Player(1).RoundTrip; trip != 36 {
		t.Errorf("the round trip is %v ticks", trip)
	}
}

func TestAFasterClockRestsInsteadOfDoingAllTheGuessing(t *testing.T) {
	p := newMatch(t, &Link{Delay: 3, Jitter: 1, Loss: 0.05}, func(_ int, c *Config[pad], _ *arena) { c.Window = 30 })
	fast, slow := p.machines[0], p.machines[1]
	for tick := range 1500 {
		slow.off = tick%50 == 49 || tick >= 20 && tick < 30 // 2% slower, and one stutter
		p.run(1)
		if tick > 400 && max(fast.Frame()-slow.Frame(), slow.Frame()-fast.Frame()) > 2 {
			t.Fatalf("at tick %d the frames are %d and %d", tick, fast.Frame(), slow.Frame())
		}
	}
	if fast.Stats().Waits != 0 || slow.Stats().Rests > 1 {
		t.Errorf("fast: %+v\nslow: %+v", fast.Stats(), slow.Stats())
	}
}

func TestAPeerThatDoesNotGuessSlowsNobodyDown(t *testing.T) {
	p := newMatch(t, &Link{Delay: 3}, func(peer int, c *Config[pad], _ *arena) { c.Window = []int{8, NoGuessing}[peer] })
	p.run(300)
	if guesser, waiter := p.machines[0].Stats(), p.machines[1].Stats(); guesser.Rests+guesser.Waits != 0 || waiter.Rollbacks != 0 || p.machines[1].Frame() < 290 {
		t.Errorf("guesser: %+v\nwaiter, at frame %d: %+v", guesser, p.machines[1].Frame(), waiter)
	}
}
