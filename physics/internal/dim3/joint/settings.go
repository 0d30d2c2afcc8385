package joint

import (
	"math"

	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// This file turns a joint's settings into the numbers of a lane.

// unbounded is longer than any impulse whose components are in range.
const unbounded = 2 * limit.Impulse

func loadSpherical(e *lanes.Env, j *state.Joint, b *lanes.SphericalBatch, lane int) {
	loadSpring(e, j.Spring, &b.AngularSpring, lane)
	b.MaxFrictionImpulse[lane] = maxImpulse(e, j.FrictionTorque)
	loadLimits(j.Limit, j.Lower, j.Upper, &b.TwistLimit, lane)
	// A swing is never below 0, so a lower limit of a whole turn back is out of its reach.
	loadLimits(j.ConeLimit, -2*math.Pi, j.ConeAngle, &b.ConeLimit, lane)
}

func loadRevolute(e *lanes.Env, j *state.Joint, b *lanes.RevoluteBatch, lane int) {
	travel := travelOf(j, j.MaxTorque)
	travel.Lower = angleAhead(j, j.Lower)
	travel.Upper = angleAhead(j, j.Upper)
	loadTravel(e, &travel, &b.Travel, lane)
	b.Rest[lane] = angleAhead(j, 0)
	twist := j.Angle + float64(j.ReferenceAngle)
	b.LastTwist[lane] = float32(scalar.Clamp(twist-wholeTurns(twist), -math.Pi, math.Pi))
}

func loadDistance(e *lanes.Env, j *state.Joint, b *lanes.DistanceBatch, lane int) {
	travel := travelOf(j, j.MaxForce)
	loadTravel(e, &travel, &b.Travel, lane)
	b.Length[lane] = j.Length
	if travel.IsLocked() {
		loadSpringOrRigid(e, state.Spring{}, &b.Travel.Spring, lane)
	}
}

func loadMouse(e *lanes.Env, j *state.Joint, b *lanes.MouseBatch, lane int) {
	b.StartOffset.Set(lane, e.SolverBodies[j.BodyB].Center.Sub(j.Target))
	loadDrive(e, j.Spring, maxImpulse(e, j.MaxForce), &b.Pull, lane)
}

func loadPrismatic(e *lanes.Env, j *state.Joint, b *lanes.PrismaticBatch, lane int) {
	travel := travelOf(j, j.MaxForce)
	loadTravel(e, &travel, &b.Travel, lane)
}

func loadWheel(e *lanes.Env, j *state.Joint, b *lanes.WheelBatch, lane int) {
	travel := travelOf(j, j.MaxTorque)
	loadTravel(e, &travel, &b.Travel, lane)
	if j.Steering {
		b.TargetSteering[lane] = j.TargetSteering
		loadDrive(e, j.AngularSpring, maxImpulse(e, j.MaxSteeringTorque), &b.Steering, lane)
		return
	}
	b.TargetSteering[lane] = 0
	loadDrive(e, state.Spring{}, limit.Impulse, &b.Steering, lane)
}

func loadMotor(e *lanes.Env, j *state.Joint, b *lanes.MotorBatch, lane int) {
	if j.Kind == state.Weld {
		loadDrive(e, j.Spring, unbounded, &b.Pull, lane)
		loadDrive(e, j.AngularSpring, unbounded, &b.Turn, lane)
		return
	}
	loadDrive(e, j.Spring, maxImpulse(e, j.MaxForce), &b.Pull, lane)
	loadDrive(e, j.Spring, maxImpulse(e, j.MaxTorque), &b.Turn, lane)
}

func loadGear(_ *lanes.Env, j *state.Joint, b *lanes.GearBatch, lane int) {
	b.Ratio[lane] = j.Ratio
	b.Rest[lane] = angleAhead(j, 0)
}

func loadPulley(e *lanes.Env, j *state.Joint, b *lanes.PulleyBatch, lane int) {
	b.FromGroundA.Set(lane, e.SolverBodies[j.BodyA].Center.Sub(j.GroundA))
	b.FromGroundB.Set(lane, e.SolverBodies[j.BodyB].Center.Sub(j.GroundB))
	b.Length[lane] = j.Length
	b.Ratio[lane] = j.Ratio
}

func loadParallel(e *lanes.Env, j *state.Joint, b *lanes.ParallelBatch, lane int) {
	loadDrive(e, j.Spring, maxImpulse(e, j.MaxTorque), &b.Turn, lane)
}

func loadSixAxis(e *lanes.Env, j *state.Joint, b *lanes.SixAxisBatch, lane int) {
	for i, freedom := range [...]*state.Freedom{&j.Angular[0], &j.Angular[1], &j.Angular[2], &j.Linear[0], &j.Linear[1], &j.Linear[2]} {
		loadTravel(e, freedom, &b.Travels[i], lane)
		b.Locks[i][lane] = 0
		if freedom.IsLocked() {
			b.Locks[i][lane] = 1
		}
	}
}

// travelOf returns the motor, spring and limits of a joint that has one of each. MaxForce is that of the motor.
func travelOf(j *state.Joint, maxForce float32) state.Freedom {
	return state.Freedom{
		Motor: j.Motor, MotorSpeed: j.MotorSpeed, MaxForce: maxForce,
		Spring: j.Spring,
		Limit:  j.Limit, Lower: j.Lower, Upper: j.Upper,
	}
}

func loadTravel(e *lanes.Env, f *state.Freedom, to *lanes.Travel, lane int) {
	to.MotorSpeed[lane] = f.MotorSpeed
	to.MaxMotorImpulse[lane] = 0
	if f.Motor {
		to.MaxMotorImpulse[lane] = maxImpulse(e, f.MaxForce)
	}
	loadSpring(e, f.Spring, &to.Spring, lane)
	loadLimits(f.Limit, f.Lower, f.Upper, &to.Limits, lane)
}

func loadLimits(on bool, lower, upper float32, to *lanes.Limits, lane int) {
	to.Lower[lane] = lower
	to.Upper[lane] = upper
	to.MaxLimitImpulse[lane] = 0
	if on {
		to.MaxLimitImpulse[lane] = limit.Impulse
	}
}

func loadDrive(e *lanes.Env, spring state.Spring, bound float32, to *lanes.Drive, lane int) {
	loadSpringOrRigid(e, spring, &to.Spring, lane)
	to.MaxImpulse[lane] = bound
}

// loadSpring sets a lane to a spring, which holds nothing at 0 Hz.
func loadSpring(e *lanes.Env, spring state.Spring, to *lanes.Spring, lane int) {
	soft := constraint.SpringSoftness(spring.Hertz, spring.DampingRatio, e.H)
	to.Solve.Set(lane, soft)
	to.Relax.Set(lane, soft)
}

// loadSpringOrRigid sets a lane to a spring, or to a rigid row if there is no spring.
func loadSpringOrRigid(e *lanes.Env, spring state.Spring, to *lanes.Spring, lane int) {
	if spring.Hertz != 0 {
		loadSpring(e, spring, to, lane)
		return
	}
	to.Solve.Set(lane, e.JointSoftness)
	to.Relax.Set(lane, constraint.Softness{MassScale: 1})
}

// maxImpulse returns the impulse that a force or torque gives in a substep.
func maxImpulse(e *lanes.Env, force float32) float32 {
	impulse := float32(force * e.H)
	if impulse > limit.Impulse {
		return limit.Impulse
	}
	return impulse
}

// angleAhead returns the position of an angular row at which a joint has some angle. Positions count from
// the joint's stored angle, so float32 is enough however often it has turned. They are held to a range
// in which no impulse overflows.
func angleAhead(j *state.Joint, angle float32) float32 {
	return float32(scalar.Clamp(float64(angle)-j.Angle, -4*limit.Angle, 4*limit.Angle))
}
