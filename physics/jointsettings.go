package physics

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// The settings are those of a joint's def, in its units. A change wakes the bodies. A
// setting that the joint's kind lacks reads as zero, and setting it is [ErrInvalid].

// set makes a call that carries all of the joint's settings, with one change. It edits a draft that
// the world keeps, because a local copy would escape to the heap through change.
func (j Joint) set(call sim.Call[sim.JointArgs], change func(*state.JointSettings)) {
	settings := &j.w.draft.joint
	*settings = j.row().JointSettings
	change(settings)
	_ = call.Do(j.w.sim, sim.JointArgs{OnJoint: j.on(), JointSettings: *settings})
}

// Target returns the place that a mouse joint drags its body to.
func (j Joint) Target() geom.Pos { return j.row().Target }

// SetTarget moves the place that a mouse joint drags its body to.
func (j Joint) SetTarget(target geom.Pos) {
	j.set(sim.SetTarget, func(s *state.JointSettings) { s.Target = target })
}

// Anchors returns the joint's anchors, each in its body's frame.
func (j Joint) Anchors() (a, b geom.Vec) { return j.row().AnchorA, j.row().AnchorB }

// SetAnchors moves the joint's anchors, each in its body's frame.
func (j Joint) SetAnchors(a, b geom.Vec) {
	j.set(sim.SetAnchors, func(s *state.JointSettings) { s.AnchorA, s.AnchorB = a, b })
}

// ReferenceAngle returns B's angle from A's at which the joint's angle is 0, in rad.
func (j Joint) ReferenceAngle() float32 { return j.row().ReferenceAngle }

// SetReferenceAngle sets B's angle from A's at which the joint's angle is 0, in rad.
func (j Joint) SetReferenceAngle(angle float32) {
	j.set(sim.SetReferenceAngle, func(s *state.JointSettings) { s.ReferenceAngle = angle })
}

// Length returns the length of a distance joint or of a pulley's rope, in m.
func (j Joint) Length() float32 { return j.row().Length }

// SetLength sets the length of a distance joint or of a pulley's rope, in m.
func (j Joint) SetLength(length float32) {
	j.set(sim.SetLength, func(s *state.JointSettings) { s.Length = length })
}

// Limit returns whether the joint's limits are on, and where they are.
func (j Joint) Limit() (on bool, lower, upper float32) {
	return j.row().Limit, j.row().Lower, j.row().Upper
}

// SetLimit switches and moves the joint's limits. [MaxReach] leaves a distance open.
func (j Joint) SetLimit(on bool, lower, upper float32) {
	j.set(sim.SetLimit, func(s *state.JointSettings) {
		s.Limit = on
		s.Lower, s.Upper = lower, upper
	})
}

// Motor reports whether the joint's motor is on.
func (j Joint) Motor() bool { return j.row().Motor }

// SetMotor switches the joint's motor.
func (j Joint) SetMotor(on bool) { j.set(sim.SetMotor, func(s *state.JointSettings) { s.Motor = on }) }

// MotorSpeed returns the speed that the joint's motor aims for, in rad/s or m/s.
func (j Joint) MotorSpeed() float32 { return j.row().MotorSpeed }

// SetMotorSpeed sets the speed that the joint's motor aims for, in rad/s or m/s.
func (j Joint) SetMotorSpeed(speed float32) {
	j.set(sim.SetMotorSpeed, func(s *state.JointSettings) { s.MotorSpeed = speed })
}

// MaxForce returns the most force that the joint drives with, in N.
func (j Joint) MaxForce() float32 { return j.row().MaxForce }

// SetMaxForce sets the most force that the joint drives with, in N.
func (j Joint) SetMaxForce(force float32) {
	j.set(sim.SetMaxForce, func(s *state.JointSettings) { s.MaxForce = force })
}

// MaxTorque returns the most torque that the joint drives with, in N·m.
func (j Joint) MaxTorque() float32 { return j.row().MaxTorque }

// SetMaxTorque sets the most torque that the joint drives with, in N·m.
func (j Joint) SetMaxTorque(torque float32) {
	j.set(sim.SetMaxTorque, func(s *state.JointSettings) { s.MaxTorque = torque })
}

// Spring returns the joint's spring.
func (j Joint) Spring() Spring { return Spring(j.row().Spring) }

// SetSpring sets the joint's spring. A mouse or motor joint without one is rigid.
func (j Joint) SetSpring(spring Spring) {
	j.set(sim.SetSpring, func(s *state.JointSettings) { s.Spring = state.Spring(spring) })
}

// AngularSpring returns a weld's angular spring.
func (j Joint) AngularSpring() Spring { return Spring(j.row().AngularSpring) }

// SetAngularSpring sets a weld's angular spring.
func (j Joint) SetAngularSpring(spring Spring) {
	j.set(sim.SetAngularSpring, func(s *state.JointSettings) { s.AngularSpring = state.Spring(spring) })
}

// Ratio returns the ratio of a gear or a pulley.
func (j Joint) Ratio() float32 { return j.row().Ratio }

// SetRatio sets the ratio of a gear or a pulley.
func (j Joint) SetRatio(ratio float32) {
	j.set(sim.SetRatio, func(s *state.JointSettings) { s.Ratio = ratio })
}

// Pitch returns the angle between a ratchet's teeth, in rad.
func (j Joint) Pitch() float32 { return j.row().Pitch }

// Grounds returns the places that a pulley's rope runs over.
func (j Joint) Grounds() (a, b geom.Pos) { return j.row().GroundA, j.row().GroundB }

// BreakLimits returns the reactions that break the joint, in N and N·m; 0 for never.
func (j Joint) BreakLimits() (force, torque float32) { return j.row().BreakForce, j.row().BreakTorque }

// SetBreakLimits sets the reactions that break the joint, in N and N·m; 0 for never.
func (j Joint) SetBreakLimits(force, torque float32) {
	j.set(sim.SetBreakLimits, func(s *state.JointSettings) { s.BreakForce, s.BreakTorque = force, torque })
}

// CollideConnected reports whether the joint lets its bodies collide.
func (j Joint) CollideConnected() bool { return j.row().CollideConnected }

// SetCollideConnected says whether the joint lets its bodies collide.
func (j Joint) SetCollideConnected(collide bool) {
	j.set(sim.SetCollideConnected, func(s *state.JointSettings) { s.CollideConnected = collide })
}

// UserData returns the number that the game gave the joint.
func (j Joint) UserData() uint64 { return j.row().UserData }

// SetUserData gives the joint a number of the game's.
func (j Joint) SetUserData(data uint64) {
	j.set(sim.SetJointData, func(s *state.JointSettings) { s.UserData = data })
}
