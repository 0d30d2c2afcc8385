package session

import (
	"slices"
	"testing"
	"time"
)

// rewound plays 100 steps that seem to cost some time each, holds the key to rewind for some frames, and returns the
// steps that those show.
func rewound(t *testing.T, stepCost time.Duration, frameCount int, frame time.Duration) (steps []uint64) {
	s := live(t)
	hashes := []uint64{s.World().Hash()}
	for range 100 {
		frames(s, 1)
		hashes = append(hashes, s.World().Hash())
	}
	s.stepCost = stepCost
	s.Budget = time.Nanosecond // Every frame is too slow.
	s.SetRewinding(true)
	for range frameCount {
		s.Advance(frame)
		for s.Seeking() { // The machine may stall for longer than longestRewindFrame.
			s.Advance(0)
		}
		if s.World().Hash() != hashes[s.Step()] {
			t.Fatalf("after the steps %v, step %d has another state", steps, s.Step())
		}
		steps = append(steps, s.Step())
	}
	return steps
}

func TestRewindingKeepsItsPaceThroughSlowFrames(t *testing.T) {
	if got := rewound(t, 0, 3, tick); !slices.Equal(got, []uint64{99, 98, 97}) {
		t.Errorf("quick frames show the steps %v", got)
	}
	got := rewound(t, 0, 22, 5*tick)
	if !slices.Equal(got[:3], []uint64{95, 90, 85}) || got[21] != 0 {
		t.Errorf("slow frames show the steps %v", got)
	}
}

func TestRewindingGoesByKeyframesWhenStepsAreDear(t *testing.T) {
	got := rewound(t, 15*time.Millisecond, 70, tick)
	// Each is shown until the clock has come as far.
	want := slices.Concat(slices.Repeat([]uint64{90}, 10), slices.Repeat([]uint64{60}, 30), slices.Repeat([]uint64{30}, 30))
	if !slices.Equal(got, want) {
		t.Errorf("the frames show the steps %v", got)
	}
}
