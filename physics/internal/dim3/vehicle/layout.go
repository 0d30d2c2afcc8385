package vehicle

import (
	"math"

	"github.com/retrace/retrace/physics/internal/core/scalar"
)

// This file works out what follows from where a vehicle's wheels are. Each step does it afresh, since the
// body's center of mass may have moved.

// axleTolerance is how far one wheel may be ahead of another on the same axle, as a share of its radius.
const axleTolerance = 0.25

// OnOneAxle reports whether two wheels are side by side, given how far ahead each is, and the radius of one.
func OnOneAxle(ahead, otherAhead, radius float64) bool {
	return math.Abs(ahead-otherAhead) <= axleTolerance*radius
}

// findAxles numbers each wheel's axle by the first wheel on it.
func (r *Rig) findAxles() {
	for i := range r.wheels {
		w := &r.wheels[i]
		w.axle = i
		for k := range r.wheels[:i] {
			if OnOneAxle(w.place.X, r.wheels[k].place.X, w.radius) {
				w.axle = r.wheels[k].axle
				break
			}
		}
	}
}

// shareWeight gives each wheel the share of the body's mass that holds the body level. Of all the ways to do
// that, it takes the most even one, which is linear in the wheel's place.
func (r *Rig) shareWeight() {
	even := 1 / float64(len(r.wheels))
	var mean vec
	for i := range r.wheels {
		mean = mean.Add(r.wheels[i].place.Scale(even))
	}
	r.middle = mean

	var xx, xz, zz float64
	for i := range r.wheels {
		d := r.wheels[i].place.Sub(mean)
		xx += square(d.X)
		xz += times(d.X, d.Z)
		zz += square(d.Z)
	}
	// Wheels in one line cannot balance the body across it. This keeps them from trying.
	margin := times(1e-4, xx+zz+square(r.wheels[0].radius))
	xx += margin
	zz += margin
	inverse := 1 / (times(xx, zz) - square(xz))
	slope := vec{X: times(xz, mean.Z) - times(zz, mean.X), Z: times(xz, mean.X) - times(xx, mean.Z)}.Scale(inverse)
	for i := range r.wheels {
		w := &r.wheels[i]
		w.sprungMass = times(r.mass, scalar.Clamp(even+slope.Dot(w.place.Sub(mean)), 0.1*even, 1))
	}
}
