package controller

import (
	"math"

	"github.com/retrace/retrace/physics/internal/core/limit"
)

// Tether is a rod, a rope or a spring that a character hangs from. The zero value pins it.
type Tether struct {
	Length              float32 // at rest
	Hertz, DampingRatio float32
	Limit               bool
	Lower, Upper        float32
}

// span returns the least and the most that the tether can be long.
func (t *Tether) span() (shortest, longest float32) {
	switch {
	case t.Limit:
		return t.Lower, t.Upper
	case t.Hertz > 0:
		return 0, limit.Reach
	}
	return t.Length, t.Length
}

// Pins reports whether the tether has no length at all, and so no direction.
func (t *Tether) Pins() bool {
	_, longest := t.span()
	return longest == 0
}

// Hold is given the length at which a step would end, and the speed at which that grows. It returns
// what the tether makes of them.
func (t *Tether) Hold(length, speed, dt float32) (newLength, newSpeed float32) {
	// The spring takes an implicit step, which is stable at any stiffness. Like gravity, it acts at the middle of the step.
	omega := float32(2 * math.Pi * min(t.Hertz, 1/dt))
	stiffness := float32(omega * omega * dt)
	damping := float32(2 * t.DampingRatio * omega * dt)
	pull := float32(stiffness*(length-t.Length)) + float32(damping*speed)
	newSpeed = speed - pull/(1+damping+float32(0.5*stiffness*dt))
	newLength = length + float32(0.5*(newSpeed-speed)*dt)

	shortest, longest := t.span()
	if newLength >= longest {
		newSpeed = min(newSpeed, 0)
	}
	if newLength <= shortest {
		newSpeed = max(newSpeed, 0)
	}
	if shortest == longest {
		newSpeed = 0
	}
	switch {
	case newLength < shortest:
		return shortest, newSpeed
	case newLength > longest:
		return longest, newSpeed
	}
	return newLength, newSpeed
}
