// Package joint knows the kinds of joint: what settings each has, which of those are valid, and
// how its rows are solved. It solves one joint at a time in scalar code. The exception is the
// point constraint of a revolute joint, which the kernels solve eight at a time.
//
// It writes only to the joint that it is given and to the velocities of that joint's bodies.
//
// The method is sequential impulses with warm starting (Erin Catto, "Fast and Simple Physics using
// Sequential Impulses", GDC 2006) on soft constraints (Erin Catto, "Soft Constraints: Reinventing
// the Spring", GDC 2011).
//
// Each kind has a file that opens with its equations and adds the kind to the table in kinds.go.
// The equations use these symbols:
//
//	v, w  a body's linear and angular velocity
//	m, I  its mass and inertia
//	r     the arm from its center of mass to its anchor
//	d     the vector from anchor A to anchor B
//	C     the position error, which the solver drives to 0
//	Ċ     its rate of change, which is linear in the velocities
package joint

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Pass is one of the things that a substep does to a constraint.
type Pass uint8

// The passes, in the order that a substep runs them.
const (
	WarmStart Pass = iota // applies the impulses that the last substep ended with
	Solve                 // corrects velocities, with a bias that removes position errors
	Relax                 // corrects velocities without that bias

	// measureReaction is a warm start that changes no velocity. It stores what it would have applied.
	measureReaction
)

// UsesPointKernel reports whether the kernels solve a point constraint for the joint.
func UsesPointKernel(j *state.Joint) bool { return kinds[j.Kind].usesPointKernel }

// HasScalarRows reports whether the joint has rows for this package to solve. [Prepare], [Run]
// and [Finish] are only for such joints.
func HasScalarRows(j *state.Joint) bool {
	if UsesPointKernel(j) {
		return j.Motor || j.Limit || j.Spring.Hertz > 0
	}
	return kinds[j.Kind].solve != nil
}

// Init completes a new joint, whose bodies have the given rotations.
func Init(j *state.Joint, a, b geom.Rot) {
	j.Angle = Angle(j, a, b)
	if start := kinds[j.Kind].start; start != nil {
		*j = start(*j)
	}
}

// Prepare readies a joint for a step. It rescales the accumulated impulses, because the substep
// may differ from that of the last step.
func Prepare(e *lanes.Env, j *state.Joint) {
	rescale := func(impulses ...*float32) {
		for _, impulse := range impulses {
			*impulse = clampImpulse(float64(*impulse * e.WarmStartScale))
		}
	}
	rescale(&j.AngularImpulse, &j.SpringImpulse, &j.MotorImpulse, &j.LowerImpulse, &j.UpperImpulse)
	if !UsesPointKernel(j) {
		rescale(&j.Impulse.X, &j.Impulse.Y)
	}
	if Has(j.Kind, ReferenceAngle) {
		j.Angle = Angle(j, e.SolverBodies[j.BodyA].Rotation, e.SolverBodies[j.BodyB].Rotation)
	}
	if prepare := kinds[j.Kind].prepare; prepare != nil {
		prepare(j)
	}
}

// Run does one pass over a joint's rows.
func Run(e *lanes.Env, j *state.Joint, pass Pass) { kinds[j.Kind].solve(e, j, pass) }

// Finish ends a joint's step. It stores the impulse that the rows apply in a substep, and how far
// the joint has turned.
func Finish(e *lanes.Env, j *state.Joint) {
	k := &kinds[j.Kind]
	k.solve(e, j, measureReaction)
	switch {
	case k.usesPointKernel:
		// TrackAngle follows these joints, whether or not they have scalar rows.
	case k.angle != nil:
		j.Angle = k.angle(e, j)
	default:
		j.Angle = currentAngle(e, j)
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
	if UsesPointKernel(j) {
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
