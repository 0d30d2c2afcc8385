package fluid

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// bodySystem is the 3×3 linear system (M + A)·Δ = b for the change in a body's velocity along x, along y
// and in angle. M is the body's mass matrix, and A is symmetric and positive semidefinite. Particles and
// drag both act on a body through one.
//
// Each unknown is scaled by the root of its inverse mass, so that M is the identity. An axis that cannot
// move has a scale of 0, and needs no special case.
type bodySystem struct {
	scale  [3]float64
	matrix [3][3]float64 // A, scaled; only its lower half is read
	rhs    [3]float64    // b, scaled
}

// newBodySystem returns the system of a body that nothing acts on.
func newBodySystem(body *lanes.SolverBody, settings *state.Body) bodySystem {
	scale := func(inverseMass float32, locked bool) float64 {
		if locked {
			return 0
		}
		return math.Sqrt(float64(inverseMass))
	}
	return bodySystem{scale: [3]float64{
		scale(body.InvMass, settings.LockX),
		scale(body.InvMass, settings.LockY),
		scale(body.InvInertia, false),
	}}
}

// addRow adds a point mass at the end of an arm, which is short of a speed along a direction.
func (s *bodySystem) addRow(direction, arm geom.Vec, mass, deficit float32) {
	jacobian := [3]float64{
		float64(direction.X) * s.scale[0],
		float64(direction.Y) * s.scale[1],
		float64(arm.Cross(direction)) * s.scale[2],
	}
	for i, term := range jacobian {
		weighted := float64(term * float64(mass))
		s.rhs[i] -= float64(weighted * float64(deficit))
		for j := range i + 1 {
			s.matrix[i][j] += float64(weighted * jacobian[j])
		}
	}
}

// solve returns the change in the body's velocity. It factors I + A as L·D·Lᵀ.
func (s *bodySystem) solve() (linear geom.Vec, angular float32) {
	a, b := &s.matrix, s.rhs
	// Only rounding could put a pivot below 1, so each is held above that.
	pivot := func(i int, eliminated float64) float64 {
		return 1 + max(a[i][i]-eliminated, float64(1e-12*a[i][i]))
	}
	d0 := pivot(0, 0)
	l10 := a[1][0] / d0
	l20 := a[2][0] / d0
	d1 := pivot(1, float64(l10*a[1][0]))
	l21 := (a[2][1] - float64(l20*a[1][0])) / d1
	d2 := pivot(2, float64(l20*a[2][0])+float64(l21*l21*d1))

	// Substitute forward, and then back.
	b[1] -= float64(l10 * b[0])
	b[2] = b[2] - float64(l20*b[0]) - float64(l21*b[1])
	z := b[2] / d2
	y := b[1]/d1 - float64(l21*z)
	x := b[0]/d0 - float64(l10*y) - float64(l20*z)

	unscale := func(i int, v float64) float32 {
		return float32(max(-limit.Speed, min(float64(v*s.scale[i]), limit.Speed)))
	}
	return geom.Vec{X: unscale(0, x), Y: unscale(1, y)}, unscale(2, z)
}

// addVelocity adds to a body's velocity, and holds it to the range that the state allows.
func addVelocity(v *lanes.Velocity, linear geom.Vec, angular float32) {
	clamp := func(x float32) float32 { return geom.Clamp(x, -limit.Speed, limit.Speed) }
	v.Linear = geom.Vec{X: clamp(v.Linear.X + linear.X), Y: clamp(v.Linear.Y + linear.Y)}
	v.Angular = clamp(v.Angular + angular)
}
