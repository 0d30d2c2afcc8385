package joint

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// kind is all that differs from one kind of joint to another. Any of its functions may be nil.
//
// Go moves to the heap whatever a function value is given a pointer to. So the functions take
// by value what their callers keep on the stack, and solve makes its own [constraint].
type kind struct {
	defined  bool // set by define
	features Feature
	// usesPointKernel says that the kernels hold the two anchors together. Then solve is called
	// only while the joint has a motor, a spring or limits.
	usesPointKernel bool

	// check refuses settings that are wrong for this kind alone.
	check func(s *state.JointSettings) error
	// start returns a new joint with the state that it starts with.
	start func(j state.Joint) state.Joint
	// prepare runs at the start of each step.
	prepare func(j *state.Joint)
	// solve does one pass over the rows. It begins with [constraint.load], and ends with
	// [constraint.store].
	solve func(e *lanes.Env, j *state.Joint, pass Pass)
	// angle takes the place of [currentAngle] for a kind that keeps something else in its Angle.
	angle func(e *lanes.Env, j *state.Joint) float64
	// motorRow returns the row that the motor drives, if that is not [angularRow].
	motorRow func(c constraint) jacobian
}

// kinds is the table of the kinds of joint. It has an entry for every value of a
// [state.JointKind], so that looking one up needs no check.
var kinds [math.MaxUint8 + 1]kind

// define adds a kind to the table. Each kind's file calls it once, from init.
func define(id state.JointKind, k kind) {
	k.defined = true
	kinds[id] = k
}

// Feature is a set of settings that only some kinds of joint have.
type Feature uint16

// The features. Every kind has the empty set.
const (
	Anchors        Feature = 1 << iota
	ReferenceAngle         // the joint also counts its turns from that angle
	Axis
	Limits
	Motor
	Spring
	AngularSpring
	MaxForce
	MaxTorque
	Length
	Ratio
	Target // the joint ties one body to a place in the world
)

// Has reports whether a kind of joint has all the given features.
func Has(id state.JointKind, f Feature) bool { return kinds[id].features&f == f }

// Check verifies what the ranges of single fields cannot.
func Check(s *state.JointSettings, bodyA, bodyB int32) error {
	k := &kinds[s.Kind]
	switch {
	case !k.defined:
		return fault.New(fault.ErrInvalid, "%d is not a kind of joint", s.Kind)
	case bodyA == bodyB && !Has(s.Kind, Target):
		return fault.New(fault.ErrInvalid, "both ends are on body %d", bodyA)
	case bodyA != bodyB && Has(s.Kind, Target):
		return fault.New(fault.ErrInvalid, "a joint to the world names two bodies")
	case s.Lower > s.Upper:
		return fault.New(fault.ErrInvalid, "lower %v is above upper %v", s.Lower, s.Upper)
	}
	if k.check != nil {
		if err := k.check(s); err != nil {
			return err
		}
	}
	axisSquared := s.Axis.Dot(s.Axis)
	switch {
	case Has(s.Kind, Axis) && (axisSquared < 0.999 || axisSquared > 1.001):
		return fault.New(fault.ErrInvalid, "the axis has the length %v", geom.Sqrt(axisSquared))
	case Has(s.Kind, Ratio) && geom.Abs(s.Ratio) < limit.MinRatio:
		return fault.New(fault.ErrLimit, "ratio %v is below the limit of %v", s.Ratio, limit.MinRatio)
	}
	return nil
}
