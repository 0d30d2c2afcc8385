package joint

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Feature is something that only some kinds of joint have.
type Feature uint16

// The features. Any joint has all of the zero Feature.
const (
	Anchors        Feature = 1 << iota
	ReferenceAngle         // it has a reference angle, and counts turns from it
	Axis
	Limits
	Motor
	Spring
	AngularSpring
	MaxForce // it has a budget of force
	MaxTorque
	Length
	Ratio
	Target // it ties one body to a place in the world
)

var features = [...]Feature{
	state.Revolute:  Anchors | ReferenceAngle | Limits | Motor | Spring | MaxTorque,
	state.Distance:  Anchors | Limits | Motor | Spring | MaxForce | Length,
	state.Mouse:     Anchors | Spring | MaxForce | Target,
	state.Prismatic: Anchors | ReferenceAngle | Axis | Limits | Motor | Spring | MaxForce,
	state.Wheel:     Anchors | Axis | Limits | Motor | Spring | MaxTorque,
	state.Weld:      Anchors | ReferenceAngle | Spring | AngularSpring,
	state.Motor:     Anchors | ReferenceAngle | Spring | MaxForce | MaxTorque,
	state.Filter:    0,
	state.Gear:      Ratio,
	state.Pulley:    Anchors | Length | Ratio,
	state.Ratchet:   ReferenceAngle,
}

// Has reports whether a kind of joint has a feature.
func Has(kind state.JointKind, f Feature) bool { return features[kind]&f == f }

// Check verifies what the ranges of single fields cannot.
func Check(s *state.JointSettings, bodyA, bodyB int32) error {
	invalid := func(format string, value float32) error { return fault.New(fault.ErrInvalid, format, value) }
	switch axis := s.Axis.Dot(s.Axis); {
	case s.Kind == 0 || int(s.Kind) >= len(features):
		return fault.New(fault.ErrInvalid, "%d is not a kind of joint", s.Kind)
	case bodyA == bodyB && !Has(s.Kind, Target):
		return fault.New(fault.ErrInvalid, "both ends are on body %d", bodyA)
	case bodyA != bodyB && Has(s.Kind, Target):
		return fault.New(fault.ErrInvalid, "a joint to the world names two bodies")
	case s.Lower > s.Upper:
		return fault.New(fault.ErrInvalid, "lower %v is above upper %v", s.Lower, s.Upper)
	case s.Kind == state.Distance && s.Lower < 0:
		return invalid("lower %v is not a length", s.Lower)
	case s.Kind == state.Pulley && s.Ratio < 0:
		return invalid("a pulley's ratio, %v, is below 0", s.Ratio)
	case Has(s.Kind, Axis) && (axis < 0.999 || axis > 1.001):
		return invalid("the axis has the length %v", geom.Sqrt(axis))
	case s.Kind == state.Revolute && max(-s.Lower, s.Upper) > limit.Angle:
		return fault.New(fault.ErrLimit, "lower %v or upper %v is past the limit of ±%v", s.Lower, s.Upper, limit.Angle)
	case Has(s.Kind, Ratio) && geom.Abs(s.Ratio) < limit.MinRatio:
		return fault.New(fault.ErrLimit, "ratio %v is below the limit of %v", s.Ratio, limit.MinRatio)
	case s.Kind == state.Ratchet && geom.Abs(s.Pitch) < limit.MinPitch:
		return fault.New(fault.ErrLimit, "pitch %v is below the limit of %v", s.Pitch, limit.MinPitch)
	}
	return nil
}
