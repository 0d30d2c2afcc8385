package joint

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/lanes"
	"github.com/retrace/retrace/physics/internal/limit"
	"github.com/retrace/retrace/physics/internal/state"
)

// A mouse joint is a spring from an anchor to a place in the world, within a
// budget of force:
//
//	error = c + r − target
//	speed = v + w×r
//	K     = 1/m + [ r.y²  −r.x·r.y ; −r.x·r.y  r.x² ] / I
//
// It also brakes the body's spin a little, or a body held by a corner would swing
// for ever.

// brakeRate is the share of its spin that a held body loses each second.
const brakeRate = 2

func solveMouse(b *bodies, j *state.Joint, pass Pass) {
	body := &b.b
	arm := body.arm(b.Env, j.AnchorB)
	if pass == Warm {
		body.Spin /= 1 + float32(brakeRate*b.H)
		body.push(j.Impulse, arm)
		return
	}
	soft := lanes.Spring(j.Hertz, j.DampingRatio, b.H)
	gap := body.Center.Sub(j.Target).Add(b.Shifts[j.BodyB].By).Add(arm)
	impulse := j.Impulse.Sub(pointImpulse(body, arm, body.speedAt(arm).AddScaled(gap, soft.Rate))).Scale(soft.Scale)
	impulse = geom.Vec{X: saturate(impulse.X), Y: saturate(impulse.Y)}
	if most, size := float32(j.MaxForce*b.H), impulse.Len(); size > most {
		impulse = impulse.Scale(most / size)
	}
	body.push(geom.Vec{X: settle(&j.Impulse.X, impulse.X), Y: settle(&j.Impulse.Y, impulse.Y)}, arm)
}

// pointImpulse returns the impulse at the end of an arm that would give that point
// a speed. It is nothing past the bound on K.
func pointImpulse(s *side, arm, speed geom.Vec) geom.Vec {
	m, i, x, y := float64(s.InvMass), float64(s.InvInertia), float64(arm.X), float64(arm.Y)
	xx, xy, yy := m+float64(i*y*y), float64(i*x*y), m+float64(i*x*x)
	if m == 0 || max(xx, yy) > limit.CoupledTerm {
		return geom.Vec{}
	}
	det := m * (xx + yy - m)
	u, v := float64(speed.X), float64(speed.Y)
	return geom.Vec{X: float32((float64(yy*u) + float64(xy*v)) / det), Y: float32((float64(xy*u) + float64(xx*v)) / det)}
}
