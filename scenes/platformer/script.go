package platformer

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
)

// platformerScript is blind: it runs to the right, with jumps of random length and a
// rare step back.
func platformerScript(seed, step uint64) kit.Input {
	const beat = 50 // steps
	n, phase := step/beat, step%beat
	in := kit.Input{Held: kit.Right}
	if n > 4 && calc.Random(seed, 2*n) < 0.15 {
		in.Held = kit.Left
	}
	if n > 0 && phase < 10+uint64(20*calc.Random(seed, 2*n+1)) {
		in.Held |= kit.Jump
		if phase == 0 {
			in.Pressed = kit.Jump
		}
	}
	return in
}

// takeOffs are the stretches of the level, in x, from which the pilot jumps.
var takeOffs = [...][2]float64{
	{17.4, 18}, {26, 27.7}, {37.4, 40}, {67.4, 68.5}, {70.5, 76.8}, {81, 86},
}

// platformerPilot plays the level to the end with a player's buttons, at any rate. The
// seed says how long it waits at the start.
func platformerPilot(w *physics.World, seed uint64) kit.Input {
	g, _ := kit.GameIn[game](w)
	hero, lift := w.Character(g.Hero.Character), g.Lifts[0]
	x, liftX := hero.Position().X, w.Body(lift.Body).Position().X
	from, to := lift.From.X, lift.From.Add(lift.Travel).X
	ground, _ := hero.Ground()
	switch riding := w.Shape(ground).Body() == lift.Body; {
	case g.Clock < float64(calc.Random(seed, 0)/2), g.Finish > 0:
		return kit.Input{}
	case riding && x > liftX-0.5 && liftX < to-0.2:
		return kit.Input{}
	case !riding && x > from-2.8 && x < from-1.9 && liftX > from+0.2:
		return kit.Input{}
	}
	in := kit.Input{Held: kit.Right}
	if g.Hero.Rising {
		in.Held |= kit.Jump
	}
	for _, stretch := range takeOffs {
		if x >= stretch[0] && x <= stretch[1] && (hero.Grounded() || g.Hero.Airborne == 0) {
			in.Held, in.Pressed = kit.Right|kit.Jump, kit.Jump
		}
	}
	return in
}
