package fluid

import (
	"math"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// Drag is worked out in float64, because a strength times a lever squared can overflow a float32.

type vector = point.Wide

func widen(v geom3d.Vec) vector { return point.Vec(v).Wide() }

// narrow keeps the signs of zeros, as [point.Wide.Narrow] does not.
func narrow(v vector) geom3d.Vec {
	return geom3d.Vec{X: float32(v.X), Y: float32(v.Y), Z: float32(v.Z)}
}

// within holds each component to the range from −bound to bound.
func within(v vector, bound float64) vector {
	hold := func(x float64) float64 {
		if math.Abs(x) > bound {
			return math.Copysign(bound, x)
		}
		return x
	}
	return vector{X: hold(v.X), Y: hold(v.Y), Z: hold(v.Z)}
}

// Matrix is a symmetric 3×3 matrix, by rows. The zero value resists nothing.
type Matrix struct{ x, y, z vector }

// AddAbout adds a resistance to turning about one axis. It goes by the square of the axis's length.
func (m *Matrix) AddAbout(axis geom3d.Vec, strength float64) { m.addOuter(widen(axis), strength) }

// addOuter adds s·v·vᵀ.
func (m *Matrix) addOuter(v vector, s float64) {
	weighted := v.Scale(s)
	m.x = m.x.AddScaled(v, weighted.X)
	m.y = m.y.AddScaled(v, weighted.Y)
	m.z = m.z.AddScaled(v, weighted.Z)
}

func (m *Matrix) addScaled(n *Matrix, s float64) {
	m.x = m.x.AddScaled(n.x, s)
	m.y = m.y.AddScaled(n.y, s)
	m.z = m.z.AddScaled(n.z, s)
}

func (m *Matrix) apply(v vector) vector {
	return vector{X: m.x.Dot(v), Y: m.y.Dot(v), Z: m.z.Dot(v)}
}

// cholesky returns the columns of the lower triangular L with L·Lᵀ = m, for a positive semidefinite m of which it reads
// the upper half. Rounding could take a pivot below what it is known to be, so each is held above that, and above a
// share of its entry.
func cholesky(m *Matrix, leastPivot, leastShare float64) (first, second, third vector) {
	root := func(entry, eliminated float64) float64 {
		return math.Sqrt(max(entry-eliminated, leastPivot, float64(leastShare*entry)))
	}
	first.X = root(m.x.X, 0)
	if first.X > 0 {
		first.Y = m.x.Y / first.X
		first.Z = m.x.Z / first.X
	}
	second.Y = root(m.y.Y, float64(first.Y*first.Y))
	if second.Y > 0 {
		second.Z = (m.y.Z - float64(first.Y*first.Z)) / second.Y
	}
	third.Z = root(m.z.Z, float64(first.Z*first.Z)+float64(second.Z*second.Z))
	return first, second, third
}

// setInverseOfSum makes m (A + B)⁻¹, given A⁻¹ and B. Both may be singular, as the inverse inertia of a
// body with a locked axis is. With A⁻¹ = S·Sᵀ and I + Sᵀ·B·S = L·Lᵀ, the result is (S·L⁻ᵀ)·(S·L⁻ᵀ)ᵀ.
func (m *Matrix) setInverseOfSum(inverseA, b *Matrix) {
	s1, s2, s3 := cholesky(inverseA, 0, 1e-7) // Its entries were rounded to float32.
	b1, b2 := b.apply(s1), b.apply(s2)
	l1, l2, l3 := cholesky(&Matrix{
		x: vector{X: 1 + b1.Dot(s1), Y: b1.Dot(s2), Z: b1.Dot(s3)},
		y: vector{Y: 1 + b2.Dot(s2), Z: b2.Dot(s3)},
		z: vector{Z: 1 + b.apply(s3).Dot(s3)},
	}, 1, 1e-12)

	// Forward substitution turns the columns of S into those of S·L⁻ᵀ.
	s1 = s1.Scale(1 / l1.X)
	s2 = s2.AddScaled(s1, -l1.Y).Scale(1 / l2.Y)
	s3 = s3.AddScaled(s1, -l1.Z).AddScaled(s2, -l2.Z).Scale(1 / l3.Z)
	*m = Matrix{}
	m.addOuter(s1, 1)
	m.addOuter(s2, 1)
	m.addOuter(s3, 1)
}
