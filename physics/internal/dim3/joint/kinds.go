package joint

import (
	"fmt"
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Feature is a set of settings that only some kinds of joint have.
type Feature uint32

// The features. Every kind has the empty set.
const (
	Anchors Feature = 1 << iota
	Frames
	ReferenceAngle // the joint also counts its turns from that angle
	Slides         // its translation is along its axis
	Limits
	Motor
	Spring
	AngularSpring
	MaxForce
	MaxTorque
	Length
	Ratio
	Target // the joint ties one body to a place in the world
	TargetRotation
	Cone
	Friction
	Steering
	Freedoms
)

// kind is what differs from one kind of joint to another, apart from its form.
type kind struct {
	features Feature
	// hasPoint says that the joint has a point constraint, and no other linear row.
	hasPoint bool
	// check refuses settings that are wrong for this kind alone. It may be nil.
	check func(s *state.JointSettings) error
}

const travel = Limits | Motor | Spring

// kinds has an entry for every value of a [state.JointKind], so that looking one up needs no check.
var kinds = [math.MaxUint8 + 1]kind{
	state.Spherical: {Anchors | Frames | Limits | Spring | TargetRotation | Cone | Friction, true, checkSpherical},
	state.Revolute:  {Anchors | Frames | ReferenceAngle | travel | MaxTorque, true, checkRevolute},
	state.Distance:  {Anchors | travel | MaxForce | Length, false, checkDistance},
	state.Mouse:     {Anchors | Spring | MaxForce | Target, true, nil},
	state.Prismatic: {Anchors | Frames | Slides | travel | MaxForce, false, nil},
	state.Wheel:     {Anchors | Frames | Slides | travel | MaxTorque | Steering | AngularSpring, false, checkWheel},
	state.Weld:      {Anchors | Frames | Spring | AngularSpring, true, nil},
	state.Motor:     {Anchors | TargetRotation | Spring | MaxForce | MaxTorque, true, nil},
	state.Gear:      {Frames | Ratio, false, nil},
	state.Pulley:    {Anchors | Length | Ratio, false, checkPulley},
	state.Parallel:  {Frames | Spring | MaxTorque, false, nil},
	state.SixAxis:   {Anchors | Frames | Freedoms, false, checkSixAxis},
}

// Has reports whether a kind of joint has all the given features.
func Has(id state.JointKind, f Feature) bool { return kinds[id].features&f == f }

// AxisOf returns the axis that a kind's def names, in the joint's frame, or zero if it has none.
func AxisOf(id state.JointKind) geom3d.Vec {
	switch {
	case id == state.Wheel:
		return geom3d.Vec{Y: 1} // its x is the axle
	case Has(id, Frames):
		return geom3d.Vec{X: 1}
	default:
		return geom3d.Vec{}
	}
}

// Check verifies what the ranges of single fields cannot.
func Check(s *state.JointSettings, bodyA, bodyB int32) error {
	switch {
	case s.Kind == 0 || int(s.Kind) >= len(state.JointKinds.Names):
		return fault.New(fault.ErrInvalid, "%d is not a kind of joint", s.Kind)
	case bodyA == bodyB && !Has(s.Kind, Target):
		return fault.New(fault.ErrInvalid, "both ends are on body %d", bodyA)
	case bodyA != bodyB && Has(s.Kind, Target):
		return fault.New(fault.ErrInvalid, "a joint to the world names two bodies")
	}
	err := fault.Worst(
		checkOrder(s.Lower, s.Upper),
		checkUnit("frameA", s.FrameA),
		checkUnit("frameB", s.FrameB),
		checkUnit("targetRotation", s.TargetRotation),
	)
	if check := kinds[s.Kind].check; check != nil {
		err = fault.Worst(err, check(s))
	}
	if err == nil && Has(s.Kind, Ratio) && geom.Abs(s.Ratio) < limit.MinRatio {
		return fault.New(fault.ErrLimit, "ratio %v is below the limit of %v", s.Ratio, limit.MinRatio)
	}
	return err
}

func checkOrder(lower, upper float32) error {
	if lower > upper {
		return fault.New(fault.ErrInvalid, "lower %v is above upper %v", lower, upper)
	}
	return nil
}

func checkUnit(name string, q geom3d.Quat) error {
	if squared := q.Dot(q); squared < 0.999 || squared > 1.001 {
		return fault.New(fault.ErrInvalid, "%s has the length %v, and so is no rotation", name, geom.Sqrt(squared))
	}
	return nil
}

// checkHalfTurn refuses an angle that is below some least one or above π.
func checkHalfTurn(name string, angle, least float32) error {
	if angle < least || angle > math.Pi {
		return fault.New(fault.ErrInvalid, "%s %v is not an angle from %v to π", name, angle, least)
	}
	return nil
}

func checkWrappedLimits(lower, upper float32) error {
	return fault.Worst(checkHalfTurn("lower", lower, -math.Pi), checkHalfTurn("upper", upper, -math.Pi))
}

func checkSpherical(s *state.JointSettings) error {
	return fault.Worst(checkHalfTurn("coneAngle", s.ConeAngle, 0), checkWrappedLimits(s.Lower, s.Upper))
}

func checkRevolute(s *state.JointSettings) error {
	if max(-s.Lower, s.Upper) > limit.Angle {
		return fault.New(fault.ErrLimit, "lower %v or upper %v is past the limit of ±%v", s.Lower, s.Upper, limit.Angle)
	}
	return nil
}

func checkDistance(s *state.JointSettings) error {
	if s.Lower < 0 {
		return fault.New(fault.ErrInvalid, "lower %v is not a length", s.Lower)
	}
	return nil
}

func checkWheel(s *state.JointSettings) error {
	return checkHalfTurn("targetSteering", s.TargetSteering, -math.Pi)
}

func checkPulley(s *state.JointSettings) error {
	if s.Ratio < 0 {
		return fault.New(fault.ErrInvalid, "a pulley's ratio, %v, is below 0", s.Ratio)
	}
	return nil
}

func checkSixAxis(s *state.JointSettings) (err error) {
	for i := range s.Linear {
		along, about := &s.Linear[i], &s.Angular[i]
		err = fault.Worst(err,
			inFreedom("linear", i, checkOrder(along.Lower, along.Upper)),
			inFreedom("angular", i, checkOrder(about.Lower, about.Upper)),
			inFreedom("angular", i, checkWrappedLimits(about.Lower, about.Upper)))
	}
	return err
}

// inFreedom adds to any error the freedom that it is about.
func inFreedom(list string, index int, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s[%d]: %w", list, index, err)
}
