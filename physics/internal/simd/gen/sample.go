package main

// compareSamples is for the tests alone. In the real kernels, later operations hide which of two
// zeros a comparison chose, so this one stores each result as it is.
func compareSamples(p *program) {
	a, b := p.load("A"), p.load("B")
	p.store("Lesser", a.atMost(b))
	p.store("Greater", a.atLeast(b))
	p.store("WideLesser", a.widen().atMost(b.widen()).narrow())
	p.store("WideGreater", a.widen().atLeast(b.widen()).narrow())
	p.store("Chosen", a.below(b).choose(a, b))
}
