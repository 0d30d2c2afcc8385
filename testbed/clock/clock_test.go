package clock

import (
	"testing"
	"time"
)

func frame(c *Clock, elapsed time.Duration, dt float32) (steps int) {
	for c.Add(elapsed); c.Take(dt); {
		steps++
	}
	return steps
}

func TestStepsFollowRealTimeTimesSpeed(t *testing.T) {
	for speed, want := range map[Speed]int{Slowest: 60, 0: 960, Fastest: 7680} {
		c, steps := Clock{Speed: speed}, 0
		for range 1600 {
			steps += frame(&c, 10*time.Millisecond, 1.0/60)
		}
		if steps < want-1 || steps > want {
			t.Errorf("%v: %d steps in 16 s, want %d", speed, steps, want)
		}
	}
}

func TestAStallLeavesNoDebt(t *testing.T) {
	for _, dt := range []float32{1.0 / 60, 1e-6} {
		var c Clock
		if steps := frame(&c, time.Hour, dt); steps > MaxSteps || float32(steps)*dt > 0.101 {
			t.Errorf("dt %v: %d steps after a stall", dt, steps)
		}
		if steps := frame(&c, 0, dt); steps != 0 {
			t.Errorf("dt %v: %d steps were still owed", dt, steps)
		}
	}
}

func TestSpeedStopsAtItsEnds(t *testing.T) {
	if slow, fast := Speed(0).Shift(-9).String(), Speed(0).Shift(9).String(); slow != "1/16×" || fast != "8×" {
		t.Errorf("speeds go from %s to %s", slow, fast)
	}
}
