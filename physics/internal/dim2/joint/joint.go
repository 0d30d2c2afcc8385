// Package joint knows the kinds of joint: what settings each has, which of those are valid, and
// which kernels solve it. It turns a joint's settings into the numbers of a lane. The equations
// are in simd/gen/dim2, from which the kernels are generated.
//
// It writes only to the joint that it is given and to batches.
//
// Each kind has a file that adds it to the table in kinds.go, and its forms to that in form.go.
package joint

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Init completes a new joint, whose bodies have the given rotations.
func Init(j *state.Joint, a, b geom.Rot) {
	j.Angle = Angle(j, a, b)
	if start := kinds[j.Kind].start; start != nil {
		*j = start(*j)
	}
}

// Reaction returns the force and torque that a joint put on body B in the last substep, which
// lasted h seconds.
func Reaction(j *state.Joint, h float32) (force geom.Vec, torque float32) {
	perSecond := func(impulse float32) float32 {
		const shortestSubstep = limit.MinTimeStep / limit.Substeps
		return geom.Clamp(impulse/max(h, shortestSubstep), -limit.Force, limit.Force)
	}
	impulse := j.Reaction
	if kinds[j.Kind].hasPoint {
		impulse = j.Impulse
	}
	return geom.Vec{X: perSecond(impulse.X), Y: perSecond(impulse.Y)}, perSecond(j.AngularReaction)
}

// ShouldBreak reports whether a reaction exceeds one of the joint's break limits.
func ShouldBreak(j *state.Joint, force geom.Vec, torque float32) bool {
	// The square of a force can be too large for a float32.
	x, y := float64(force.X), float64(force.Y)
	if j.BreakForce > 0 && math.Sqrt(float64(x*x)+float64(y*y)) > float64(j.BreakForce) {
		return true
	}
	return j.BreakTorque > 0 && geom.Abs(torque) > j.BreakTorque
}
