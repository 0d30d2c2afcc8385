// Package inertia finds the principal axes and moments of inertia tensors. It only computes.
package inertia

import (
	"math"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Tensor is a symmetric inertia tensor in full precision.
type Tensor = [3][3]float64

// TensorOf widens a stored tensor.
func TensorOf(i *state.Inertia) (t Tensor) {
	for row, entries := range i.Matrix() {
		for column, entry := range entries {
			t[row][column] = float64(entry)
		}
	}
	return t
}

// Principal is a tensor as its moments about three axes at right angles.
type Principal struct {
	Axes    [3][3]float64 // its columns are the axes, in the body's frame
	Moments [3]float64
}

// maxSweeps is more sweeps than a 3×3 matrix needs. Each squares what is left off the diagonal.
const maxSweeps = 8

// Diagonalize finds the principal axes by Jacobi's method: it turns about each axis in turn so that one
// entry off the diagonal becomes 0. A tensor that is already diagonal keeps its axes and its moments exactly.
func Diagonalize(t Tensor) Principal {
	axes := [3][3]float64{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	for range maxSweeps {
		for _, plane := range [...][2]int{{0, 1}, {0, 2}, {1, 2}} {
			p, q := plane[0], plane[1]
			isNegligible := math.Abs(t[p][q]) <= float64(1e-15*(math.Abs(t[p][p])+math.Abs(t[q][q])))+1e-60
			if isNegligible {
				continue
			}
			cotangent := (t[q][q] - t[p][p]) / (2 * t[p][q]) // of twice the angle
			tangent := math.Copysign(1, cotangent) / (math.Abs(cotangent) + math.Sqrt(float64(cotangent*cotangent)+1))
			cos := 1 / math.Sqrt(float64(tangent*tangent)+1)
			sin := float64(tangent * cos)
			turn := func(a, b *float64) {
				*a, *b = float64(cos**a)-float64(sin**b), float64(sin**a)+float64(cos**b)
			}
			for k := range 3 {
				turn(&t[k][p], &t[k][q])
				turn(&axes[k][p], &axes[k][q])
			}
			for k := range 3 {
				turn(&t[p][k], &t[q][k])
			}
		}
	}
	return Principal{Axes: axes, Moments: [3]float64{t[0][0], t[1][1], t[2][2]}}
}

// Rotation returns the rotation that takes the body's axes to the principal ones.
func (p *Principal) Rotation() geom3d.Quat {
	m := &p.Axes
	// Row i of this matrix is the quaternion times four times its component i. The row with the
	// largest diagonal entry loses the least to rounding.
	products := [4][4]float64{
		{1 + m[0][0] - m[1][1] - m[2][2], m[0][1] + m[1][0], m[0][2] + m[2][0], m[2][1] - m[1][2]},
		{m[0][1] + m[1][0], 1 - m[0][0] + m[1][1] - m[2][2], m[1][2] + m[2][1], m[0][2] - m[2][0]},
		{m[0][2] + m[2][0], m[1][2] + m[2][1], 1 - m[0][0] - m[1][1] + m[2][2], m[1][0] - m[0][1]},
		{m[2][1] - m[1][2], m[0][2] - m[2][0], m[1][0] - m[0][1], 1 + m[0][0] + m[1][1] + m[2][2]},
	}
	best := 0
	for i := range products {
		if products[i][i] > products[best][best] {
			best = i
		}
	}
	q := products[best]
	return geom3d.Quat{X: float32(q[0]), Y: float32(q[1]), Z: float32(q[2]), W: float32(q[3])}.Unit()
}

// leastShare is the least share of its largest moment that a stored tensor's other moments keep, unless it is
// diagonal. Rounding its entries to float32 could take any smaller one below 0.
const leastShare = 1e-6

// Store returns the stored form of a computed tensor, with each principal moment held to its range.
func Store(t Tensor) state.Inertia {
	p := Diagonalize(t)
	least := float64(limit.MinInertia)
	if t[0][1] != 0 || t[0][2] != 0 || t[1][2] != 0 {
		least = max(least, leastShare*min(max(p.Moments[0], p.Moments[1], p.Moments[2]), limit.Inertia))
	}
	held := p.Moments
	for i, moment := range held {
		held[i] = max(least, min(moment, limit.Inertia))
	}
	if held != p.Moments {
		t = Tensor{}
		for row := range 3 {
			for column := range 3 {
				for axis, moment := range held {
					t[row][column] += float64(float64(p.Axes[row][axis]*moment) * p.Axes[column][axis])
				}
			}
		}
	}
	entry := func(row, column int) float32 { return float32(max(-limit.Inertia, min(t[row][column], limit.Inertia))) }
	return state.Inertia{XX: entry(0, 0), YY: entry(1, 1), ZZ: entry(2, 2), XY: entry(0, 1), XZ: entry(0, 2), YZ: entry(1, 2)}
}
