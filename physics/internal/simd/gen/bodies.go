package main

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

var (
	motionFields = []string{"Linear.X", "Linear.Y", "Angular"}
	shiftFields  = []string{"Linear.X", "Linear.Y", "Angular"}
	turnFields   = []string{"Rotation.Cos", "Rotation.Sin"}
)

// motion is a linear and an angular part: of a velocity, or of a shift.
type motion struct {
	linear  vec
	angular *value
}

func (p *program) gatherMotion(table string, body *value, fields []string) motion {
	m := p.gather(table, body, fields...)
	return motion{vec{m[0], m[1]}, m[2]}
}

func (p *program) velocity(body *value) motion {
	return p.gatherMotion("Velocities", body, motionFields)
}
func (p *program) shift(body *value) motion {
	return p.gatherMotion("DeltaPositions", body, shiftFields)
}

// setVelocity writes a velocity back, saturated.
func (p *program) setVelocity(body *value, m motion) {
	v := m.linear.clamp(limit.Speed)
	p.scatter("Velocities", body, motionFields, v.x, v.y, m.angular.clamp(limit.Speed))
}

func (p *program) setShift(body *value, shift motion, turn vec) {
	by := p.storeVec("DeltaPosition", shift.linear)
	p.scatter("DeltaPositions", body, shiftFields, by.x, by.y, p.store("DeltaAngle", shift.angular))
	p.scatter("DeltaRotations", body, turnFields, p.store("DeltaCos", turn.x), p.store("DeltaSin", turn.y))
}

// frame is a body at the start of the step.
type frame struct {
	rotation            vec
	invMass, invInertia *value
}

func (p *program) frame(body *value) frame {
	f := p.gather("SolverBodies", body, "Rotation.Cos", "Rotation.Sin", "InvMass", "InvInertia")
	return frame{vec{f[0], f[1]}, f[2], f[3]}
}

// prepareBodies works out what each substep does to a body's velocity:
//
//	v' = v / (1 + h·damping) + h·(scale·gravity + force / mass)
func prepareBodies(p *program) {
	body, h, zero, one := p.load("Body"), p.param("H"), p.constant(0), p.constant(1)
	f := p.frame(body)
	dynamic := zero.below(f.invMass)

	own := p.gather("Bodies", body, "Velocity.X", "Velocity.Y", "Spin")
	damping := p.gather("Bodies", body, "LinearDamping", "AngularDamping", "GravityScale")
	p.scatter("Velocities", body, motionFields, own[0], own[1], own[2])
	gravity := vec{p.param("Gravity.X"), p.param("Gravity.Y")}.times(dynamic.choose(damping[2], zero))

	load := p.gatherMotion("Bodies", body, []string{"Force.X", "Force.Y", "Torque"})
	p.storeVec("LinearGain", gravity.plus(load.linear.times(f.invMass)).times(h))
	p.store("AngularGain", load.angular.times(f.invInertia).times(h))

	for i, field := range []string{"LinearDecay", "AngularDecay"} {
		p.store(field, dynamic.choose(one.over(one.plus(h.times(damping[i]))), one))
	}
	p.setShift(body, motion{vec{zero, zero}, zero}, vec{one, zero})
}

// accelerate applies one substep of gravity, forces and damping.
func accelerate(p *program) {
	body := p.load("Body")
	v := p.velocity(body)
	p.setVelocity(body, motion{
		v.linear.times(p.load("LinearDecay")).plus(p.loadVec("LinearGain")),
		v.angular.times(p.load("AngularDecay")).plus(p.load("AngularGain")),
	})
}

// lock stops a body along its locked axes, which joints know nothing of. As that follows
// the warm start too, the joints on such a body settle as they would against a fixed one.
func lock(p *program) {
	body := p.load("Body")
	v, free := p.velocity(body), p.gatherVec("AxisMasks", body, "Linear")
	p.scatter("Velocities", body, motionFields, v.linear.x.times(free.x), v.linear.y.times(free.y), v.angular)
}

// advance caps a body's velocity, and moves it by one substep.
//
// The turn by an angle a is (1 − t², 2t) / (1 + t²) with t = tan(a/2), which has
// unit length however roughly t is known. Three terms of its series are enough.
func advance(p *program) {
	body, h, one := p.load("Body"), p.param("H"), p.constant(1)
	v := p.velocity(body)
	speedCap, spinCap := p.constant(tuning.MaxSpeed), p.param("MaxSpin")
	v.linear = v.linear.times(speedCap.over(v.linear.length().atLeast(speedCap)))
	v.angular = v.angular.atMost(spinCap).atLeast(p.constant(0).minus(spinCap))
	p.scatter("Velocities", body, motionFields, v.linear.x, v.linear.y, v.angular)

	a := v.angular.times(h)
	aa := a.times(a)
	t := aa.times(p.constant(1.0 / 240)).plus(p.constant(1.0 / 24)).times(aa).plus(p.constant(0.5)).times(a)
	tt := t.times(t)
	turn := vec{one.minus(tt), t.plus(t)}.times(one.over(one.plus(tt)))
	p.setShift(body,
		motion{p.loadVec("DeltaPosition").plus(v.linear.times(h)), p.load("DeltaAngle").plus(a)},
		turn.rotate(vec{p.load("DeltaCos"), p.load("DeltaSin")}))
}

// prepareSide stores body A or B of a constraint, with its inverse masses scaled by
// yield, if there is one. A body that has none, or is in a spare lane, is never written.
func (p *program) prepareSide(name string, lead, body, yield *value) frame {
	f := p.frame(body)
	if yield != nil {
		f.invMass, f.invInertia = f.invMass.times(yield), f.invInertia.times(yield)
	}
	p.store(name, body.readOnlyIf(f.invMass.below(p.constant(0.5/limit.Mass)).or(lead.isReadOnly())))
	p.store("InvMass"+name, f.invMass)
	p.store("InvInertia"+name, f.invInertia)
	return f
}

// pair is the velocities of a constraint's two bodies.
type pair struct {
	p    *program
	a, b motion
}

func (p *program) pair() *pair { return &pair{p, p.velocity(p.load("A")), p.velocity(p.load("B"))} }

// twist applies an angular impulse of −onA to body A, and of onB to body B.
func (b *pair) twist(onA, onB *value) {
	b.a.angular = b.a.angular.minus(b.p.load("InvInertiaA").times(onA))
	b.b.angular = b.b.angular.plus(b.p.load("InvInertiaB").times(onB))
}

// finish applies a linear impulse to B, its opposite to A, and writes both back. The
// inverse masses along y are the fields with a suffix.
func (b *pair) finish(impulse vec, suffix string) {
	change := func(side string) vec {
		return vec{impulse.x.times(b.p.load("InvMass" + side)), impulse.y.times(b.p.load("InvMass" + side + suffix))}
	}
	b.p.setVelocity(b.p.load("A"), motion{b.a.linear.minus(change("A")), b.a.angular})
	b.p.setVelocity(b.p.load("B"), motion{b.b.linear.plus(change("B")), b.b.angular})
}
