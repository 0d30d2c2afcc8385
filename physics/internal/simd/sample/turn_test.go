package sample

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/internal/simd"
	"github.com/retrace/retrace/physics/internal/simd/sample/layout"
)

// The oracle works in float64, and by other formulas than the kernel's.

type (
	triple [3]float64
	matrix [3]triple // its columns
)

func tripleOf(v layout.Vec3) triple { return triple{float64(v.X), float64(v.Y), float64(v.Z)} }

func tripleAt(v layout.Vec3s, l int) triple {
	return tripleOf(layout.Vec3{X: v.X[l], Y: v.Y[l], Z: v.Z[l]})
}

func quatAt(q layout.Quats, l int) layout.Quat {
	return layout.Quat{X: q.X[l], Y: q.Y[l], Z: q.Z[l], W: q.W[l]}
}

// plus returns a + s·b.
func (a triple) plus(s float64, b triple) triple {
	return triple{a[0] + s*b[0], a[1] + s*b[1], a[2] + s*b[2]}
}

func (a triple) dot(b triple) float64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

func (a triple) length() float64 { return math.Sqrt(a.dot(a)) }

func (a triple) cross(b triple) (c triple) {
	for i := range c {
		c[i] = a[(i+1)%3]*b[(i+2)%3] - a[(i+2)%3]*b[(i+1)%3]
	}
	return c
}

func (m matrix) apply(v triple) triple {
	return triple{}.plus(v[0], m[0]).plus(v[1], m[1]).plus(v[2], m[2])
}

// determinant follows the rule of Sarrus.
func (m matrix) determinant() (sum float64) {
	for i := range 3 {
		sum += m[0][i] * (m[1][(i+1)%3]*m[2][(i+2)%3] - m[1][(i+2)%3]*m[2][(i+1)%3])
	}
	return sum
}

// rotate turns v about a quaternion's axis by Rodrigues' formula: forward for a sense of 1, and back for −1.
func rotate(q layout.Quat, sense float64, v triple) triple {
	u := tripleOf(layout.Vec3{X: q.X, Y: q.Y, Z: q.Z})
	axis := triple{}.plus(1/u.length(), u)
	sin, cos := math.Sincos(sense * 2 * math.Atan2(u.length(), float64(q.W)))
	return triple{}.plus(cos, v).plus(sin, axis.cross(v)).plus((1-cos)*axis.dot(v), axis)
}

// randomTurns returns bodies, and batches with a lane for each. The inertias are not symmetric, so
// that a matrix that is wrongly transposed shows.
func randomTurns() *layout.Env {
	r := rand.New(rand.NewPCG(7, 8))
	x := func() float32 { return r.Float32() - 0.5 }
	e := &layout.Env{Scale: 0.25, Turns: make([]layout.Turn, 20)}
	for i := range len(e.Turns) * simd.Width {
		u, w := triple{r.NormFloat64(), r.NormFloat64(), r.NormFloat64()}, r.NormFloat64()
		size := math.Hypot(u.length(), w)
		e.Bodies = append(e.Bodies, layout.Body{
			Rotation: layout.Quat{X: float32(u[0] / size), Y: float32(u[1] / size), Z: float32(u[2] / size), W: float32(w / size)},
			Inertia: layout.Mat3{
				X: layout.Vec3{X: 2, Y: x(), Z: x()},
				Y: layout.Vec3{X: x(), Y: 3, Z: x()},
				Z: layout.Vec3{X: x(), Y: x(), Z: 4},
			},
			Spin: layout.Vec3{X: x(), Y: x(), Z: x()},
		})
		s, lane := &e.Turns[i/simd.Width], i%simd.Width
		s.Body[lane] = int32(i)
		for _, input := range []*layout.Floats{
			&s.Arm.X, &s.Arm.Y, &s.Arm.Z, &s.Impulse.X, &s.Impulse.Y, &s.Impulse.Z, &s.By.X, &s.By.Y, &s.By.Z, &s.By.W,
		} {
			input[lane] = 4 * x()
		}
	}
	return e
}

func TestVectorsQuaternionsAndMatricesAgreeWithAnOracle(t *testing.T) {
	start, e := randomTurns(), randomTurns()
	Plain.TurnBodies(e, 0, len(e.Turns))
	for i, after := range e.Bodies {
		near := func(what string, got, want triple) {
			if miss := got.plus(-1, want).length(); !(miss < 1e-5*(1+want.length())) {
				t.Fatalf("body %d: %s is %v, want %v", i, what, got, want)
			}
		}
		before := start.Bodies[i]
		s, l := &e.Turns[i/simd.Width], i%simd.Width
		q := before.Rotation
		own := matrix{tripleOf(before.Inertia.X), tripleOf(before.Inertia.Y), tripleOf(before.Inertia.Z)}
		inertia := matrix{tripleAt(s.Inertia.X, l), tripleAt(s.Inertia.Y, l), tripleAt(s.Inertia.Z, l)}
		for column, axis := range (matrix{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}) {
			inWorld := rotate(q, 1, own.apply(rotate(q, -1, axis)))
			near("a column of the inertia", inertia[column], inWorld.plus(float64(e.Scale), own[column]))
			near("a turned axis", rotate(after.Rotation, 1, axis), rotate(quatAt(s.By, l), 1, rotate(q, 1, axis)))
		}
		near("the determinant", triple{float64(s.Determinant[l])}, triple{inertia.determinant()})

		spin := tripleOf(after.Spin)
		moment := rotate(q, 1, tripleAt(s.Arm, l)).cross(tripleAt(s.Impulse, l))
		near("the gain in angular momentum", inertia.apply(spin.plus(-1, tripleOf(before.Spin))), moment)
		near("the rate", triple{float64(s.Rate[l])}, triple{spin.length()})
		near("the local spin", tripleAt(s.LocalSpin, l), rotate(q, -1, spin))

		turned := quatAt(s.Rotation, l)
		size := math.Hypot(tripleOf(layout.Vec3{X: turned.X, Y: turned.Y, Z: turned.Z}).length(), float64(turned.W))
		near("the length of the rotation", triple{size}, triple{1})
		if turned != after.Rotation {
			t.Fatalf("body %d has the rotation %v, and its lane %v", i, after.Rotation, turned)
		}
	}
}

func TestVectorsQuaternionsAndMatricesGiveTheBitsOfPlainGo(t *testing.T) {
	want := randomTurns()
	Plain.TurnBodies(want, 0, len(want.Turns))
	eachVersion(t, func(t *testing.T, kernels *Set) {
		e := randomTurns()
		kernels.TurnBodies(e, 0, len(e.Turns))
		if !slices.Equal(e.Turns, want.Turns) || !slices.Equal(e.Bodies, want.Bodies) {
			t.Error("the batches or the bodies differ")
		}
	})
}
