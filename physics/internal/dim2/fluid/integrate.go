package fluid

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// This file moves the particles, by semi-implicit Euler: a substep's new velocity is what moves them in it.

func (f *Solver) advance(lo, hi int) { f.move(lo, hi, f.h) }

// move gives the particles of some blocks their next velocities, and moves them by those for a time.
func (f *Solver) move(lo, hi int, seconds float32) {
	first, end := f.places(lo, hi)
	unitsPerMeter := lanes.SmoothingRadius / float64(f.coefficients.smoothingRadius)
	sortedCount := f.sortedCount - first
	positions := f.positions[first:end]
	vx, vy := f.arrays.VX[first:end], f.arrays.VY[first:end]
	x, y := f.arrays.X[first:end], f.arrays.Y[first:end]
	for i, v := range f.nextVelocities[first:end] {
		// This is clampSpeed, which is too large to be inlined.
		if exceedsMaxSpeed(v) {
			v = atMaxSpeed(v)
		}
		vx[i], vy[i] = v.X, v.Y
		p := positions[i].Add(v.Scale(seconds))
		positions[i] = p
		if i < sortedCount {
			// The kernels' coordinates wrap around. A few units that differ by place give particles that
			// coincide a direction to part in.
			x[i] = int32(int64(p.X*unitsPerMeter)) + int32(i&7)
			y[i] = int32(int64(p.Y*unitsPerMeter)) + int32(i>>3&7)
		}
	}
}

// clampSpeed holds a velocity to [tuning.MaxSpeed].
func clampSpeed(v geom.Vec) geom.Vec {
	if exceedsMaxSpeed(v) {
		return atMaxSpeed(v)
	}
	return v
}

func exceedsMaxSpeed(v geom.Vec) bool {
	x, y := float64(v.X), float64(v.Y)
	return float64(x*x)+float64(y*y) > tuning.MaxSpeed*tuning.MaxSpeed
}

// atMaxSpeed scales v down before it takes its length, whose square could overflow.
func atMaxSpeed(v geom.Vec) geom.Vec {
	return v.Scale(1 / max(geom.Abs(v.X), geom.Abs(v.Y))).Unit().Scale(tuning.MaxSpeed)
}
