package main

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// Bodies move by semi-implicit Euler. In each substep, of h seconds:
//
//	v' = v / (1 + h·damping) + h·(gravityScale·gravity + force / m)
//	w' = w / (1 + h·angularDamping) + h·torque / I
//
// and then, once the constraints have corrected the velocities:
//
//	Δposition' = Δposition + h·v
//	Δangle'    = Δangle + h·w
//
// The deltas count from the start of the step, so float32 is enough however far from the origin
// a body is.

var (
	// motionFields are those of both lanes.Velocity and lanes.DeltaPosition.
	motionFields   = []string{"Linear.X", "Linear.Y", "Angular"}
	rotationFields = []string{"Rotation.Cos", "Rotation.Sin"}
)

// motion is a linear and an angular part: of a velocity, a delta position or a load.
type motion struct {
	linear  vec
	angular *value
}

func (p *program) gatherMotion(table string, body *value, fields ...string) motion {
	m := p.gather(table, body, fields...)
	return motion{vec{m[0], m[1]}, m[2]}
}

func (p *program) scatterMotion(table string, body *value, m motion) {
	p.scatter(table, body, motionFields, m.linear.x, m.linear.y, m.angular)
}

func (p *program) velocity(body *value) motion {
	return p.gatherMotion("Velocities", body, motionFields...)
}

func (p *program) deltaPosition(body *value) motion {
	return p.gatherMotion("DeltaPositions", body, motionFields...)
}

// setVelocity writes a velocity back, saturated.
func (p *program) setVelocity(body *value, v motion) {
	p.scatterMotion("Velocities", body, motion{v.linear.clamp(limit.Speed), v.angular.clamp(limit.Speed)})
}

// setDeltas writes how far a body has moved: to its batch, and to the tables that constraints read.
func (p *program) setDeltas(body *value, position motion, rotation vec) {
	p.storeVec("DeltaPosition", position.linear)
	p.store("DeltaAngle", position.angular)
	p.scatterMotion("DeltaPositions", body, position)
	p.store("DeltaCos", rotation.x)
	p.store("DeltaSin", rotation.y)
	p.scatter("DeltaRotations", body, rotationFields, rotation.x, rotation.y)
}

// solverBody is a body at the start of the step.
type solverBody struct {
	rotation            vec
	invMass, invInertia *value
}

func (p *program) solverBody(body *value) solverBody {
	f := p.gather("SolverBodies", body, "Rotation.Cos", "Rotation.Sin", "InvMass", "InvInertia")
	return solverBody{vec{f[0], f[1]}, f[2], f[3]}
}

// prepareBodies copies a body's velocity from the state, zeroes its deltas, and works out the terms
// of integrateVelocities:
//
//	decay = 1 / (1 + h·damping)
//	gain  = h·(gravityScale·gravity + force / m)
func prepareBodies(p *program) {
	body := p.load("Body")
	h := p.param("H")
	zero, one := p.constant(0), p.constant(1)
	b := p.solverBody(body)
	isDynamic := zero.below(b.invMass)

	velocity := p.gatherMotion("Bodies", body, "Velocity.X", "Velocity.Y", "Spin")
	settings := p.gather("Bodies", body, "LinearDamping", "AngularDamping", "GravityScale")
	linearDamping, angularDamping, gravityScale := settings[0], settings[1], settings[2]
	p.scatterMotion("Velocities", body, velocity)
	gravity := vec{p.param("Gravity.X"), p.param("Gravity.Y")}.times(isDynamic.choose(gravityScale, zero))

	load := p.gatherMotion("Bodies", body, "Force.X", "Force.Y", "Torque")
	p.storeVec("LinearGain", gravity.plus(load.linear.times(b.invMass)).times(h))
	p.store("AngularGain", load.angular.times(b.invInertia).times(h))

	decay := func(damping *value) *value { return isDynamic.choose(one.over(one.plus(h.times(damping))), one) }
	p.store("LinearDecay", decay(linearDamping))
	p.store("AngularDecay", decay(angularDamping))
	p.setDeltas(body, motion{vec{zero, zero}, zero}, vec{one, zero})
}

// integrateVelocities applies one substep of gravity, forces and damping:
//
//	v' = v·decay + gain
func integrateVelocities(p *program) {
	body := p.load("Body")
	v := p.velocity(body)
	v.linear = v.linear.times(p.load("LinearDecay")).plus(p.loadVec("LinearGain"))
	v.angular = v.angular.times(p.load("AngularDecay")).plus(p.load("AngularGain"))
	p.setVelocity(body, v)
}

// lockAxes stops a body along its locked axes, which joints know nothing of:
//
//	v' = (v.x·mask.x, v.y·mask.y)
//
// It follows the warm start too, so the joints on such a body settle as they would against a fixed one.
func lockAxes(p *program) {
	body := p.load("Body")
	v := p.velocity(body)
	mask := p.gatherVec("AxisMasks", body, "Linear")
	v.linear = vec{v.linear.x.times(mask.x), v.linear.y.times(mask.y)}
	p.scatterMotion("Velocities", body, v)
}

// integratePositions caps a body's velocity, and moves it by one substep.
func integratePositions(p *program) {
	body := p.load("Body")
	h := p.param("H")
	one := p.constant(1)
	v := p.velocity(body)
	maxSpeed, maxSpin := p.constant(tuning.MaxSpeed), p.param("MaxSpin")
	v.linear = v.linear.times(maxSpeed.over(v.linear.length().atLeast(maxSpeed)))
	v.angular = v.angular.atMost(maxSpin).atLeast(p.constant(0).minus(maxSpin))
	p.scatterMotion("Velocities", body, v)

	angle := v.angular.times(h)
	turn := rotationBy(angle, one)
	position := motion{p.loadVec("DeltaPosition").plus(v.linear.times(h)), p.load("DeltaAngle").plus(angle)}
	rotation := turn.rotate(vec{p.load("DeltaCos"), p.load("DeltaSin")})
	p.setDeltas(body, position, rotation)
}

// rotationBy returns the rotation by a small angle a:
//
//	(cos a, sin a) = (1 − t², 2t) / (1 + t²),  t = tan(a/2) ≈ a/2 + a³/24 + a⁵/240
//
// That has unit length however roughly t is known.
func rotationBy(a, one *value) vec {
	p := a.p
	aa := a.times(a)
	t := aa.times(p.constant(1.0 / 240)).plus(p.constant(1.0 / 24)).times(aa).plus(p.constant(0.5)).times(a)
	tt := t.times(t)
	return vec{one.minus(tt), t.plus(t)}.times(one.over(one.plus(tt)))
}
