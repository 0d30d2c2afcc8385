package main

import "github.com/retrace/retrace/physics/internal/core/limit"

// Rolling resistance is one more row of a contact, which most worlds never run:
//
//	speed = wB − wA
//	mass  = 1 / (1/IA + 1/IB)
//
// Its impulse is at most the normal impulse times a lever.

func prepareRolling(p *program) {
	contact, zero := p.load("Contact"), p.constant(0)
	p.store("RollingLever", p.gather("ContactInfos", contact, "InvMassScaleA", "InvMassScaleB", "Conveyor", "RollingLever")[3])
	k := p.load("InvInertiaA").plus(p.load("InvInertiaB"))
	p.store("RollingMass", zero.below(k).choose(p.constant(1).over(k.atLeast(p.constant(0.5/limit.Inertia))), zero))
	stored := p.gather("Contacts", contact, rollingFields...)[3]
	p.store("RollingImpulse", stored.times(p.param("WarmStartScale")).clamp(limit.Impulse))
}

// rollingFields ends with the rolling impulse, as rows move four fields at a time.
var rollingFields = append(impulseFields[1:4:4], "Rolling")

func twistOnly(p *program, bodies *pair, impulse *value) {
	bodies.twist(impulse, impulse)
	p.setVelocity(p.load("A"), bodies.a)
	p.setVelocity(p.load("B"), bodies.b)
}

func warmRolling(p *program) { twistOnly(p, p.pair(), p.load("RollingImpulse")) }

func solveRolling(p *program) {
	bodies, old := p.pair(), p.load("RollingImpulse")
	pressed := p.load(point(0) + ".Normal.Impulse").plus(p.load(point(1) + ".Normal.Impulse"))
	most := pressed.times(p.load("RollingLever")).atMost(p.constant(limit.Impulse))
	impulse := old.minus(p.load("RollingMass").times(bodies.b.angular.minus(bodies.a.angular))).atLeast(p.constant(0).minus(most)).atMost(most)
	twistOnly(p, bodies, p.store("RollingImpulse", impulse).minus(old))
}

func storeRolling(p *program) {
	impulse := func(row int) *value { return p.load(rowNames[row] + ".Impulse") }
	p.scatter("Contacts", p.load("Contact"), rollingFields, impulse(1), impulse(2), impulse(3), p.load("RollingImpulse"))
}
