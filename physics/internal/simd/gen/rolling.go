package main

import "github.com/retrace/retrace/physics/internal/core/limit"

// Rolling resistance is one more row of a contact, which most worlds never run:
//
//	speed          = wB − wA
//	effective mass = 1 / (1/IA + 1/IB)
//	|impulse|      ≤ lever · the sum of the normal impulses

// rollingFields ends with the rolling impulse. The three fields before it come along, because a
// gather or a scatter moves four at a time.
var rollingFields = append(impulseFields[1:4:4], "Rolling")

func prepareRolling(p *program) {
	contact := p.load("Contact")
	zero := p.constant(0)
	lever := p.gather("ContactInfos", contact, "InvMassScaleA", "InvMassScaleB", "Conveyor", "RollingLever")[3]
	p.store("RollingLever", lever)

	k := p.load("InvInertiaA").plus(p.load("InvInertiaB"))
	canTurn := zero.below(k)
	// Every lane divides, so k is kept from 0 even where the result is not used.
	mass := p.constant(1).over(k.atLeast(p.constant(0.5 / limit.Inertia)))
	p.store("RollingMass", canTurn.choose(mass, zero))

	stored := p.gather("Contacts", contact, rollingFields...)[3]
	p.store("RollingImpulse", stored.times(p.param("WarmStartScale")).clamp(limit.Impulse))
}

// applyRolling applies an angular impulse, and writes both velocities back.
func applyRolling(p *program, bodies *pair, impulse *value) {
	bodies.applyAngular(impulse, impulse)
	p.setVelocity(p.load("A"), bodies.a)
	p.setVelocity(p.load("B"), bodies.b)
}

func warmStartRolling(p *program) { applyRolling(p, p.pair(), p.load("RollingImpulse")) }

func solveRolling(p *program) {
	bodies := p.pair()
	old := p.load("RollingImpulse")
	normalImpulse := p.load(normalRow(0) + ".Impulse").plus(p.load(normalRow(1) + ".Impulse"))
	bound := normalImpulse.times(p.load("RollingLever")).atMost(p.constant(limit.Impulse))
	impulse := old.minus(p.load("RollingMass").times(bodies.b.angular.minus(bodies.a.angular)))
	impulse = impulse.atLeast(p.constant(0).minus(bound)).atMost(bound)
	p.store("RollingImpulse", impulse)
	applyRolling(p, bodies, impulse.minus(old))
}

func storeRolling(p *program) {
	impulse := func(row int) *value { return p.load(contactRows[row] + ".Impulse") }
	p.scatter("Contacts", p.load("Contact"), rollingFields, impulse(1), impulse(2), impulse(3), p.load("RollingImpulse"))
}
