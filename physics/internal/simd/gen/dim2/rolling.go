package dim2

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// Rolling resistance is one more row of a contact, which most worlds never run:
//
//	speed          = wB − wA
//	effective mass = 1 / (1/IA + 1/IB)
//	|impulse|      ≤ lever · the sum of the normal impulses

// rollingFields ends with the rolling impulse. The three fields before it come along, because a
// gather or a scatter moves four at a time.
var rollingFields = append(impulseFields[1:4:4], "Rolling")

func prepareRolling(p *lang.Program) {
	contact := p.Load("Contact")
	zero := p.Constant(0)
	lever := p.Gather("ContactInfos", contact, "InvMassScaleA", "InvMassScaleB", "Conveyor", "RollingLever")[3]
	p.Store("RollingLever", lever)

	k := p.Load("InvInertiaA").Plus(p.Load("InvInertiaB"))
	canTurn := zero.Below(k)
	// Every lane divides, so k is kept from 0 even where the result is not used.
	mass := p.Constant(1).Over(k.AtLeast(p.Constant(0.5 / limit.Inertia)))
	p.Store("RollingMass", canTurn.Choose(mass, zero))

	stored := p.Gather("Contacts", contact, rollingFields...)[3]
	p.Store("RollingImpulse", stored.Times(p.Param("WarmStartScale")).Clamp(limit.Impulse))
}

// applyRolling applies an angular impulse, and writes both velocities back.
func applyRolling(p *lang.Program, bodies *pair, impulse *lang.Value) {
	bodies.applyAngular(impulse, impulse)
	setVelocity(p, p.Load("A"), bodies.a)
	setVelocity(p, p.Load("B"), bodies.b)
}

func warmStartRolling(p *lang.Program) { applyRolling(p, gatherPair(p), p.Load("RollingImpulse")) }

func solveRolling(p *lang.Program) {
	bodies := gatherPair(p)
	old := p.Load("RollingImpulse")
	normalImpulse := p.Load(normalRow(0) + ".Impulse").Plus(p.Load(normalRow(1) + ".Impulse"))
	bound := normalImpulse.Times(p.Load("RollingLever")).AtMost(p.Constant(limit.Impulse))
	impulse := old.Minus(p.Load("RollingMass").Times(bodies.b.angular.Minus(bodies.a.angular)))
	impulse = impulse.AtLeast(p.Constant(0).Minus(bound)).AtMost(bound)
	p.Store("RollingImpulse", impulse)
	applyRolling(p, bodies, impulse.Minus(old))
}

func storeRolling(p *lang.Program) {
	impulse := func(row int) *lang.Value { return p.Load(contactRows[row] + ".Impulse") }
	p.Scatter("Contacts", p.Load("Contact"), rollingFields, impulse(1), impulse(2), impulse(3), p.Load("RollingImpulse"))
}
