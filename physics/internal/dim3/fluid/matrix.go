package fluid

import (
	"math"

	"github.com/retrace/retrace/physics/geom3d"
)

// Drag is worked out in float64, because a strength times a lever squared can overflow a float32.

type vector struct{ x, y, z float64 }

func widen(v geom3d.Vec) vector { return vector{float64(v.X), float64(v.Y), float64(v.Z)} }

func (v vector) narrow() geom3d.Vec {
	return geom3d.Vec{X: float32(v.x), Y: float32(v.y), Z: float32(v.z)}
}

func (v vector) sub(u vector) vector { return vector{v.x - u.x, v.y - u.y, v.z - u.z} }

func (v vector) scale(s float64) vector {
	return vector{float64(v.x * s), float64(v.y * s), float64(v.z * s)}
}

func (v vector) addScaled(u vector, s float64) vector {
	return vector{v.x + float64(u.x*s), v.y + float64(u.y*s), v.z + float64(u.z*s)}
}

func (v vector) dot(u vector) float64 { return float64(v.x*u.x) + float64(v.y*u.y) + float64(v.z*u.z) }

// within holds each component to the range from −bound to bound.
func (v vector) within(bound float64) vector {
	hold := func(x float64) float64 {
		if math.Abs(x) > bound {
			return math.Copysign(bound, x)
		}
		return x
	}
	return vector{hold(v.x), hold(v.y), hold(v.z)}
}

// Matrix is a symmetric 3×3 matrix, by rows. The zero value resists nothing.
type Matrix struct{ x, y, z vector }

// AddAbout adds a resistance to turning about one axis. It goes by the square of the axis's length.
func (m *Matrix) AddAbout(axis geom3d.Vec, strength float64) { m.addOuter(widen(axis), strength) }

// addOuter adds s·v·vᵀ.
func (m *Matrix) addOuter(v vector, s float64) {
	weighted := v.scale(s)
	m.x = m.x.addScaled(v, weighted.x)
	m.y = m.y.addScaled(v, weighted.y)
	m.z = m.z.addScaled(v, weighted.z)
}

func (m *Matrix) addScaled(n *Matrix, s float64) {
	m.x = m.x.addScaled(n.x, s)
	m.y = m.y.addScaled(n.y, s)
	m.z = m.z.addScaled(n.z, s)
}

func (m *Matrix) apply(v vector) vector { return vector{m.x.dot(v), m.y.dot(v), m.z.dot(v)} }

// cholesky returns the columns of the lower triangular L with L·Lᵀ = m, for a positive semidefinite m of which it reads
// the upper half. Rounding could take a pivot below what it is known to be, so each is held above that, and above a
// share of its entry.
func cholesky(m *Matrix, leastPivot, leastShare float64) (first, second, third vector) {
	root := func(entry, eliminated float64) float64 {
		return math.Sqrt(max(entry-eliminated, leastPivot, float64(leastShare*entry)))
	}
	first.x = root(m.x.x, 0)
	if first.x > 0 {
		first.y = m.x.y / first.x
		first.z = m.x.z / first.x
	}
	second.y = root(m.y.y, float64(first.y*first.y))
	if second.y > 0 {
		second.z = (m.y.z - float64(first.y*first.z)) / second.y
	}
	third.z = root(m.z.z, float64(first.z*first.z)+float64(second.z*second.z))
	return first, second, third
}

// setInverseOfSum makes m (A + B)⁻¹, given A⁻¹ and B. Both may be singular, as the inverse inertia of a
// body with a locked axis is. With A⁻¹ = S·Sᵀ and I + Sᵀ·B·S = L·Lᵀ, the result is (S·L⁻ᵀ)·(S·L⁻ᵀ)ᵀ.
func (m *Matrix) setInverseOfSum(inverseA, b *Matrix) {
	s1, s2, s3 := cholesky(inverseA, 0, 1e-7) // Its entries were rounded to float32.
	b1, b2 := b.apply(s1), b.apply(s2)
	l1, l2, l3 := cholesky(&Matrix{
		x: vector{1 + b1.dot(s1), b1.dot(s2), b1.dot(s3)},
		y: vector{y: 1 + b2.dot(s2), z: b2.dot(s3)},
		z: vector{z: 1 + b.apply(s3).dot(s3)},
	}, 1, 1e-12)

	// Forward substitution turns the columns of S into those of S·L⁻ᵀ.
	s1 = s1.scale(1 / l1.x)
	s2 = s2.addScaled(s1, -l1.y).scale(1 / l2.y)
	s3 = s3.addScaled(s1, -l1.z).addScaled(s2, -l2.z).scale(1 / l3.z)
	*m = Matrix{}
	m.addOuter(s1, 1)
	m.addOuter(s2, 1)
	m.addOuter(s3, 1)
}
