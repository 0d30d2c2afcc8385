// Package clock turns the real time between frames into fixed steps.
package clock

import (
	"fmt"
	"math"
	"time"
)

const (
	// MaxFrame is the most real time that one frame counts for. After a stall
	// the simulation is late for good, instead of racing to catch up.
	MaxFrame = 100 * time.Millisecond
	// MaxSteps is the most steps that one frame may take.
	MaxSteps = 32
)

// Clock is an accumulator. Each frame calls Add, and then steps while Take
// allows it. The zero value is empty and runs at normal speed.
type Clock struct {
	Speed   Speed
	seconds float64 // of simulated time not yet spent
	taken   int     // steps in this frame
}

// Add starts a frame that comes a real duration after the one before.
func (c *Clock) Add(elapsed time.Duration) {
	c.seconds += min(max(elapsed, 0), MaxFrame).Seconds() * c.Speed.Factor()
	c.taken = 0
}

// Take spends one step of dt seconds, and reports whether there was time for it.
func (c *Clock) Take(dt float32) bool {
	if c.taken == MaxSteps {
		c.Shed(dt)
	}
	if c.seconds < float64(dt) {
		return false
	}
	c.seconds -= float64(dt)
	c.taken++
	return true
}

// Shed gives up the whole steps of dt seconds that are still owed.
func (c *Clock) Shed(dt float32) { c.seconds = math.Mod(c.seconds, float64(dt)) }

// Reset empties the accumulator.
func (c *Clock) Reset() { c.seconds = 0 }

// Alpha returns the time in hand as a fraction, 0 to 1, of a step of dt seconds.
func (c *Clock) Alpha(dt float32) float32 { return float32(min(c.seconds/float64(dt), 1)) }

// Speed is simulated time over real time, as a power of two.
type Speed int

// The ends of the range of speeds.
const (
	Slowest Speed = -4
	Fastest Speed = 3
)

// Shift returns s doubled n times, held to the range.
func (s Speed) Shift(n int) Speed { return min(max(s+Speed(n), Slowest), Fastest) }

// Factor returns the simulated seconds in a real one.
func (s Speed) Factor() float64 { return math.Ldexp(1, int(s)) }

// String reads like "2×" or "1/16×".
func (s Speed) String() string {
	if s < 0 {
		return fmt.Sprintf("1/%d×", 1<<-s)
	}
	return fmt.Sprintf("%d×", 1<<s)
}
