package fluid

import (
	"math"

	"github.com/retrace/retrace/physics/geom3d"
)

// Drag is worked out in float64, because a strength times a lever squared can overflow a float32.

type vector [3]float64

func widen(v geom3d.Vec) vector { return vector{float64(v.X), float64(v.Y), float64(v.Z)} }

func (v vector) narrow() geom3d.Vec {
	return geom3d.Vec{X: float32(v[0]), Y: float32(v[1]), Z: float32(v[2])}
}

func (v vector) addScaled(u vector, s float64) vector {
	return vector{v[0] + float64(u[0]*s), v[1] + float64(u[1]*s), v[2] + float64(u[2]*s)}
}

func (v vector) dot(u vector) float64 {
	return float64(v[0]*u[0]) + float64(v[1]*u[1]) + float64(v[2]*u[2])
}

// within holds each component to the range from −bound to bound.
func (v vector) within(bound float64) vector {
	for i, x := range v {
		if math.Abs(x) > bound {
			v[i] = math.Copysign(bound, x)
		}
	}
	return v
}

// Matrix is a 3×3 matrix, by rows. The zero value resists nothing.
type Matrix [3]vector

// AddAbout adds a resistance to turning about one axis. It goes by the square of the axis's length.
func (m *Matrix) AddAbout(axis geom3d.Vec, strength float64) { m.addOuter(widen(axis), strength) }

// addOuter adds s·v·vᵀ.
func (m *Matrix) addOuter(v vector, s float64) {
	for i := range m {
		m[i] = m[i].addScaled(v, float64(v[i]*s))
	}
}

func (m *Matrix) addScaled(n *Matrix, s float64) {
	for i := range m {
		m[i] = m[i].addScaled(n[i], s)
	}
}

func (m *Matrix) apply(v vector) vector { return vector{m[0].dot(v), m[1].dot(v), m[2].dot(v)} }

// cholesky returns the columns of the lower triangular L with L·Lᵀ = m, for a positive semidefinite m. Rounding could take
// a pivot below what it is known to be, so each is held above that, and above a share of its entry.
func cholesky(m *Matrix, leastPivot, leastShare float64) (columns Matrix) {
	for i := range m {
		column := m[i]
		for _, earlier := range columns[:i] {
			column = column.addScaled(earlier, -earlier[i])
		}
		column[i] = max(column[i], leastPivot, float64(leastShare*m[i][i]))
		if column[i] > 0 {
			clear(column[:i])
			columns[i] = vector{}.addScaled(column, 1/math.Sqrt(column[i]))
		}
	}
	return columns
}

// inverseOfSum returns (A + B)⁻¹, given A⁻¹ and B. Both may be singular, as the inverse inertia of a
// body with a locked axis is. With A⁻¹ = S·Sᵀ and I + Sᵀ·B·S = L·Lᵀ, the result is (S·L⁻ᵀ)·(S·L⁻ᵀ)ᵀ.
func inverseOfSum(inverseA, b *Matrix) (inverse Matrix) {
	s := cholesky(inverseA, 0, 1e-7) // its entries were rounded to float32
	var inner Matrix
	for i, column := range s {
		inner[i] = s.apply(b.apply(column))
		inner[i][i]++
	}
	l := cholesky(&inner, 1, 1e-12)
	// Forward substitution turns the columns of S into those of S·L⁻ᵀ.
	for i := range s {
		for k := range i {
			s[i] = s[i].addScaled(s[k], -l[k][i])
		}
		s[i] = vector{}.addScaled(s[i], 1/l[i][i])
		inverse.addOuter(s[i], 1)
	}
	return inverse
}
