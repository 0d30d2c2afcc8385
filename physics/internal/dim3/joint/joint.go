// Package joint knows the kinds of 3D joint: what settings each has, which of those are valid, and
// which kernels solve it. It turns a joint's settings into the numbers of a lane. The equations
// are in simd/gen/dim3, from which the kernels are generated.
//
// It writes only to the joint that it is given and to batches.
package joint

import (
	"math"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Init completes a new joint, whose bodies have the given rotations.
func Init(j *state.Joint, a, b geom3d.Quat) {
	if j.Kind == state.Revolute {
		j.Angle = Angle(j, a.Mul(j.FrameA), b.Mul(j.FrameB))
	}
}

// SetSettings changes a joint's settings.
func SetSettings(j *state.Joint, s *state.JointSettings) {
	if switchesOf(&j.JointSettings) != switchesOf(s) {
		// The stored impulses are no warm start for another set of rows.
		j.RowImpulses = [state.MaxJointImpulses]float32{}
		j.AngularReaction = geom3d.Vec{}
	}
	j.JointSettings = *s
}

// switches says which of a joint's rows are on.
type switches struct {
	limit, motor, cone, steering, friction, spring, angularSpring bool
	linearLocks, angularLocks                                     [3]bool
}

func switchesOf(s *state.JointSettings) switches {
	on := switches{
		limit: s.Limit, motor: s.Motor, cone: s.ConeLimit, steering: s.Steering,
		friction: s.FrictionTorque > 0, spring: s.Spring.Hertz > 0, angularSpring: s.AngularSpring.Hertz > 0,
	}
	for i := range s.Linear {
		on.linearLocks[i] = s.Linear[i].IsLocked()
		on.angularLocks[i] = s.Angular[i].IsLocked()
	}
	return on
}

// Reaction returns the force and torque that a joint put on body B in the last substep, which
// lasted h seconds.
func Reaction(j *state.Joint, h float32) (force, torque geom3d.Vec) {
	const shortestSubstep = limit.MinTimeStep / limit.Substeps
	perSecond := 1 / max(h, shortestSubstep)
	impulse := j.Reaction
	if kinds[j.Kind].hasPoint {
		impulse = j.Impulse
	}
	return state.Saturate(impulse.Scale(perSecond), limit.Force), state.Saturate(j.AngularReaction.Scale(perSecond), limit.Force)
}

// ShouldBreak reports whether a reaction exceeds one of the joint's break limits.
func ShouldBreak(j *state.Joint, force, torque geom3d.Vec) bool {
	return exceeds(force, j.BreakForce) || exceeds(torque, j.BreakTorque)
}

func exceeds(load geom3d.Vec, breakLimit float32) bool {
	// The square of a load can be too large for a float32.
	x, y, z := float64(load.X), float64(load.Y), float64(load.Z)
	return breakLimit > 0 && math.Sqrt(float64(x*x)+float64(y*y)+float64(z*z)) > float64(breakLimit)
}

// SetReaction records the linear impulse that a joint put on body B in a substep, where something other
// than the solver has applied that.
func SetReaction(j *state.Joint, impulse geom3d.Vec) {
	if kinds[j.Kind].hasPoint {
		j.Impulse = impulse
	} else {
		j.Reaction = impulse
	}
}
