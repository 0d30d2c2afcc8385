package joint

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// kind is all that differs from one kind of joint to another. Any of its functions may be nil.
type kind struct {
	defined  bool // set by define
	features Feature
	// hasPoint says that the joint has a point constraint, and no other linear row.
	hasPoint bool

	// A joint has the first form, unless its settings need the other.
	form, otherForm Form
	needsOtherForm  func(s *state.JointSettings) bool

	// check refuses settings that are wrong for this kind alone.
	check func(s *state.JointSettings) error
	// start returns a new joint with the state that it starts with. It takes the joint by value, since
	// Go moves to the heap whatever a function value is given a pointer to.
	start func(j state.Joint) state.Joint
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
