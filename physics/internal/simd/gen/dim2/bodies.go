package dim2

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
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
	linear  lang.Vec
	angular *lang.Value
}

func gatherMotion(p *lang.Program, table string, body *lang.Value, fields ...string) motion {
	m := p.Gather(table, body, fields...)
	return motion{lang.Vec{X: m[0], Y: m[1]}, m[2]}
}

func scatterMotion(p *lang.Program, table string, body *lang.Value, m motion) {
	p.Scatter(table, body, motionFields, m.linear.X, m.linear.Y, m.angular)
}

func gatherVelocity(p *lang.Program, body *lang.Value) motion {
	return gatherMotion(p, "Velocities", body, motionFields...)
}

func gatherDeltaPosition(p *lang.Program, body *lang.Value) motion {
	return gatherMotion(p, "DeltaPositions", body, motionFields...)
}

// setVelocity writes a velocity back, saturated.
func setVelocity(p *lang.Program, body *lang.Value, v motion) {
	scatterMotion(p, "Velocities", body, motion{v.linear.Clamp(limit.Speed), v.angular.Clamp(limit.Speed)})
}

// setDeltas writes how far a body has moved: to its batch, and to the tables that constraints read.
func setDeltas(p *lang.Program, body *lang.Value, position motion, rotation lang.Vec) {
	p.StoreVec("DeltaPosition", position.linear)
	p.Store("DeltaAngle", position.angular)
	scatterMotion(p, "DeltaPositions", body, position)
	p.Store("DeltaCos", rotation.X)
	p.Store("DeltaSin", rotation.Y)
	p.Scatter("DeltaRotations", body, rotationFields, rotation.X, rotation.Y)
}

// solverBody is a body at the start of the step.
type solverBody struct {
	rotation            lang.Vec
	invMass, invInertia *lang.Value
}

func gatherSolverBody(p *lang.Program, body *lang.Value) solverBody {
	f := p.Gather("SolverBodies", body, "Rotation.Cos", "Rotation.Sin", "InvMass", "InvInertia")
	return solverBody{lang.Vec{X: f[0], Y: f[1]}, f[2], f[3]}
}

// centerOffset returns the vector from the center of mass of body a to that of body b, as geom.Pos.Sub does.
func centerOffset(p *lang.Program, a, b *lang.Value) lang.Vec {
	return p.Offset("SolverBodies", a, b, "Center", geom.MaxOffset)
}

// prepareBodies copies a body's velocity from the state, zeroes its deltas, and works out the terms
// of integrateVelocities:
//
//	decay = 1 / (1 + h·damping)
//	gain  = h·(gravityScale·gravity + force / m)
func prepareBodies(p *lang.Program) {
	body := p.Load("Body")
	h := p.Param("H")
	zero, one := p.Constant(0), p.Constant(1)
	b := gatherSolverBody(p, body)
	isDynamic := zero.Below(b.invMass)

	velocity := gatherMotion(p, "Bodies", body, "Velocity.X", "Velocity.Y", "Spin")
	settings := p.Gather("Bodies", body, "LinearDamping", "AngularDamping", "GravityScale")
	linearDamping, angularDamping, gravityScale := settings[0], settings[1], settings[2]
	scatterMotion(p, "Velocities", body, velocity)
	gravity := lang.Vec{X: p.Param("Gravity.X"), Y: p.Param("Gravity.Y")}.Times(isDynamic.Choose(gravityScale, zero))

	load := gatherMotion(p, "Bodies", body, "Force.X", "Force.Y", "Torque")
	p.StoreVec("LinearGain", gravity.Plus(load.linear.Times(b.invMass)).Times(h))
	p.Store("AngularGain", load.angular.Times(b.invInertia).Times(h))

	decay := func(damping *lang.Value) *lang.Value {
		return isDynamic.Choose(one.Over(one.Plus(h.Times(damping))), one)
	}
	p.Store("LinearDecay", decay(linearDamping))
	p.Store("AngularDecay", decay(angularDamping))
	setDeltas(p, body, motion{lang.Vec{X: zero, Y: zero}, zero}, lang.Vec{X: one, Y: zero})
}

// integrateVelocities applies one substep of gravity, forces and damping:
//
//	v' = v·decay + gain
func integrateVelocities(p *lang.Program) {
	body := p.Load("Body")
	v := gatherVelocity(p, body)
	v.linear = v.linear.Times(p.Load("LinearDecay")).Plus(p.LoadVec("LinearGain"))
	v.angular = v.angular.Times(p.Load("AngularDecay")).Plus(p.Load("AngularGain"))
	setVelocity(p, body, v)
}

// lockAxes stops a body along its locked axes, which joints know nothing of:
//
//	v' = (v.x·mask.x, v.y·mask.y)
//
// It follows the warm start too, so the joints on such a body settle as they would against a fixed one.
func lockAxes(p *lang.Program) {
	body := p.Load("Body")
	v := gatherVelocity(p, body)
	mask := p.GatherVec("AxisMasks", body, "Linear")
	v.linear = lang.Vec{X: v.linear.X.Times(mask.X), Y: v.linear.Y.Times(mask.Y)}
	scatterMotion(p, "Velocities", body, v)
}

// integratePositions caps a body's velocity, and moves it by one substep.
func integratePositions(p *lang.Program) {
	body := p.Load("Body")
	h := p.Param("H")
	one := p.Constant(1)
	v := gatherVelocity(p, body)
	maxSpeed, maxSpin := p.Constant(tuning.MaxSpeed), p.Param("MaxSpin")
	v.linear = v.linear.Times(maxSpeed.Over(v.linear.Length().AtLeast(maxSpeed)))
	v.angular = v.angular.AtMost(maxSpin).AtLeast(p.Constant(0).Minus(maxSpin))
	scatterMotion(p, "Velocities", body, v)

	angle := v.angular.Times(h)
	turn := rotationBy(angle, one)
	position := motion{p.LoadVec("DeltaPosition").Plus(v.linear.Times(h)), p.Load("DeltaAngle").Plus(angle)}
	rotation := turn.Rotate(lang.Vec{X: p.Load("DeltaCos"), Y: p.Load("DeltaSin")})
	setDeltas(p, body, position, rotation)
}

// rotationBy returns the rotation by a small angle a:
//
//	(cos a, sin a) = (1 − t², 2t) / (1 + t²),  t = tan(a/2) ≈ a/2 + a³/24 + a⁵/240
//
// That has unit length however roughly t is known.
func rotationBy(a, one *lang.Value) lang.Vec {
	p := a.Program()
	aa := a.Times(a)
	t := aa.Times(p.Constant(1.0 / 240)).Plus(p.Constant(1.0 / 24)).Times(aa).Plus(p.Constant(0.5)).Times(a)
	tt := t.Times(t)
	return lang.Vec{X: one.Minus(tt), Y: t.Plus(t)}.Times(one.Over(one.Plus(tt)))
}
