package fluid

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A dynamic body meets all its particles at once, as one collision without bounce. With
// J the row that takes the body's motion to a wall's speed, m the particle's mass, and
// lack the speed that the particle is short of:
//
//	(M + Σ m·JᵀJ) · Δmotion = −Σ m·Jᵀ·lack
//	Δv of the particle      = lack + J·Δmotion
//
// So momentum is kept, and the lightest body cannot be thrown faster than the water.

// guesses is how often the set of walls that push is chosen again, at most.
const guesses = 3

// system is those equations, with each unknown scaled so that M is the identity.
type system struct {
	scale  [3]float64
	matrix [3][3]float64 // its lower half
	load   [3]float64
}

// systemOf returns the equations of a body that nothing acts on.
func systemOf(frame *lanes.SolverBody, b *state.Body) system {
	give := func(inverse float32, locked bool) float64 {
		if locked {
			return 0
		}
		return math.Sqrt(float64(inverse))
	}
	return system{scale: [3]float64{give(frame.InvMass, b.LockX), give(frame.InvMass, b.LockY), give(frame.InvInertia, false)}}
}

// nudge adds to a motion, and holds it to range.
func nudge(motion *lanes.Velocity, velocity geom.Vec, spin float32) {
	held := func(x float32) float32 { return geom.Clamp(x, -limit.Speed, limit.Speed) }
	motion.Linear = geom.Vec{X: held(motion.Linear.X + velocity.X), Y: held(motion.Linear.Y + velocity.Y)}
	motion.Angular = held(motion.Angular + spin)
}

func (s *system) add(way, arm geom.Vec, mass, lack float32) {
	row := [3]float64{float64(way.X) * s.scale[0], float64(way.Y) * s.scale[1], float64(arm.Cross(way)) * s.scale[2]}
	for i, x := range row {
		x = float64(x * float64(mass))
		s.load[i] -= float64(x * float64(lack))
		for j := range i + 1 {
			s.matrix[i][j] += float64(x * row[j])
		}
	}
}

// solve factors the matrix as L·D·Lᵀ. No pivot is below 1 but by rounding.
func (s *system) solve() (velocity geom.Vec, spin float32) {
	a, b := &s.matrix, s.load
	pivot := func(i int, taken float64) float64 { return 1 + max(a[i][i]-taken, float64(1e-12*a[i][i])) }
	d0 := pivot(0, 0)
	l10, l20 := a[1][0]/d0, a[2][0]/d0
	d1 := pivot(1, float64(l10*a[1][0]))
	l21 := (a[2][1] - float64(l20*a[1][0])) / d1
	d2 := pivot(2, float64(l20*a[2][0])+float64(l21*l21*d1))
	b[1] -= float64(l10 * b[0])
	z := (b[2] - float64(l20*b[0]) - float64(l21*b[1])) / d2
	y := b[1]/d1 - float64(l21*z)
	x := b[0]/d0 - float64(l10*y) - float64(l20*z)
	unscale := func(i int, v float64) float32 {
		return float32(max(-limit.Speed, min(float64(v*s.scale[i]), limit.Speed)))
	}
	return geom.Vec{X: unscale(0, x), Y: unscale(1, y)}, unscale(2, z)
}

// meetBody solves a body against its walls, which are the low halves of some keys.
func (f *Solver) meetBody(body int32, keys []uint64) {
	blank := systemOf(&f.Env.SolverBodies[body], &f.state.Bodies[body])

	var velocity geom.Vec
	var spin float32
	for guess := range guesses {
		s, changed := blank, guess == 0
		for _, key := range keys {
			w := &f.walls[uint32(key)]
			slip := f.slip(w)
			after := slip.Sub(velocity.AddScaled(w.arm.Left(), spin))
			push := w.least - after.Dot(w.normal)
			pushing := w.share > 0 && push > 0
			changed = changed || pushing != w.pushing
			if !pushing {
				w.pushing = false
				continue
			}
			if guess == 0 || !w.pushing {
				w.pushing, w.grip = true, f.grip(w, push, w.normal.Cross(after))
			}
			mass := float32(w.share * f.coefficients.mass)
			s.add(w.normal, w.arm, mass, w.least-slip.Dot(w.normal))
			s.add(w.normal.Left(), w.arm, float32(mass*w.grip), -w.normal.Cross(slip))
		}
		if !changed {
			break
		}
		velocity, spin = s.solve()
	}

	nudge(&f.Env.Velocities[body], velocity, spin)
	// A particle's walls are side by side, and all see its velocity from before.
	var change geom.Vec
	for i, key := range keys {
		w := &f.walls[uint32(key)]
		if w.pushing {
			slip := f.slip(w)
			own := w.normal.Scale(w.least-slip.Dot(w.normal)).AddScaled(w.normal.Left(), -float32(w.grip*w.normal.Cross(slip)))
			change, w.touched = change.AddScaled(own, w.share), true
		}
		if i+1 == len(keys) || f.walls[uint32(keys[i+1])].place != w.place {
			f.next[w.place], change = capped(f.next[w.place].Add(change)), geom.Vec{}
		}
	}
}
