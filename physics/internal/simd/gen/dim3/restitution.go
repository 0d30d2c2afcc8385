package dim3

import "github.com/retrace/retrace/physics/internal/simd/gen/lang"

// The substeps stop an impact dead. One more pass then gives each point that had one its rebound,
// by Newton's law of restitution. With u the points' normal speeds, it finds the impulses P that bring those to
//
//	u' = restitution · approach speed
//
// Contacts are solved one after another, which can overshoot. So each gives back at most the energy
// that it took:
//
//	added = P·u + ½·P·(u' − u)  ≤  taken = ½·total impulse·(approach speed + final closing speed)
//
// P is not kept for the next step's warm start, which would apply it a second time.

// restitutionRounds is how often the points are gone through, since a rebound gets no second pass.
const restitutionRounds = 3

func applyRestitution(p *lang.Program) {
	zero := p.Constant(0)
	bodies := gatherPair(p, "Velocities")
	before := faceSpeeds(p, bodies.relative())
	s := pointSolver{p: p, face: before, impulses: loadImpulses(p)}
	var anyBounces value
	for i := range s.biases {
		rebound := p.Load(indexed("ApproachSpeed", i)).Times(p.Load("Restitution"))
		bounces := zero.Below(rebound).And(hadImpact(p, i))
		s.biases[i] = bounces.Choose(rebound.Negate(), speculativeSpeed(p, i))
		if anyBounces != nil {
			bounces = bounces.Or(anyBounces)
		}
		anyBounces = bounces
	}
	for range restitutionRounds {
		s.solve(thereAndBack)
	}

	impulses := s.changes()
	share := anyBounces.Choose(shareWithinEnergy(p, impulses, before, s.face), zero)
	face := faceImpulses(p, impulses)
	for row := range face {
		face[row] = face[row].Times(share)
	}
	bodies.finishContact(face, nil)
}

// shareWithinEnergy returns the largest s up to 1 for which s·P adds no more energy than was taken.
// With a = P·(u' − u) and b = P·u, that is the positive root of ½·a·s² + b·s = taken.
//
// It works in float64, because these products leave the range of float32.
func shareWithinEnergy(p *lang.Program, impulses pointValues, before, after rowValues) value {
	var linear, quadratic, twiceTaken pointValues
	for i, impulse := range impulses {
		speed := atPoint(p, before, i)
		linear[i] = impulse.Widen().Times(speed.Widen())
		quadratic[i] = impulse.Widen().Times(atPoint(p, after, i).Minus(speed).Widen())
		// Another contact's rebound may have added to the closing speed, and that was not taken here.
		closing := speed.Negate().AtMost(speculativeSpeed(p, i))
		total := p.Load(indexed("TotalImpulse", i)).Widen()
		twiceTaken[i] = total.Times(p.Load(indexed("ApproachSpeed", i)).Plus(closing).Widen())
	}
	zero := p.Constant64(0)
	b := sum(linear[:]...)
	a := sum(quadratic[:]...).AtLeast(p.Constant64(1e-200))
	discriminant := b.Times(b).Plus(a.Times(sum(twiceTaken[:]...).AtLeast(zero)))
	return discriminant.Sqrt().Minus(b).Over(a).AtLeast(zero).AtMost(p.Constant64(1)).Narrow()
}
