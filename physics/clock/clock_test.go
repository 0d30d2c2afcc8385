package clock

import (
	"math"
	"testing"
	"testing/synctest"
	"time"
)

func spend(c *Clock, dt float32) (steps int) {
	for c.Take(dt) {
		steps++
	}
	return steps
}

func frame(c *Clock, elapsed time.Duration, dt float32) int {
	c.Add(elapsed)
	return spend(c, dt)
}

func TestStepsFollowRealTimeTimesSpeed(t *testing.T) {
	for speed, want := range map[float64]int{1.0 / 16: 60, 0: 960, 1: 960, 8: 7680} {
		c := Clock{Speed: speed}
		steps := 0
		for range 1600 {
			steps += frame(&c, 10*time.Millisecond, 1.0/60)
		}
		if steps < want-1 || steps > want {
			t.Errorf("speed %v: %d steps in 16 s, want %d", speed, steps, want)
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

func TestRealTimeIsCountedFromTheFirstCallOrAReset(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const dt = 0.02
		var c Clock
		for range 2 {
			time.Sleep(time.Second)
			c.AddRealTime()
			time.Sleep(45 * time.Millisecond)
			c.AddRealTime()
			if steps, alpha := spend(&c, dt), c.Alpha(dt); steps != 2 || math.Abs(float64(alpha)-0.25) > 1e-6 {
				t.Errorf("45 ms make %d steps and %v of one, want 2 and 0.25", steps, alpha)
			}
			c.Reset()
		}
	})
}

func TestBadNumbersNeitherHangNorSpoilTheClock(t *testing.T) {
	for _, bad := range []float64{0, -1, math.NaN(), math.Inf(1), math.Inf(-1)} {
		var c Clock
		c.Add(10 * time.Millisecond)
		c.Shed(float32(bad))
		if taken, alpha := c.Take(float32(bad)), c.Alpha(float32(bad)); taken || !(alpha >= 0 && alpha <= 1) {
			t.Errorf("dt %v: taken is %v, and alpha %v", bad, taken, alpha)
		}
		c.Speed = bad
		if steps := frame(&c, time.Second, 1.0/64); steps > MaxSteps {
			t.Errorf("speed %v: %d steps", bad, steps)
		}
		c.Speed = 1
		if steps := frame(&c, time.Second/16, 1.0/64); steps != 4 {
			t.Errorf("after speed %v: %d steps in the time of 4", bad, steps)
		}
	}
}
