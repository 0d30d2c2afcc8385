package main

// The substeps stop an impact dead. One more pass then gives each point that struck its rebound,
// by Newton's law. With u the points' speeds and K their couplings, it finds the impulses P for
//
//	u + K·P = restitution · approach
//
// Contacts are solved one after another, which can overshoot.
// So each gives back at most the energy that it took:
//
//	added = P·u + ½·P·K·P  ≤  taken = ½·total impulse·(approach + final closing speed)
//
// A bounce is not kept for the next step's warm start, which would apply it a second time.

func bounceContacts(p *program) {
	normal, zero := p.pair().along(p.loadVec("Normal")), p.constant(0)
	var struck, speed, alone, spared [2]*value
	for i := range 2 {
		rebound := p.load(approach(i)).times(p.load("Restitution"))
		struck[i] = zero.below(rebound).and(hasStruck(p, i))
		speed[i] = normal.speed(normalRow(i))
		alone[i] = normal.stopping(normalRow(i), struck[i].choose(zero.minus(rebound), mayClose(p, i)))
		spared[i] = sparing(p, i)
	}
	first, second := solveTogether(p, alone, spared)
	bounce := [2]*value{first.minus(p.load(normalRow(0) + ".Impulse")), second.minus(p.load(normalRow(1) + ".Impulse"))}

	share := struck[0].or(struck[1]).choose(affordableShare(p, bounce, speed), zero)
	for i := range 2 {
		normal.apply(normalRow(i), bounce[i].times(share))
	}
	normal.finish(p.loadVec("Normal").times(normal.total), "Y")
}

// affordableShare returns the largest s up to 1 for which s·P adds no more energy than was taken.
// It works in float64, since these products leave the range of float32.
func affordableShare(p *program, bounce, speed [2]*value) *value {
	var linear, quadratic, takenTwice [2]*value
	for i := range 2 {
		own, other := bounce[i].widen(), bounce[1-i].widen()
		linear[i] = own.times(speed[i].widen())
		quadratic[i] = own.times(coupling(p, i, i).widen().times(own).plus(p.load("CrossInvMass").widen().times(other)))
		// Another contact's bounce may have added to the closing speed, and that was not taken here.
		closing := p.constant(0).minus(speed[i]).atMost(mayClose(p, i))
		takenTwice[i] = p.load(point(i) + ".TotalImpulse").widen().times(p.load(approach(i)).plus(closing).widen())
	}
	sum := func(terms [2]*value) *value { return terms[0].plus(terms[1]) }
	b, a := sum(linear), sum(quadratic).atLeast(p.constant64(1e-200))
	root := b.times(b).plus(a.times(sum(takenTwice).atLeast(p.constant64(0)))).sqrt()
	return root.minus(b).over(a).atMost(p.constant64(1)).narrow()
}
