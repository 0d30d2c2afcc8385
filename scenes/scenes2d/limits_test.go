package scenes2d

import (
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/scenetest"
)

func TestEachRoomOfTheLimitsShowsWhatItsLabelSays(t *testing.T) {
	p := scenetest.Start(t, &Limits)
	w := p.World
	in := func(room int) (bodies []physics.Body) {
		for id := range w.Bodies() {
			at := w.Body(id).Position().Sub(bay(room))
			if w.Body(id).Type() == physics.Dynamic && geom.Abs(at.X) < 4 && at.Y > 0 && at.Y < 5 {
				bodies = append(bodies, w.Body(id))
			}
		}
		return bodies
	}
	balls := in(0)
	sleds := in(1)
	bobs := in(2)
	stack := in(3)
	gears := in(4)
	struck := in(5)[0]
	stuck := sleds[1].Position()
	fastest := float32(0)
	for range 600 {
		scenetest.Check(t, p.Run(1, 1))
		scenetest.Check(t, w.Restore(scenetest.Snapshot(t, w)))
		fastest = max(fastest, struck.Velocity().Len())
		if gap := balls[0].Position().Sub(balls[1].Position()).Y; geom.Abs(gap) > 0.01 || !slices.Contains(in(5), struck) {
			t.Fatalf("step %d: the balls are %v m apart in height, and the struck one is at %v", w.StepCount(), gap,
				struck.Position().Sub(bay(5)))
		}
	}
	for what, c := range map[string]struct{ got, want, tolerance float32 }{
		"the height of the slippery sled":   {sleds[0].Position().Sub(bay(1)).Y, 0.3, 0.35},
		"the slip of the rough sled":        {sleds[1].Position().Sub(stuck).Len(), 0, 0.02},
		"the length of the stiff spring":    {bobs[1].Position().Sub(calc.Offset(bay(2), 2, 5)).Len(), 2, 0.01},
		"the height of the light box":       {stack[1].Position().Sub(bay(3)).Y, 2.4, 0.01},
		"the height of the top of the pile": {stack[11].Position().Sub(bay(3)).Y, 3.5, 0.01},
		"the spin of the large gear":        {gears[1].Spin(), -0.05, 0.001},
		"the struck ball's top speed":       {fastest, 395, 5},
	} {
		if !(geom.Abs(c.got-c.want) <= c.tolerance) {
			t.Errorf("%s is %v, want %v", what, c.got, c.want)
		}
	}
}
