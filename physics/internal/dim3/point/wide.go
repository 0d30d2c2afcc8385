package point

import "math"

// Wide is a vector in float64. Its methods round every product, so that no target fuses one with a sum.
type Wide struct{ X, Y, Z float64 }

// Wide returns v in float64.
func (v Vec) Wide() Wide { return Wide{float64(v.X), float64(v.Y), float64(v.Z)} }

// To returns the offset from v to u.
func (v Vec) To(u Vec) Wide { return u.Wide().Sub(v.Wide()) }

// Narrow returns v rounded to float32, with no negative zero.
func (v Wide) Narrow() Vec { return Vec{float32(v.X), float32(v.Y), float32(v.Z)}.Canonical() }

// Add returns v + u.
func (v Wide) Add(u Wide) Wide { return Wide{v.X + u.X, v.Y + u.Y, v.Z + u.Z} }

// Sub returns v − u.
func (v Wide) Sub(u Wide) Wide { return Wide{v.X - u.X, v.Y - u.Y, v.Z - u.Z} }

// Scale returns v times s.
func (v Wide) Scale(s float64) Wide {
	return Wide{float64(v.X * s), float64(v.Y * s), float64(v.Z * s)}
}

// AddScaled returns v + u·s.
func (v Wide) AddScaled(u Wide, s float64) Wide {
	return Wide{v.X + float64(u.X*s), v.Y + float64(u.Y*s), v.Z + float64(u.Z*s)}
}

// Dot returns v·u.
func (v Wide) Dot(u Wide) float64 { return float64(v.X*u.X) + float64(v.Y*u.Y) + float64(v.Z*u.Z) }

// Cross returns v×u.
func (v Wide) Cross(u Wide) Wide {
	return Wide{
		float64(v.Y*u.Z) - float64(v.Z*u.Y),
		float64(v.Z*u.X) - float64(v.X*u.Z),
		float64(v.X*u.Y) - float64(v.Y*u.X),
	}
}

// CrossBound returns the largest that each component of v×u could be if the signs in v and u were any others.
func (v Wide) CrossBound(u Wide) Wide {
	return Wide{
		math.Abs(float64(v.Y*u.Z)) + math.Abs(float64(v.Z*u.Y)),
		math.Abs(float64(v.Z*u.X)) + math.Abs(float64(v.X*u.Z)),
		math.Abs(float64(v.X*u.Y)) + math.Abs(float64(v.Y*u.X)),
	}
}

// Abs returns the magnitude of each component.
func (v Wide) Abs() Wide { return Wide{math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)} }

// Largest returns the greatest component.
func (v Wide) Largest() float64 { return max(v.X, v.Y, v.Z) }

// Len returns the length of v.
func (v Wide) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v at a length of 1, or the zero vector if it has no length.
func (v Wide) Unit() Wide {
	length := v.Len()
	if length == 0 {
		return Wide{}
	}
	return Wide{v.X / length, v.Y / length, v.Z / length}
}

// Normal returns the vector to the front of a triangle whose length is twice the triangle's area.
func Normal(a, b, c Vec) Wide { return a.To(b).Cross(a.To(c)) }
