package physics3d

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// The settings are those of a joint's def, in its units. A change wakes the bodies. A
// setting that the joint's kind lacks reads as zero, and setting it is [physics.ErrInvalid].

// set makes a call that carries all of the joint's settings, with one change. It edits a draft that
// the world keeps, because a local copy would escape to the heap through change.
func (j Joint) set(call sim.Call[sim.JointArgs], change func(*state.JointSettings)) {
	settings := &j.w.draft.joint
	*settings = j.row().JointSettings
	change(settings)
	_ = call.Do(j.w.sim, sim.JointArgs{OnJoint: j.on(), JointSettings: *settings})
}

// Target returns the place that a mouse joint drags its body to.
func (j Joint) Target() geom3d.Pos { return j.row().Target }

// SetTarget moves the place that a mouse joint drags its body to.
func (j Joint) SetTarget(target geom3d.Pos) {
	j.set(sim.SetTarget, func(s *state.JointSettings) { s.Target = target })
}

// Anchors returns the joint's anchors, each in its body's frame.
func (j Joint) Anchors() (a, b geom3d.Vec) { return j.row().AnchorA, j.row().AnchorB }

// SetAnchors moves the joint's anchors, each in its body's frame.
func (j Joint) SetAnchors(a, b geom3d.Vec) {
	j.set(sim.SetAnchors, func(s *state.JointSettings) { s.AnchorA, s.AnchorB = a, b })
}

// Frames returns the rotations from the joint's axes to those of each body. The joint's x is its main axis.
func (j Joint) Frames() (a, b geom3d.Quat) { return j.row().FrameA, j.row().FrameB }

// SetFrames turns the joint's axes on each body. Its angles are 0 where the two frames agree.
func (j Joint) SetFrames(a, b geom3d.Quat) {
	j.set(sim.SetFrames, func(s *state.JointSettings) { s.FrameA, s.FrameB = orNoRot(a), orNoRot(b) })
}

// TargetRotation returns the rotation that a spherical or motor joint drives B to, as in its def.
func (j Joint) TargetRotation() geom3d.Quat { return j.row().TargetRotation }

// SetTargetRotation sets the rotation that a spherical or motor joint drives B to, as in its def.
func (j Joint) SetTargetRotation(rotation geom3d.Quat) {
	j.set(sim.SetTargetRotation, func(s *state.JointSettings) { s.TargetRotation = orNoRot(rotation) })
}

// ConeLimit returns whether a spherical joint's swing is limited, and to what angle in rad.
func (j Joint) ConeLimit() (on bool, angle float32) { return j.row().ConeLimit, j.row().ConeAngle }

// SetConeLimit switches and sets the limit of a spherical joint's swing, from 0 to π.
func (j Joint) SetConeLimit(on bool, angle float32) {
	j.set(sim.SetConeLimit, func(s *state.JointSettings) {
		s.ConeLimit = on
		s.ConeAngle = angle
	})
}

// FrictionTorque returns the torque with which a spherical joint resists turning, in N·m.
func (j Joint) FrictionTorque() float32 { return j.row().FrictionTorque }

// SetFrictionTorque sets the torque with which a spherical joint resists turning, in N·m.
func (j Joint) SetFrictionTorque(torque float32) {
	j.set(sim.SetFrictionTorque, func(s *state.JointSettings) { s.FrictionTorque = torque })
}

// Steering returns whether a wheel steers, toward what angle in rad, and with at most what torque in N·m.
func (j Joint) Steering() (on bool, target, maxTorque float32) {
	return j.row().Steering, j.row().TargetSteering, j.row().MaxSteeringTorque
}

// SetSteering says whether a wheel steers, toward what angle from −π to π, and with at most what torque in N·m.
func (j Joint) SetSteering(on bool, target, maxTorque float32) {
	j.set(sim.SetSteering, func(s *state.JointSettings) {
		s.Steering = on
		s.TargetSteering = target
		s.MaxSteeringTorque = maxTorque
	})
}

// Freedoms returns how a six-axis joint may move along, and about, its x, y and z.
func (j Joint) Freedoms() (linear, angular [3]Freedom) {
	row := j.row()
	for i := range linear {
		linear[i] = freedomOf(&row.Linear[i])
		angular[i] = freedomOf(&row.Angular[i])
	}
	return linear, angular
}

// SetFreedoms sets how a six-axis joint may move along, and about, its x, y and z.
func (j Joint) SetFreedoms(linear, angular [3]Freedom) {
	j.set(sim.SetFreedoms, func(s *state.JointSettings) { s.Linear, s.Angular = storedFreedoms(linear), storedFreedoms(angular) })
}

// ReferenceAngle returns the twist at which a revolute joint's angle is 0, in rad.
func (j Joint) ReferenceAngle() float32 { return j.row().ReferenceAngle }

// SetReferenceAngle sets the twist at which a revolute joint's angle is 0, in rad.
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

// SetLimit switches and moves the joint's limits. [physics.MaxReach] leaves a distance open.
// Those of a spherical joint are on its twist.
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

// SetSpring sets the joint's spring. A mouse, motor or parallel joint without one is rigid.
func (j Joint) SetSpring(spring Spring) {
	j.set(sim.SetSpring, func(s *state.JointSettings) { s.Spring = state.Spring(spring) })
}

// AngularSpring returns the angular spring of a weld, or the one that a wheel steers with.
func (j Joint) AngularSpring() Spring { return Spring(j.row().AngularSpring) }

// SetAngularSpring sets the angular spring of a weld, or the one that a wheel steers with.
func (j Joint) SetAngularSpring(spring Spring) {
	j.set(sim.SetAngularSpring, func(s *state.JointSettings) { s.AngularSpring = state.Spring(spring) })
}

// Ratio returns the ratio of a gear or a pulley.
func (j Joint) Ratio() float32 { return j.row().Ratio }

// SetRatio sets the ratio of a gear or a pulley.
func (j Joint) SetRatio(ratio float32) {
	j.set(sim.SetRatio, func(s *state.JointSettings) { s.Ratio = ratio })
}

// Grounds returns the places that a pulley's rope runs over.
func (j Joint) Grounds() (a, b geom3d.Pos) { return j.row().GroundA, j.row().GroundB }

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
