package recording

import (
	"math"
	"reflect"
	"slices"

	"github.com/retrace/retrace/physics/internal/dim2/sim"
)

// A recording stores more of a call than the game wrote: a setter carries all the settings
// of its object, and a def has its defaults filled in. This file takes those out again.

// setterArguments lists the stored fields that each such setter takes from the game, in
// the order of its parameters.
var setterArguments = map[string][]string{
	sim.SetType.Name:          {"type"},
	sim.SetEnabled.Name:       {"disabled"},
	sim.SetDamping.Name:       {"linearDamping", "angularDamping"},
	sim.SetGravityScale.Name:  {"gravityScale"},
	sim.SetBullet.Name:        {"bullet"},
	sim.SetFixedRotation.Name: {"fixedRotation"},
	sim.SetLocks.Name:         {"lockX", "lockY"},
	sim.SetBodyNoSleep.Name:   {"noSleep"},
	sim.SetDominance.Name:     {"dominance"},
	sim.SetBodyData.Name:      {"userData"},

	sim.SetDensity.Name:           {"density"},
	sim.SetFriction.Name:          {"friction"},
	sim.SetRestitution.Name:       {"restitution"},
	sim.SetRollingResistance.Name: {"rollingResistance"},
	sim.SetConveyorSpeed.Name:     {"conveyorSpeed"},
	sim.SetFilter.Name:            {"category", "mask", "group"},
	sim.SetSensor.Name:            {"sensor"},
	sim.SetOneWay.Name:            {"oneWay"},
	sim.SetNoEvents.Name:          {"noEvents"},
	sim.SetShapeData.Name:         {"userData"},

	sim.SetTarget.Name:           {"target"},
	sim.SetAnchors.Name:          {"anchorA", "anchorB"},
	sim.SetReferenceAngle.Name:   {"referenceAngle"},
	sim.SetLength.Name:           {"length"},
	sim.SetLimit.Name:            {"limit", "lower", "upper"},
	sim.SetMotor.Name:            {"motor"},
	sim.SetMotorSpeed.Name:       {"motorSpeed"},
	sim.SetMaxForce.Name:         {"maxForce"},
	sim.SetMaxTorque.Name:        {"maxTorque"},
	sim.SetSpring.Name:           {"spring"},
	sim.SetAngularSpring.Name:    {"angularSpring"},
	sim.SetRatio.Name:            {"ratio"},
	sim.SetBreakLimits.Name:      {"breakForce", "breakTorque"},
	sim.SetCollideConnected.Name: {"collideConnected"},
	sim.SetJointData.Name:        {"userData"},
}

// WrittenArgs is [Call.Args] without the settings that a setter carries along and does not
// set. Those of SetMotorSpeed are the joint and the speed.
func (c Call) WrittenArgs() []Field {
	args := c.Args()
	names, isSetter := setterArguments[c.Name]
	if !isSetter || len(args) == 0 {
		return args
	}
	arguments := groups(args)
	written := slices.Clone(arguments[0]) // the object
	for _, name := range names {
		for _, argument := range arguments[1:] {
			if argumentName(argument) == name {
				written = append(written, argument...)
			}
		}
	}
	// The game says whether a body is enabled, and the state whether it is disabled.
	if last := &written[len(written)-1]; last.Name == "disabled" && last.Type == reflect.Bool {
		last.Name = "enabled"
		last.Bits ^= 1
	}
	return written
}

// isDefault reports whether an argument has the value that it gets when a def leaves it out.
func (c *Call) isDefault(argument []Field) bool {
	f := argument[0]
	switch {
	case f.Name == "category", f.Name == "gravityScale" && (c.Name == sim.CreateBody.Name || c.Name == sim.CreateCharacter.Name):
		return f.Float() == 1
	case f.Name == "mask":
		return f.Bits == math.MaxUint64
	case f.Name == "friction":
		return float32(f.Float()) == 0.6
	case f.Name == "density" && c.Name == sim.CreateShape.Name && c.makesSensor():
		return f.Bits == 0
	case f.Name == "density" && (c.Name == sim.CreateShape.Name || c.Name == sim.CreateVolume.Name):
		return f.Float() == 1
	}
	return allZero(argument)
}

func (c *Call) makesSensor() bool {
	return slices.ContainsFunc(c.Args(), func(f Field) bool { return f.Name == "sensor" && f.Bits != 0 })
}
