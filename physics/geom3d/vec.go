package geom3d

import "github.com/retrace/retrace/physics/geom"

// Vec is a direction, a velocity, or a place relative to a body.
type Vec struct{ X, Y, Z float32 }

// Add returns v + u.
func (v Vec) Add(u Vec) Vec { return Vec{v.X + u.X, v.Y + u.Y, v.Z + u.Z} }

// Sub returns v − u.
func (v Vec) Sub(u Vec) Vec { return Vec{v.X - u.X, v.Y - u.Y, v.Z - u.Z} }

// Neg returns −v.
func (v Vec) Neg() Vec { return Vec{-v.X, -v.Y, -v.Z} }

// Scale returns v times s.
func (v Vec) Scale(s float32) Vec { return Vec{float32(v.X * s), float32(v.Y * s), float32(v.Z * s)} }

// Mul returns the product of each component of v with that of u.
func (v Vec) Mul(u Vec) Vec { return Vec{float32(v.X * u.X), float32(v.Y * u.Y), float32(v.Z * u.Z)} }

// AddScaled returns v + u·s.
func (v Vec) AddScaled(u Vec, s float32) Vec {
	return Vec{v.X + float32(u.X*s), v.Y + float32(u.Y*s), v.Z + float32(u.Z*s)}
}

// Lerp returns the vector that is the share t of the way from v to u.
func (v Vec) Lerp(u Vec, t float32) Vec { return v.AddScaled(u.Sub(v), t) }

// Dot returns v·u.
func (v Vec) Dot(u Vec) float32 { return float32(v.X*u.X) + float32(v.Y*u.Y) + float32(v.Z*u.Z) }

// Cross returns v×u.
func (v Vec) Cross(u Vec) Vec {
	return Vec{
		float32(v.Y*u.Z) - float32(v.Z*u.Y),
		float32(v.Z*u.X) - float32(v.X*u.Z),
		float32(v.X*u.Y) - float32(v.Y*u.X),
	}
}

// Len returns the length of v.
func (v Vec) Len() float32 { return geom.Sqrt(v.Dot(v)) }

// Unit returns v at a length of 1, or the zero vector if v is too short to have a direction.
func (v Vec) Unit() Vec {
	length := v.Len()
	if length < 1e-15 {
		return Vec{}
	}
	return v.Scale(1 / length)
}

// Tangents returns two unit vectors at right angles to each other and to a unit vector, such that
// first×second = v. The method is that of Duff and others, "Building an Orthonormal Basis, Revisited", 2017.
func (v Vec) Tangents() (first, second Vec) {
	sign := float32(1)
	if v.Z < 0 {
		sign = -1
	}
	a := -1 / (sign + v.Z)
	b := float32(float32(v.X*v.Y) * a)
	first = Vec{1 + float32(float32(float32(sign*v.X)*v.X)*a), float32(sign * b), float32(-sign * v.X)}
	second = Vec{b, sign + float32(float32(v.Y*v.Y)*a), -v.Y}
	return first, second
}

// Pos returns the place that is v from the world's origin.
func (v Vec) Pos() Pos { return Pos{float64(v.X), float64(v.Y), float64(v.Z)} }

// Pos is a place in the world.
type Pos struct{ X, Y, Z float64 }

// Vec returns the offset from the world's origin to p, each component held to ±[geom.MaxOffset]. It rounds
// to float32, so for the way between two places far from the origin use [Pos.Sub].
func (p Pos) Vec() Vec { return p.Sub(Pos{}) }

// Add returns p moved by v.
func (p Pos) Add(v Vec) Pos { return Pos{p.X + float64(v.X), p.Y + float64(v.Y), p.Z + float64(v.Z)} }

// Sub returns the offset from q to p, each component held to ±[geom.MaxOffset].
func (p Pos) Sub(q Pos) Vec { return Vec{offset(p.X, q.X), offset(p.Y, q.Y), offset(p.Z, q.Z)} }

// offset works on halves, because the difference of two finite numbers can overflow.
func offset(a, b float64) float32 {
	half := float64(a*0.5) - float64(b*0.5)
	switch {
	case half > geom.MaxOffset/2:
		return geom.MaxOffset
	case half < -geom.MaxOffset/2:
		return -geom.MaxOffset
	default:
		return float32(half + half)
	}
}
