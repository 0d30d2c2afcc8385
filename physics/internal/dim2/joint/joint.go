// Package joint solves the rows of joints that the kernels do not: everything
// but the pins of hinges. It touches the solver's velocities and a joint's impulses.
//
// Each kind's file opens with its equations. In them, r is the lever from a body's
// center of mass to its anchor, and d runs from anchor A to anchor B.
package joint

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Pass is one of the three things that a substep does to a constraint.
type Pass uint8

// The passes.
const (
	WarmStart Pass = iota // apply the impulses that the last substep ended with
	Solve                 // correct speeds, and push errors out
	Relax                 // correct speeds only
)

// UsesPointKernel reports whether the pin kernels have work on the joint.
func UsesPointKernel(j *state.Joint) bool { return j.Kind == state.Revolute }

// HasScalarRows reports whether this package has work on the joint.
func HasScalarRows(j *state.Joint) bool {
	return j.Kind != state.Filter && (j.Kind != state.Revolute || j.Motor || j.Limit || j.Spring.Hertz > 0)
}

// Init readies a new joint for bodies with these rotations.
func Init(j *state.Joint, a, b geom.Rot) {
	if j.Kind != state.Gear {
		j.Angle = Angle(j, a, b)
	}
	if j.Kind == state.Ratchet {
		j.LastTooth = tooth(j)
	}
}

// Prepare readies a joint's rows for a step, whose substep may differ from the
// last one's.
func Prepare(e *lanes.Env, j *state.Joint) {
	carry := func(impulses ...*float32) {
		for _, impulse := range impulses {
			*impulse = saturate(float64(*impulse * e.WarmStartScale))
		}
	}
	carry(&j.AngularImpulse, &j.SpringImpulse, &j.MotorImpulse, &j.LowerImpulse, &j.UpperImpulse)
	if !UsesPointKernel(j) {
		carry(&j.Impulse.X, &j.Impulse.Y)
	}
	if Has(j.Kind, ReferenceAngle) {
		j.Angle = Angle(j, e.SolverBodies[j.BodyA].Rotation, e.SolverBodies[j.BodyB].Rotation)
	}
	if j.Kind == state.Ratchet {
		j.LastTooth = max(j.LastTooth, tooth(j))
	}
}

// Run does one pass over a joint's rows.
func Run(e *lanes.Env, j *state.Joint, pass Pass) {
	s := solving{Env: e, Joint: j, pass: pass, a: sideOf(e, j.BodyA), b: sideOf(e, j.BodyB)}
	s.run()
	s.a.writeBack(e)
	s.b.writeBack(e)
}

// Finish stores what a joint's rows apply in a substep, and how far it has turned.
func Finish(e *lanes.Env, j *state.Joint) {
	s := solving{Env: e, Joint: j, pass: WarmStart, a: sideOf(e, j.BodyA), b: sideOf(e, j.BodyB)}
	s.run()
	j.Reaction = geom.Vec{X: saturate(float64(s.pushed.X)), Y: saturate(float64(s.pushed.Y))}
	j.AngularReaction = saturate(float64(s.twisted))
	if !UsesPointKernel(j) {
		j.Angle = s.angle()
	}
}

func (s *solving) run() {
	switch s.Kind {
	case state.Revolute:
		s.hinge()
	case state.Distance:
		s.distance()
	case state.Mouse:
		s.mouse()
	case state.Prismatic:
		s.slider()
	case state.Wheel:
		s.wheel()
	case state.Weld:
		s.weld()
	case state.Motor:
		s.drive()
	case state.Gear:
		s.gear()
	case state.Pulley:
		s.pulley()
	case state.Ratchet:
		s.ratchet()
	case state.Filter:
	}
}

// Reaction returns the force and torque that a joint put on body B in the last
// substep, which lasted h.
func Reaction(j *state.Joint, h float32) (force geom.Vec, torque float32) {
	perSecond := func(impulse float32) float32 {
		return geom.Clamp(impulse/max(h, limit.MinTimeStep/limit.Substeps), -limit.Force, limit.Force)
	}
	impulse := j.Reaction
	if UsesPointKernel(j) {
		impulse = j.Impulse
	}
	return geom.Vec{X: perSecond(impulse.X), Y: perSecond(impulse.Y)}, perSecond(j.AngularReaction)
}

// ShouldBreak reports whether a force or torque breaks the joint.
func ShouldBreak(j *state.Joint, force geom.Vec, torque float32) bool {
	x, y := float64(force.X), float64(force.Y)
	return j.BreakForce > 0 && math.Sqrt(float64(x*x)+float64(y*y)) > float64(j.BreakForce) ||
		j.BreakTorque > 0 && geom.Abs(torque) > j.BreakTorque
}
