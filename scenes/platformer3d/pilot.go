package platformer3d

import (
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
)

// route is the pilot's way through the level. Each leg begins at a z, and has an x to keep to and buttons to hold.
var route = [...]struct {
	from, lane float64
	held       kit.Buttons
}{
	{from: 100, lane: 0},
	{from: -11, lane: -2},
	{from: -24.5, lane: 0},
	{from: -40.5, lane: 3.2},
	{from: -43.2, lane: 3.2, held: kit.Fire},
	{from: -48.5, lane: 3.5},
	{from: -73.5, lane: 0},
}

// pilot plays the level to the end with a player's buttons, at any rate. The seed says how long it waits at the start.
func pilot(w *physics3d.World, seed uint64) kit.Input {
	const leeway = 0.25 // m to each side of a lane
	g, _ := kit.GameIn[game](w)
	if g.Clock < float64(calc.Random(seed, 0)/2) || g.Finish > 0 {
		return kit.Input{}
	}
	feet := g.hero(w).Position()
	leg := route[0]
	for _, next := range route {
		if feet.Z < next.from {
			leg = next
		}
	}
	in := kit.Input{Held: leg.held}
	switch {
	case feet.X < leg.lane-leeway:
		in.Held |= kit.Right
	case feet.X > leg.lane+leeway:
		in.Held |= kit.Left
	}
	if feet.Z > -77.5 && !g.waitsFor(w, g.Lifts[ferry]) && !g.waitsFor(w, g.Lifts[elevator]) {
		in.Held |= kit.Away
	}
	return in
}

// waitsFor reports whether the hero has to stand still: at the edge until a lift has come, or on that until it has arrived.
func (g *game) waitsFor(w *physics3d.World, l lift) bool {
	hero := g.hero(w)
	z := hero.Position().Z
	share := l.share(g.Clock)
	if ground, _ := hero.Ground(); w.Shape(ground).Body() == l.Body {
		return z < w.Body(l.Body).Position().Z+0.3 && share < 0.96
	}
	isComing := l.share(g.Clock+0.3) < 0.02
	return z < l.From.Z+2.7 && z > l.From.Z+1.8 && !isComing
}
