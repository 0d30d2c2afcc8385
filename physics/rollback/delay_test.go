package rollback

import (
	"errors"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
)

func TestTheSuggestedDelayGivesTheDepthThatWasAskedFor(t *testing.T) {
	p := newMatch(t, &Link{Delay: 6}, idle)
	p.run(60)
	for _, depth := range []int{2, 0, 6, 4} {
		for _, m := range p.machines {
			must(t, m.SetDelay(m.SuggestDelay(depth)))
		}
		p.run(30)
		m := p.machines[0]
		m.stats = Stats{}
		p.run(60)
		if m.Delay() != 6-depth || m.stats.MaxDepth != depth || m.stats.Waits+m.stats.Rests != 0 {
			t.Errorf("for a depth of %d, the delay is %d: %+v", depth, m.Delay(), m.stats)
		}
	}
}

func TestAChangeOfDelayNeitherLosesNorDoublesAPress(t *testing.T) {
	var presses []int // by frame
	s, err := New(Config[pad]{
		World: newArena(t).world, Players: 1,
		Guess: func(last pad) pad { return pad{Steer: last.Steer} },
		Step: func(f *Frame[pad]) error {
			if in := f.Inputs[0]; in.Steer != 1 {
				t.Errorf("frame %d has %+v, in which the stick is not held", f.Number, in)
			} else if in.Fire {
				presses = append(presses, f.Number)
			}
			return nil
		},
	})
	must(t, err)
	var want []int
	for _, delay := range []int{0, 5, 2, MaxDelay, 0} {
		must(t, s.SetDelay(delay))
		for range MaxDelay + 2 {
			before, frame := s.Frame(), s.InputFrame()
			taken, err := s.Advance(pad{Steer: 1, Fire: true})
			must(t, err)
			if taken {
				want = append(want, frame)
			}
			if s.Frame() != before+1 || taken && frame != s.Frame()+delay {
				t.Fatalf("with a delay of %d, frame %d was followed by %d, and took an input for %d", delay, before, s.Frame(), frame)
			}
		}
	}
	if !slices.Equal(presses, want) {
		t.Errorf("the presses were in the frames\n%v, want\n%v", presses, want)
	}
	if low, high := s.SetDelay(-1), s.SetDelay(MaxDelay+1); !errors.Is(low, physics.ErrInvalid) || !errors.Is(high, physics.ErrLimit) || s.Delay() != 0 {
		t.Errorf("delays out of range give %v and %v", low, high)
	}
}
