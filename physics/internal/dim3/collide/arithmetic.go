package collide

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
)

// far is a distance beyond any that the ranges allow. Its square still fits a float32.
const far = 1e15

// lesser is min without its care for NaNs and signed zeros, which costs time.
func lesser(a, b float32) float32 {
	if b < a {
		return b
	}
	return a
}

// greater is max in the same way.
func greater(a, b float32) float32 {
	if b > a {
		return b
	}
	return a
}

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
type vec64 struct{ x, y, z float64 }

func widen(v Vec) vec64 { return vec64{float64(v.X), float64(v.Y), float64(v.Z)} }

func (v vec64) narrow() Vec { return Vec{X: float32(v.x), Y: float32(v.y), Z: float32(v.z)} }

func (v vec64) sub(u vec64) vec64 { return vec64{v.x - u.x, v.y - u.y, v.z - u.z} }

func (v vec64) scale(s float64) vec64 {
	return vec64{float64(v.x * s), float64(v.y * s), float64(v.z * s)}
}

func (v vec64) addScaled(u vec64, s float64) vec64 {
	return vec64{v.x + float64(u.x*s), v.y + float64(u.y*s), v.z + float64(u.z*s)}
}

func (v vec64) dot(u vec64) float64 { return float64(v.x*u.x) + float64(v.y*u.y) + float64(v.z*u.z) }

func (v vec64) cross(u vec64) vec64 {
	return vec64{
		float64(v.y*u.z) - float64(v.z*u.y),
		float64(v.z*u.x) - float64(v.x*u.z),
		float64(v.x*u.y) - float64(v.y*u.x),
	}
}
