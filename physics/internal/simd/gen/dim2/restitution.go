package dim2

import "github.com/retrace/retrace/physics/internal/simd/gen/lang"

// The substeps stop an impact dead. One more pass then gives each point that had one its rebound,
// by Newton's law of restitution. With u the points' normal speeds and K their inverse effective
// mass matrix, it finds the impulses P for
//
//	u + K·P = restitution · approach speed
//
// Contacts are solved one after another, which can overshoot. So each gives back at most the energy
// that it took:
//
//	added = P·u + ½·P·K·P  ≤  taken = ½·total impulse·(approach speed + final closing speed)
//
// P is not kept for the next step's warm start, which would apply it a second time.

func applyRestitution(p *lang.Program) {
	normal := gatherPair(p).along(p.LoadVec("Normal"))
	zero := p.Constant(0)
	var bounces, speed, alone, relief [2]*lang.Value
	for i := range 2 {
		rebound := p.Load(approachSpeed(i)).Times(p.Load("Restitution"))
		bounces[i] = zero.Below(rebound).And(hadImpact(p, i))
		speed[i] = normal.speed(normalRow(i))
		bias := bounces[i].Choose(zero.Minus(rebound), speculativeSpeed(p, i))
		alone[i] = normal.rigidImpulse(normalRow(i), bias)
		relief[i] = rigidRelief(p, i)
	}
	first, second := solveNormalBlock(p, alone, relief)
	impulse := [2]*lang.Value{
		first.Minus(p.Load(normalRow(0) + ".Impulse")),
		second.Minus(p.Load(normalRow(1) + ".Impulse")),
	}

	share := bounces[0].Or(bounces[1]).Choose(shareWithinEnergy(p, impulse, speed), zero)
	for i := range 2 {
		normal.applyImpulse(normalRow(i), impulse[i].Times(share))
	}
	normal.finish(p.LoadVec("Normal").Times(normal.linearImpulse))
}

// shareWithinEnergy returns the largest s up to 1 for which s·P adds no more energy than was taken.
// With a = P·K·P and b = P·u, that is the positive root of ½·a·s² + b·s = taken.
//
// It works in float64, because these products leave the range of float32.
func shareWithinEnergy(p *lang.Program, impulse, speed [2]*lang.Value) *lang.Value {
	var linear, quadratic, twiceTaken [2]*lang.Value
	for i := range 2 {
		own, other := impulse[i].Widen(), impulse[1-i].Widen()
		linear[i] = own.Times(speed[i].Widen())
		speedGain := normalInvMass(p, i, i).Widen().Times(own).Plus(p.Load("CrossInvMass").Widen().Times(other))
		quadratic[i] = own.Times(speedGain)
		// Another contact's rebound may have added to the closing speed, and that was not taken here.
		closing := p.Constant(0).Minus(speed[i]).AtMost(speculativeSpeed(p, i))
		total := p.Load(point(i) + ".TotalImpulse").Widen()
		twiceTaken[i] = total.Times(p.Load(approachSpeed(i)).Plus(closing).Widen())
	}
	sum := func(terms [2]*lang.Value) *lang.Value { return terms[0].Plus(terms[1]) }
	b := sum(linear)
	a := sum(quadratic).AtLeast(p.Constant64(1e-200))
	discriminant := b.Times(b).Plus(a.Times(sum(twiceTaken).AtLeast(p.Constant64(0))))
	return discriminant.Sqrt().Minus(b).Over(a).AtMost(p.Constant64(1)).Narrow()
}
