// Package pace names the rates and speeds at which the testbed plays.
package pace

import (
	"fmt"
	"math"
)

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
