package platformer

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
)

// blindScript does not look at the world. It runs to the right, with jumps of random length and a
// rare step back.
func blindScript(seed, step uint64) kit.Input {
	const beat = 50 // steps
	n := step / beat
	phase := step % beat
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

// pilot plays the level to the end with a player's buttons, at any rate. The
// seed says how long it waits at the start.
func pilot(w *physics.World, seed uint64) kit.Input {
	g, _ := kit.GameIn[game](w)
	hero := w.Character(g.Hero.Character)
	lift := g.Lifts[0]
	x := hero.Position().X
	liftX := w.Body(lift.Body).Position().X
	from, to := lift.From.X, lift.From.Add(lift.Travel).X
	ground, _ := hero.Ground()
	riding := w.Shape(ground).Body() == lift.Body
	waitsToStart := g.Clock < float64(calc.Random(seed, 0)/2)
	waitsForLift := !riding && x > from-2.8 && x < from-1.9 && liftX > from+0.2
	waitsOnLift := riding && x > liftX-0.5 && liftX < to-0.2
	if waitsToStart || waitsForLift || waitsOnLift || g.Finish > 0 {
		return kit.Input{}
	}
	in := kit.Input{Held: kit.Right}
	if g.Hero.Rising {
		in.Held |= kit.Jump
	}
	for _, stretch := range takeOffs {
		if x >= stretch[0] && x <= stretch[1] && (hero.Grounded() || g.Hero.Airborne == 0) {
			in.Held = kit.Right | kit.Jump
			in.Pressed = kit.Jump
		}
	}
	return in
}
