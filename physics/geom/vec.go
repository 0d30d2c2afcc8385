package geom

import "math"

// MaxOffset is the largest component, in meters, that [Pos.Sub] returns.
const MaxOffset = 1e9

// Vec is a direction, an offset or a point relative to a body.
type Vec struct{ X, Y float32 }

// Add returns v + u.
func (v Vec) Add(u Vec) Vec { return Vec{v.X + u.X, v.Y + u.Y} }

// Sub returns v − u.
func (v Vec) Sub(u Vec) Vec { return Vec{v.X - u.X, v.Y - u.Y} }

// Neg returns −v.
func (v Vec) Neg() Vec { return Vec{-v.X, -v.Y} }

// Scale returns s·v.
func (v Vec) Scale(s float32) Vec { return Vec{float32(v.X * s), float32(v.Y * s)} }

// AddScaled returns v + s·u.
func (v Vec) AddScaled(u Vec, s float32) Vec {
	return Vec{v.X + float32(u.X*s), v.Y + float32(u.Y*s)}
}

// Lerp returns the point a fraction t of the way from v to u.
func (v Vec) Lerp(u Vec, t float32) Vec { return v.AddScaled(u.Sub(v), t) }

// Dot returns the dot product of v and u.
func (v Vec) Dot(u Vec) float32 { return float32(v.X*u.X) + float32(v.Y*u.Y) }

// Cross returns the cross product, positive when u lies counter-clockwise of v.
func (v Vec) Cross(u Vec) float32 { return float32(v.X*u.Y) - float32(v.Y*u.X) }

// Left returns v turned a quarter turn counter-clockwise.
func (v Vec) Left() Vec { return Vec{-v.Y, v.X} }

// Right returns v turned a quarter turn clockwise.
func (v Vec) Right() Vec { return Vec{v.Y, -v.X} }

// Len returns the length of v.
func (v Vec) Len() float32 { return Sqrt(v.Dot(v)) }

// Unit returns v scaled to length 1, or the zero vector if v is too short to
// have a direction.
func (v Vec) Unit() Vec {
	n := v.Len()
	if n < 1e-15 {
		return Vec{}
	}
	return v.Scale(1 / n)
}

// finite reports whether neither component is an infinity or NaN.
func (v Vec) finite() bool { return Abs(v.X) <= math.MaxFloat32 && Abs(v.Y) <= math.MaxFloat32 }

// Pos returns the place that is v from the world's origin.
func (v Vec) Pos() Pos { return Pos{float64(v.X), float64(v.Y)} }

// Pos is a place in the world.
type Pos struct{ X, Y float64 }

// Vec returns the offset from the world's origin to p, each component held to ±[MaxOffset]. It rounds
// to float32, so for the way between two places far from the origin use [Pos.Sub].
func (p Pos) Vec() Vec { return p.Sub(Pos{}) }

// Add returns p moved by v.
func (p Pos) Add(v Vec) Pos { return Pos{p.X + float64(v.X), p.Y + float64(v.Y)} }

// Sub returns the offset from q to p, each component held to ±[MaxOffset].
func (p Pos) Sub(q Pos) Vec { return Vec{offset(p.X, q.X), offset(p.Y, q.Y)} }

// offset returns a − b, held to ±[MaxOffset]. It works on halves, because the difference of two
// finite numbers can overflow.
func offset(a, b float64) float32 {
	d := float64(a*0.5) - float64(b*0.5)
	if d > MaxOffset/2 {
		d = MaxOffset / 2
	} else if d < -MaxOffset/2 {
		d = -MaxOffset / 2
	}
	return float32(d + d)
}

// Sqrt returns the square root of x, correctly rounded on every machine.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Abs returns the magnitude of x.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Clamp returns x held to the interval from lo to hi. An x inside it keeps its
// bits.
func Clamp(x, lo, hi float32) float32 {
	if x < lo {
		return lo
	}
	if x > hi {
		return hi
	}
	return x
}
