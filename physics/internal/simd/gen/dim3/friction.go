package dim3

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// Friction acts at the center of a manifold, and only in the relax pass, where no speed is left from pushing
// overlaps apart. With μ its coefficient, λ the points' normal impulses and d their distances from the center:
//
//	|sliding impulse| ≤ μ·Σ λ
//	|twist impulse|   ≤ μ·Σ λ·d
//
// The bound on sliding is round, so friction is the same in every direction.

// minDeterminant keeps two rows of sliding that all but coincide from being solved with huge impulses.
const minDeterminant = 1e-5

func loadFrictionImpulses(p *lang.Program) (impulses rowValues) {
	for row := range impulses {
		impulses[row] = p.Load(indexed("FrictionImpulses", row))
	}
	return impulses
}

// prepareFriction stores the masses of the friction rows, how the others act on them, and their impulses.
func prepareFriction(p *lang.Program, contact value, k rowMatrix, leastInvMass value) {
	zero := p.Constant(0)
	for row := range 3 {
		for faceRow := range 3 {
			p.Store(indexed(indexed("Coupling", row), faceRow), k[firstFrictionRow+row][faceRow])
		}
	}
	for row := range 2 {
		p.Store(indexed("TwistCoupling", row), k[firstFrictionRow+row][twistRow])
		p.Store(indexed("Conveyor", row), zero)
	}
	twistMass := p.Store("TwistMass", inverseOrZero(k[twistRow][twistRow]))

	// The matrix of sliding is divided by its trace, so that its determinant cannot overflow.
	xx := k[firstFrictionRow][firstFrictionRow].AtLeast(leastInvMass)
	yy := k[firstFrictionRow+1][firstFrictionRow+1].AtLeast(leastInvMass)
	invTrace := p.Constant(1).Over(xx.Plus(yy))
	xx, yy = xx.Times(invTrace), yy.Times(invTrace)
	xy := k[firstFrictionRow][firstFrictionRow+1].Times(invTrace).Clamp(0.5)
	determinant := xx.Times(yy).Minus(xy.Times(xy)).AtLeast(p.Constant(minDeterminant))
	scale := invTrace.Over(determinant)
	p.Store("SlideMass.XX", yy.Times(scale))
	p.Store("SlideMass.XY", xy.Times(scale).Negate())
	p.Store("SlideMass.YY", xx.Times(scale))
	largestEigenvalue := p.Constant(0.25).Minus(determinant).AtLeast(zero).Sqrt().Plus(p.Constant(0.5))
	leastMass := p.Store("LeastSlideMass", invTrace.Over(largestEigenvalue))

	stored := p.Gather("Contacts", contact, frictionFields...)
	sliding := vec{X: stored[0], Y: stored[1], Z: stored[2]}
	warmStart := func(row int, impulse, mass value) {
		p.Store(indexed("FrictionImpulses", row), within(impulse.Times(p.Param("WarmStartScale")), warmStartBound(mass)))
	}
	warmStart(0, sliding.Dot(tangent(p, 0)), leastMass)
	warmStart(1, sliding.Dot(tangent(p, 1)), leastMass)
	warmStart(2, stored[3], twistMass)
}

// inverseOrZero returns the effective mass of an angular row. That is 0 if the row can turn neither body.
func inverseOrZero(k value) value {
	p := k.Program()
	// Every lane divides, so k is kept from 0 even where the result is not used.
	mass := p.Constant(1).Over(k.AtLeast(p.Constant(1 / limit.Inertia)))
	return p.Constant(0).Below(k).Choose(mass, p.Constant(0))
}

// prepareConveyors stores the speeds at which friction would have B slide over A.
func prepareConveyors(p *lang.Program) {
	contact := p.Load("Contact")
	surface := func(side string) vec {
		return startRotation(p, p.Load(side)).Rotate(p.GatherVec3("ContactInfos", contact, "Conveyor"+side))
	}
	velocity := surface("A").Minus(surface("B"))
	for row := range 2 {
		p.Store(indexed("Conveyor", row), velocity.Dot(tangent(p, row)))
	}
}

func frictionSpeeds(p *lang.Program, m motion) (speeds rowValues) {
	for row := range 2 {
		speeds[row] = m.linear.Dot(tangent(p, row)).Minus(p.Load(indexed("Conveyor", row)))
	}
	speeds[2] = m.angular.Dot(p.LoadVec3("Normal"))
	return speeds
}

// solveFriction solves twist and then sliding, and returns the changes of their impulses. Speeds is what
// the rows had before some impulses in the face.
func solveFriction(p *lang.Program, speeds, face rowValues) (changes rowValues) {
	for row := range speeds {
		for faceRow, impulse := range face {
			speeds[row] = speeds[row].Plus(impulse.Times(p.Load(indexed(indexed("Coupling", row), faceRow))))
		}
	}
	bound := func(load value) value { return load.Times(p.Load("Friction")).AtMost(p.Constant(limit.Impulse)) }
	replace := func(row int, impulse value) {
		changes[row] = impulse.Minus(p.Load(indexed("FrictionImpulses", row)))
		p.Store(indexed("FrictionImpulses", row), impulse)
	}
	old := loadFrictionImpulses(p)
	normal := loadImpulses(p)

	var moments pointValues
	for i := range state.MaxPoints {
		moments[i] = normal[i].Times(p.Load(indexed("TwistLevers", i)))
	}
	twistSpeed := speeds[2].Clamp(maxWarmStartSpeed)
	replace(2, within(old[2].Minus(twistSpeed.Times(p.Load("TwistMass"))), bound(sum(moments[:]...))))

	slip := lang.Vec{
		X: speeds[0].Plus(changes[2].Times(p.Load("TwistCoupling[0]"))),
		Y: speeds[1].Plus(changes[2].Times(p.Load("TwistCoupling[1]"))),
	}.Clamp(maxWarmStartSpeed)
	impulse := solveSliding(p, lang.Vec{X: old[0], Y: old[1]}, slip, bound(sum(normal[:]...)))
	replace(0, impulse.X)
	replace(1, impulse.Y)
	return changes
}

// solveSliding returns the impulse that stops a slip, if that is within a bound. Otherwise the surfaces slide.
// The impulse then steps by one mass for all directions, so that it settles exactly against the slip.
func solveSliding(p *lang.Program, old, slip lang.Vec, bound value) lang.Vec {
	const longest = 1e18 // past the range of impulses, and still safe to square
	xy := p.Load("SlideMass.XY")
	stopping := lang.Vec{X: lang.Vec{X: p.Load("SlideMass.XX"), Y: xy}.Dot(slip), Y: lang.Vec{X: xy, Y: p.Load("SlideMass.YY")}.Dot(slip)}
	sticking := old.Minus(stopping).Clamp(longest)
	sticks := sticking.Dot(sticking).Below(bound.Times(bound))

	sliding := old.Minus(slip.Times(p.Load("LeastSlideMass"))).Clamp(longest)
	sliding = sliding.Times(shareWithin(sliding.Length(), bound))
	return lang.Vec{X: sticks.Choose(sticking.X, sliding.X), Y: sticks.Choose(sticking.Y, sliding.Y)}
}
