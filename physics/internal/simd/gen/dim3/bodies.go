package dim3

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// Bodies move by semi-implicit Euler. In each substep, of h seconds:
//
//	v' = v / (1 + h·damping) + h·(gravityScale·gravity + force / m)
//	w' = w / (1 + h·angularDamping) + h·I⁻¹·torque
//
// and then, once the constraints have corrected the velocities:
//
//	Δposition' = Δposition + h·v
//	Δrotation' = (the rotation by h·w)·Δrotation
//
// The deltas count from the start of the step, so float32 is enough however far from the origin
// a body is. Forces and constraints see the inertia tensor as it lies at that start.

// motion is a linear and an angular part: of a velocity, a delta position or a load.
type motion struct{ linear, angular vec }

func gatherMotion(p *lang.Program, table string, body value) motion {
	return motion{p.GatherVec3(table, body, "Linear"), p.GatherVec3(table, body, "Angular")}
}

func scatterMotion(p *lang.Program, table string, body value, m motion) {
	p.ScatterVec3(table, body, "Linear", m.linear)
	p.ScatterVec3(table, body, "Angular", m.angular)
}

// setVelocity writes a velocity back, saturated.
func setVelocity(p *lang.Program, body value, v motion) {
	p.ScatterVec3("Velocities", body, "Linear", v.linear.Clamp(limit.Speed))
	p.ScatterVec3("Velocities", body, "Angular", v.angular.Clamp(limit.Speed))
}

// startRotation returns a body's rotation at the start of the step.
func startRotation(p *lang.Program, body value) lang.Quat {
	return p.GatherQuat("SolverBodies", body, "Rotation")
}

// centerOffset returns the vector from the center of mass of body a to that of body b.
func centerOffset(p *lang.Program, a, b value) vec {
	return p.Offset3("SolverBodies", a, b, "Center", geom.MaxOffset)
}

// setDeltas writes how far a body has moved: to its batch, and to the tables that constraints read.
func setDeltas(p *lang.Program, body value, position motion, rotation lang.Quat) {
	p.StoreVec3("DeltaPosition", position.linear)
	p.StoreVec3("DeltaAngle", position.angular)
	scatterMotion(p, "DeltaPositions", body, position)
	p.StoreQuat("DeltaRotation", rotation)
	p.ScatterQuat("DeltaRotations", body, "Rotation", rotation)
}

// principalAxes returns the rotation from a body's principal axes to the world's, at the start of the step.
func principalAxes(p *lang.Program, body value) lang.Quat {
	return startRotation(p, body).Times(p.GatherQuat("Inertias", body, "Axes"))
}

// lockSpin changes the rows of R, which are the world's axes as the principal axes see them, so that
// R·diag(inverse moments)·Rᵀ is the inverse inertia of a body whose locked axes are held by a bearing.
//
// It is not enough to zero the rows of those axes: a tilted rod would then be far too easy to turn. So each
// is first taken out of the other rows, by a step of Gram–Schmidt in the product that the inverse moments weigh.
// That gives the Schur complement, and rounding cannot make it negative. BodyCache.spinFrom does the same.
func lockSpin(p *lang.Program, axes lang.Mat3, invMoments, freeAngular vec) lang.Mat3 {
	zero, one := p.Constant(0), p.Constant(1)
	rows := [3]vec{axes.X, axes.Y, axes.Z}
	least := invMoments.X.Plus(invMoments.Y).Plus(invMoments.Z).Times(p.Constant(tuning.LockNoiseShare))
	for axis, free := range [3]value{freeAngular.X, freeAngular.Y, freeAngular.Z} {
		weighted := scaled(rows[axis], invMoments)
		response := weighted.Dot(rows[axis]).Times(one.Minus(free))
		holds := least.Below(response)
		inverse := holds.Choose(one.Over(holds.Choose(response, one)), zero)
		for _, other := range [2]int{(axis + 1) % 3, (axis + 2) % 3} {
			rows[other] = rows[other].Minus(rows[axis].Times(weighted.Dot(rows[other]).Times(inverse)))
		}
		rows[axis] = rows[axis].Times(free)
	}
	return lang.Mat3{X: rows[0], Y: rows[1], Z: rows[2]}
}

// prepareBodies copies a body's velocity from the state, zeroes its deltas, and works out its inverse
// masses and the terms of integrateVelocities:
//
//	I⁻¹   = R·diag(inverse moments)·Rᵀ, with the rows of R as lockSpin leaves them
//	decay = 1 / (1 + h·damping)
//	gain  = h·(gravityScale·gravity + force / m)
func prepareBodies(p *lang.Program) {
	body := p.Load("Body")
	h := p.Param("H")
	zero, one := p.Constant(0), p.Constant(1)

	axes := principalAxes(p, body).Matrix()
	inverse := p.Gather("Inertias", body, "InvMoments.X", "InvMoments.Y", "InvMoments.Z", "InvMass")
	invMoments, invMass := vec{X: inverse[0], Y: inverse[1], Z: inverse[2]}, inverse[3]
	rows := lockSpin(p, axes.Transpose(), invMoments, p.GatherVec3("Inertias", body, "FreeAngular"))
	x, y, z := scaled(rows.X, invMoments), scaled(rows.Y, invMoments), scaled(rows.Z, invMoments)
	invInertia := symmetric{x.Dot(rows.X), x.Dot(rows.Y), x.Dot(rows.Z), y.Dot(rows.Y), y.Dot(rows.Z), z.Dot(rows.Z)}
	p.Scatter("Masses", body, symmetricFields[:4], invInertia.entries()[:4]...)
	p.Scatter("Masses", body, symmetricFields[4:], invInertia.entries()[4:]...)
	p.StoreVec3("AngularGain", invInertia.apply(p.GatherVec3("Bodies", body, "Torque")).Times(h))

	freeLinear := p.GatherVec3("Inertias", body, "FreeLinear")
	linear := freeLinear.Times(invMass)
	p.Scatter("Masses", body, []string{"Linear.X", "Linear.Y", "Linear.Z", "InvMass"}, linear.X, linear.Y, linear.Z, invMass)

	// A body that is not dynamic has no free axes, so neither gravity nor forces move it.
	settings := p.Gather("Bodies", body, "LinearDamping", "AngularDamping", "GravityScale")
	gravity := vec{X: p.Param("Gravity.X"), Y: p.Param("Gravity.Y"), Z: p.Param("Gravity.Z")}.Times(settings[2])
	acceleration := gravity.Plus(p.GatherVec3("Bodies", body, "Force").Times(invMass))
	p.StoreVec3("LinearGain", scaled(acceleration, freeLinear).Times(h))

	isDynamic := zero.Below(invMass)
	decay := func(damping value) value { return isDynamic.Choose(one.Over(one.Plus(h.Times(damping))), one) }
	p.Store("LinearDecay", decay(settings[0]))
	p.Store("AngularDecay", decay(settings[1]))

	scatterMotion(p, "Velocities", body, motion{p.GatherVec3("Bodies", body, "Velocity"), p.GatherVec3("Bodies", body, "Spin")})
	setDeltas(p, body, motion{zeroVec(p), zeroVec(p)}, lang.Quat{Vector: zeroVec(p), W: one})
}

// integrateVelocities applies one substep of gravity, forces and damping:
//
//	v' = v·decay + gain
func integrateVelocities(p *lang.Program) {
	body := p.Load("Body")
	v := gatherMotion(p, "Velocities", body)
	v.linear = v.linear.Times(p.Load("LinearDecay")).Plus(p.LoadVec3("LinearGain"))
	v.angular = v.angular.Times(p.Load("AngularDecay")).Plus(p.LoadVec3("AngularGain"))
	setVelocity(p, body, v)
}

// integratePositions caps a body's velocity, and moves it by one substep.
func integratePositions(p *lang.Program) {
	body := p.Load("Body")
	v, halfStep := cappedVelocity(p, body)
	scatterMotion(p, "Velocities", body, v)
	move(p, body, v, halfStep)
}

// cappedVelocity returns a body's velocity, held to the fastest that anything moves. It also returns what turns
// that spin into the vector part of a substep's rotation, whose scalar part is 1. For an angle a, that is about h/2:
//
//	h·tan(a/2) / a ≈ h·(1/2 + a²/24 + a⁴/240)
func cappedVelocity(p *lang.Program, body value) (v motion, halfStep value) {
	v = gatherMotion(p, "Velocities", body)
	maxSpeed, maxSpin := p.Constant(tuning.MaxSpeed), p.Param("MaxSpin")
	v.linear = v.linear.Times(maxSpeed.Over(v.linear.Length().AtLeast(maxSpeed)))
	spin := v.angular.Length()
	v.angular = v.angular.Times(maxSpin.Over(spin.AtLeast(maxSpin)))

	angle := spin.AtMost(maxSpin).Times(p.Param("H"))
	squared := angle.Times(angle)
	series := squared.Times(p.Constant(1.0 / 240)).Plus(p.Constant(1.0 / 24)).Times(squared).Plus(p.Constant(0.5))
	return v, series.Times(p.Param("H"))
}

// move adds a substep at some velocity to a body's deltas, and returns its new delta rotation.
func move(p *lang.Program, body value, v motion, halfStep value) lang.Quat {
	h := p.Param("H")
	turn := lang.Quat{Vector: v.angular.Times(halfStep), W: p.Constant(1)}
	rotation := turn.Times(p.LoadQuat("DeltaRotation")).Normalize()
	position := motion{p.LoadVec3("DeltaPosition").Plus(v.linear.Times(h)), p.LoadVec3("DeltaAngle").Plus(v.angular.Times(h))}
	setDeltas(p, body, position, rotation)
	return rotation
}
