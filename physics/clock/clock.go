// Package clock spends the real time between a game's drawn frames in fixed steps.
//
//	c.AddRealTime()
//	for c.Take(dt) {
//		err = w.Step(dt, 4)
//	}
//	draw(c.Alpha(dt))
//
// A clock decides only when steps are taken, so it is no part of a world's state.
package clock

import (
	"cmp"
	"math"
	"time"
)

// After a stall, these limits drop the time that was lost, so that the simulation does not
// race to catch up.
const (
	MaxElapsed = 100 * time.Millisecond // the most real time that one [Clock.Add] counts
	MaxSteps   = 32                     // the most steps that may follow one [Clock.Add]
)

// Clock is an accumulator. For each drawn frame, add the time that has passed, and then
// step while [Clock.Take] allows it. The zero value is empty, and runs at normal speed.
//
// Each dt is the length of a step in seconds. One that is not above 0 is never taken.
type Clock struct {
	// Speed is the simulated seconds in a real one; default 1. To pause, add no time.
	Speed float64

	seconds float64   // of simulated time not yet spent
	taken   int       // steps since the last Add
	last    time.Time // of the last AddRealTime
}

// Add adds the real time since the frame before. A Speed that is below 0 or NaN adds none.
func (c *Clock) Add(elapsed time.Duration) {
	counted := min(max(elapsed, 0), MaxElapsed)
	seconds := float64(counted.Seconds() * cmp.Or(c.Speed, 1))
	if seconds > 0 {
		c.seconds = min(c.seconds+seconds, math.MaxFloat64)
	}
	c.taken = 0
}

// AddRealTime is [Clock.Add] with the time since it was last called, or none the first time.
func (c *Clock) AddRealTime() {
	now := time.Now()
	c.Add(now.Sub(cmp.Or(c.last, now)))
	c.last = now
}

// Take spends one step, and reports whether there was time for it.
func (c *Clock) Take(dt float32) bool {
	if c.taken == MaxSteps {
		c.Shed(dt)
	}
	if !c.owes(dt) {
		return false
	}
	c.seconds -= float64(dt)
	c.taken++
	return true
}

// Shed gives up the whole steps that are still owed, for a frame that has run out of time.
func (c *Clock) Shed(dt float32) {
	if c.owes(dt) {
		c.seconds = math.Mod(c.seconds, float64(dt))
	}
}

// Reset empties the clock.
func (c *Clock) Reset() { *c = Clock{Speed: c.Speed} }

// Alpha returns the time in hand as a fraction of a step, from 0 to 1: how far to blend
// from the step before to the latest one.
func (c *Clock) Alpha(dt float32) float32 {
	if c.seconds < float64(dt) {
		return float32(c.seconds / float64(dt))
	}
	return 1
}

// owes reports whether there is time in hand for a whole step.
func (c *Clock) owes(dt float32) bool { return dt > 0 && c.seconds >= float64(dt) }
