// Package space is the renderer's geometry: vectors, the projection, and rays against capsules.
//
// All of it is float64. Places are offsets from the eye along the world's axes, so a picture far
// from the origin is as precise as one at it.
package space

import (
	"math"

	"github.com/retrace/retrace/physics/geom3d"
)

// Vec is a direction, or an offset from the eye.
type Vec struct{ X, Y, Z float64 }

// Widen converts one of the engine's vectors.
func Widen(v geom3d.Vec) Vec { return Vec{float64(v.X), float64(v.Y), float64(v.Z)} }

// Narrow converts v to one of the engine's vectors.
func (v Vec) Narrow() geom3d.Vec {
	return geom3d.Vec{X: float32(v.X), Y: float32(v.Y), Z: float32(v.Z)}
}

// Add returns v + u.
func (v Vec) Add(u Vec) Vec { return Vec{v.X + u.X, v.Y + u.Y, v.Z + u.Z} }

// Sub returns v − u.
func (v Vec) Sub(u Vec) Vec { return Vec{v.X - u.X, v.Y - u.Y, v.Z - u.Z} }

// Scale returns v times s.
func (v Vec) Scale(s float64) Vec { return Vec{v.X * s, v.Y * s, v.Z * s} }

// Mul returns the product of each component of v with that of u.
func (v Vec) Mul(u Vec) Vec { return Vec{v.X * u.X, v.Y * u.Y, v.Z * u.Z} }

// AddScaled returns v + u·s.
func (v Vec) AddScaled(u Vec, s float64) Vec { return Vec{v.X + u.X*s, v.Y + u.Y*s, v.Z + u.Z*s} }

// Lerp returns the vector that is the share t of the way from v to u.
func (v Vec) Lerp(u Vec, t float64) Vec {
	return Vec{v.X + (u.X-v.X)*t, v.Y + (u.Y-v.Y)*t, v.Z + (u.Z-v.Z)*t}
}

// Dot returns v·u.
func (v Vec) Dot(u Vec) float64 { return v.X*u.X + v.Y*u.Y + v.Z*u.Z }

// Cross returns v×u.
func (v Vec) Cross(u Vec) Vec { return Vec{v.Y*u.Z - v.Z*u.Y, v.Z*u.X - v.X*u.Z, v.X*u.Y - v.Y*u.X} }

// Len returns the length of v.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v at a length of 1. The zero vector stays zero.
func (v Vec) Unit() Vec { return v.Scale(1 / (v.Len() + 1e-300)) }

// Abs returns the magnitude of each component.
func (v Vec) Abs() Vec { return Vec{math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)} }

// Min returns the lesser of each pair of components.
func (v Vec) Min(u Vec) Vec { return Vec{min(v.X, u.X), min(v.Y, u.Y), min(v.Z, u.Z)} }

// Max returns the greater of each pair of components.
func (v Vec) Max(u Vec) Vec { return Vec{max(v.X, u.X), max(v.Y, u.Y), max(v.Z, u.Z)} }

// Finite reports whether no component is infinite or NaN.
func (v Vec) Finite() bool { return (v.X*0)+(v.Y*0)+(v.Z*0) == 0 }

// Clamp holds v to a range. A NaN becomes the low end, so the result is safe to convert to an integer.
func Clamp(v, low, high float64) float64 {
	if v > high {
		return high
	}
	if v > low {
		return v
	}
	return low
}

// Ramp returns how far v is on the way from one value to another, held between 0 and 1.
func Ramp(v, from, to float64) float64 { return Clamp((v-from)*(1/(to-from)), 0, 1) }

// Mat is a linear map, as the vectors that it takes the three axes to.
type Mat struct{ X, Y, Z Vec }

// Rotation returns the map of a quaternion of any length. The zero value is no rotation.
func Rotation(q geom3d.Quat) Mat {
	x, y, z, w := float64(q.X), float64(q.Y), float64(q.Z), float64(q.W)
	s := 2 / (x*x + y*y + z*z + w*w + 1e-300)
	return Mat{
		X: Vec{1 - s*(y*y+z*z), s * (x*y + w*z), s * (x*z - w*y)},
		Y: Vec{s * (x*y - w*z), 1 - s*(x*x+z*z), s * (y*z + w*x)},
		Z: Vec{s * (x*z + w*y), s * (y*z - w*x), 1 - s*(x*x+y*y)},
	}
}

// Apply returns m·v.
func (m *Mat) Apply(v Vec) Vec {
	return Vec{
		m.X.X*v.X + m.Y.X*v.Y + m.Z.X*v.Z,
		m.X.Y*v.X + m.Y.Y*v.Y + m.Z.Y*v.Z,
		m.X.Z*v.X + m.Y.Z*v.Y + m.Z.Z*v.Z,
	}
}

// Undo returns the transpose of m times v. For a rotation, that takes Apply back.
func (m *Mat) Undo(v Vec) Vec { return Vec{m.X.Dot(v), m.Y.Dot(v), m.Z.Dot(v)} }

// Mul returns the map that applies n and then m.
func (m *Mat) Mul(n *Mat) Mat { return Mat{m.Apply(n.X), m.Apply(n.Y), m.Apply(n.Z)} }

// Extent returns how far the image of a box about the origin reaches along each axis.
func (m *Mat) Extent(halfSize Vec) Vec {
	return m.X.Abs().Scale(halfSize.X).AddScaled(m.Y.Abs(), halfSize.Y).AddScaled(m.Z.Abs(), halfSize.Z)
}

// Gradient is a linear function of the two coordinates of a pixel or a texel.
type Gradient struct{ PerX, PerY, AtZero float64 }

// At returns the function's value.
func (g Gradient) At(x, y float64) float64 { return g.PerX*x + g.PerY*y + g.AtZero }
