package vehicle

import (
	"math"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/point"
)

type vec = point.Wide

func widen(v geom3d.Vec) vec { return point.Vec(v).Wide() }

// narrow returns a vector in float32, with each component held to a bound.
func narrow(v vec, bound float64) geom3d.Vec {
	return geom3d.Vec{X: held(v.X, bound), Y: held(v.Y, bound), Z: held(v.Z, bound)}
}

// held returns a number in float32, held to a bound on its magnitude.
func held(x, bound float64) float32 { return float32(scalar.Clamp(x, -bound, bound)) }

// atLeast is max without its care for NaNs and signed zeros, which costs time.
func atLeast(x, least float64) float64 {
	if x < least {
		return least
	}
	return x
}

// times returns a product that no target fuses with a sum.
func times(a, b float64) float64 { return float64(a * b) }

func square(x float64) float64 { return float64(x * x) }

// approach returns a number that has moved toward a target by no more than a step.
func approach(x, target, step float64) float64 { return scalar.Clamp(target, x-step, x+step) }

// saturated holds an impulse to its range.
func saturated(impulse float64) float64 { return scalar.Clamp(impulse, -limit.Impulse, limit.Impulse) }

// wrapped returns an angle from −π to π.
func wrapped(angle float64) float64 {
	return angle - times(2*math.Pi, math.Floor(times(angle, 0.5/math.Pi)+0.5))
}
