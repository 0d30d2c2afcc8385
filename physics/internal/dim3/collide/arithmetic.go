package collide

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// far is a distance beyond any that the ranges allow. Its square still fits a float32.
const far = 1e15

// share returns part/whole held to the interval from 0 to 1, for a whole that is not negative. It
// divides only if the quotient is in that interval, so it cannot overflow.
func share(part, whole float32) float32 {
	switch {
	case part <= 0:
		return 0
	case part >= whole:
		return 1
	}
	return part / whole
}

// signBit returns 1 for a negative number, and otherwise 0. It takes no branch.
func signBit(x float32) uint32 { return math.Float32bits(x) >> 31 }

// withSign returns a number that is not negative, with the sign of another.
func withSign(magnitude, sign float32) float32 {
	return math.Float32frombits(math.Float32bits(magnitude) | math.Float32bits(sign)&(1<<31))
}

func absolute(v Vec) Vec { return Vec{X: geom.Abs(v.X), Y: geom.Abs(v.Y), Z: geom.Abs(v.Z)} }

func squaredLength(v Vec) float32 { return v.Dot(v) }

func components(v Vec) [3]float32 { return [3]float32{v.X, v.Y, v.Z} }

// vec64 is a vector for the sums that would cancel or overflow in float32.
type vec64 = point.Wide

func widen(v Vec) vec64 { return point.Vec(v).Wide() }

// narrow keeps the signs of zeros, as [point.Wide.Narrow] does not.
func narrow(v vec64) Vec { return Vec{X: float32(v.X), Y: float32(v.Y), Z: float32(v.Z)} }
