package vehicle

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/scalar"
)

// A bike is held by a damped spring about its length, as a rider would hold it. The spring's rest is the lean at which the turn
// balances the weight, so in a steady turn it has little to do:
//
//	tan(lean) = speed·(rate of turn) / g

const (
	// fallenSine is the sine of the lean past which a bike has fallen, and is left to lie.
	fallenSine = 0.95
	// leanStrength is the spring's greatest torque, in weights at the height of the center of mass.
	leanStrength = 3
)

type lean struct {
	holds bool
	row   rowEnd
	// response is the spin that a unit impulse gives to the row.
	response float64
	offset   float64 // the lean less its target, as the step starts

	// These give the impulse of one substep, as those of a [suspension] do.
	stiffness, resistance, spring, most float64

	impulse float64
}

func (r *Rig) prepareLean() {
	l, v := &r.lean, r.row
	l.holds = false
	l.impulse = 0
	gravity := r.gravity.Len()
	if v.LeanHertz == 0 || gravity == 0 {
		return
	}
	sky := r.gravity.Unit().Scale(-1)
	sin := -r.right.Dot(sky)
	isGrounded := false
	for i := range r.wheels {
		isGrounded = isGrounded || r.wheels[i].lands
	}
	if math.Abs(sin) > fallenSine || !isGrounded && r.up.Dot(sky) < 0 {
		return
	}

	var target float32
	if isGrounded {
		cornering := times(float64(v.Speed), -r.velocity.angular.Dot(sky))
		direction := vec{X: gravity, Y: cornering}.Unit()
		target = geom.Clamp(geom.Atan2(float32(direction.Y), float32(direction.X)), -v.MaxLean, v.MaxLean)
	}
	l.holds = true
	l.offset = float64(geom.Atan2(float32(sin), float32(math.Sqrt(1-square(sin)))) - target)
	l.impulse = times(float64(v.LeanImpulse), float64(r.env.WarmStartScale))

	axis := sky.Cross(r.right).Unit()
	l.row.jacobian = motion{angular: axis}
	l.row.response = motion{angular: spinFrom(&r.env.Masses[v.Body], axis)}
	l.response = 1/limit.Inertia + atLeast(l.row.jacobian.dot(&l.row.response), 0)

	// On the ground the bike swings about its tires, and not about its center.
	height := math.Abs(r.wheels[0].radius - r.middle.Y)
	inertia := 1 / l.response
	if isGrounded {
		inertia += times(r.mass, square(height))
	}
	h, omega := float64(r.env.H), times(2*math.Pi, float64(v.LeanHertz))
	l.stiffness = times(times(inertia, h), square(omega))
	l.resistance = times(times(inertia, h), times(2, omega)) + times(l.stiffness, h)
	l.most = saturated(times(times(times(leanStrength, r.mass), times(gravity, height)), h))
}

func (r *Rig) warmStartLean() {
	l := &r.lean
	if !l.holds {
		return
	}
	leaned := l.row.jacobian.angular.Dot(widen(r.env.DeltaPositions[r.row.Body].Angular))
	l.spring = times(-l.stiffness, l.offset+leaned)
	r.velocity.add(&l.row.response, l.impulse)
}

func (r *Rig) solveLean() {
	l := &r.lean
	if !l.holds {
		return
	}
	spin := l.row.jacobian.dot(&r.velocity) - times(l.response, l.impulse)
	impulse := scalar.Clamp((l.spring-times(l.resistance, spin))/(1+times(l.resistance, l.response)), -l.most, l.most)
	r.velocity.add(&l.row.response, impulse-l.impulse)
	l.impulse = impulse
}
