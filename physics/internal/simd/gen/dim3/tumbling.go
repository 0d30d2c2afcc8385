package dim3

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// A body whose principal moments differ does not spin steadily: it tumbles. In its principal axes,
// Euler's equations give
//
//	ẇ₁ = c₁·w₂·w₃,  c₁ = (I₂ − I₃) / I₁,  and likewise around
//
// They are integrated by the implicit midpoint rule, and the body turns by the spin at the midpoint. That keeps
// both its energy and its angular momentum (Austin, Krishnaprasad and Wang, "Almost Poisson Integration of Rigid
// Body Systems", 1993), where implicit Euler would lose them. The midpoint is found by iteration, which converges
// because no factor exceeds 1 and a substep's angle is bounded. What error that leaves in the energy is scaled away.

// midpointIterations leaves an error of about the substep's half angle to the fifth power.
const midpointIterations = 4

func prepareTumbling(p *lang.Program) {
	body := p.Load("Body")
	p.StoreQuat("StartAxes", principalAxes(p, body))
	p.StoreVec3("Gyroscopic", p.GatherVec3("Inertias", body, "Gyroscopic"))
	p.StoreVec3("Shares", p.GatherVec3("Inertias", body, "Shares"))
}

// integrateTumbling takes the place of integratePositions, and gives its bits to a body that spins steadily.
func integrateTumbling(p *lang.Program) {
	body := p.Load("Body")
	v, halfStep := cappedVelocity(p, body)
	p.ScatterVec3("Velocities", body, "Linear", v.linear)

	factors := p.LoadVec3("Gyroscopic")
	tumbles := p.Constant(0).Below(factors.Dot(factors))
	axes := p.LoadQuat("DeltaRotation").Times(p.LoadQuat("StartAxes"))
	start := axes.Conjugate().Rotate(v.angular)
	rates := factors.Times(halfStep)
	middle := start
	for range midpointIterations {
		products := vec{X: middle.Y.Times(middle.Z), Y: middle.Z.Times(middle.X), Z: middle.X.Times(middle.Y)}
		middle = start.Plus(scaled(products, rates))
	}
	end := middle.Plus(middle).Minus(start)
	energy := func(w vec) value { return scaled(w, p.LoadVec3("Shares")).Dot(w).AtLeast(p.Constant(1e-20)) }
	end = end.Times(energy(start).Over(energy(end)).Sqrt().AtMost(p.Constant(2)))

	turned := move(p, body, motion{v.linear, chooseVec(tumbles, axes.Rotate(middle), v.angular)}, halfStep)
	spin := turned.Times(p.LoadQuat("StartAxes")).Rotate(end)
	p.ScatterVec3("Velocities", body, "Angular", chooseVec(tumbles, spin.Clamp(limit.Speed), v.angular))
}
