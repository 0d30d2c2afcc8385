package main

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

func applyRestitution(p *program) {
	normal := p.pair().along(p.loadVec("Normal"))
	zero := p.constant(0)
	var bounces, speed, alone, relief [2]*value
	for i := range 2 {
		rebound := p.load(approachSpeed(i)).times(p.load("Restitution"))
		bounces[i] = zero.below(rebound).and(hadImpact(p, i))
		speed[i] = normal.speed(normalRow(i))
		bias := bounces[i].choose(zero.minus(rebound), speculativeSpeed(p, i))
		alone[i] = normal.rigidImpulse(normalRow(i), bias)
		relief[i] = rigidRelief(p, i)
	}
	first, second := solveNormalBlock(p, alone, relief)
	impulse := [2]*value{
		first.minus(p.load(normalRow(0) + ".Impulse")),
		second.minus(p.load(normalRow(1) + ".Impulse")),
	}

	share := bounces[0].or(bounces[1]).choose(shareWithinEnergy(p, impulse, speed), zero)
	for i := range 2 {
		normal.applyImpulse(normalRow(i), impulse[i].times(share))
	}
	normal.finish(p.loadVec("Normal").times(normal.linearImpulse), perAxis)
}

// shareWithinEnergy returns the largest s up to 1 for which s·P adds no more energy than was taken.
// With a = P·K·P and b = P·u, that is the positive root of ½·a·s² + b·s = taken.
//
// It works in float64, because these products leave the range of float32.
func shareWithinEnergy(p *program, impulse, speed [2]*value) *value {
	var linear, quadratic, twiceTaken [2]*value
	for i := range 2 {
		own, other := impulse[i].widen(), impulse[1-i].widen()
		linear[i] = own.times(speed[i].widen())
		speedGain := normalInvMass(p, i, i).widen().times(own).plus(p.load("CrossInvMass").widen().times(other))
		quadratic[i] = own.times(speedGain)
		// Another contact's rebound may have added to the closing speed, and that was not taken here.
		closing := p.constant(0).minus(speed[i]).atMost(speculativeSpeed(p, i))
		total := p.load(point(i) + ".TotalImpulse").widen()
		twiceTaken[i] = total.times(p.load(approachSpeed(i)).plus(closing).widen())
	}
	sum := func(terms [2]*value) *value { return terms[0].plus(terms[1]) }
	b := sum(linear)
	a := sum(quadratic).atLeast(p.constant64(1e-200))
	discriminant := b.times(b).plus(a.times(sum(twiceTaken).atLeast(p.constant64(0))))
	return discriminant.sqrt().minus(b).over(a).atMost(p.constant64(1)).narrow()
}
