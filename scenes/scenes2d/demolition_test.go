package scenes2d

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
)

func TestTheTowersStandUntilTheirChargesAndShatterWithoutLoss(t *testing.T) {
	p := scenetest.Start(t, &Demolition)
	weigh := func() (mass float64) {
		for id := range p.World.Bodies() {
			mass += float64(p.World.Body(id).Mass())
		}
		return mass
	}
	high := func(b physics.Body) bool { return b.Position().Y > 12 }
	mass := weigh()
	standing := scenetest.BodiesWhere(p.World, high)
	scenetest.Hold(t, p, 0, 1.1, kit.Dt)
	if scenetest.BodiesWhere(p.World, high) != standing || scenetest.GameOf[demolitionGame](t, p).Shattered > 0 {
		t.Errorf("before the first charge: %s", Demolition.Status(p.World))
	}
	scenetest.Hold(t, p, 0, 15, kit.Dt)
	left := scenetest.BodiesWhere(p.World, high)
	g := scenetest.GameOf[demolitionGame](t, p)
	if left > 0 || g.Shattered < 50 || math.Abs(weigh()/mass-1) > 1e-3 {
		t.Errorf("%d of %d blocks are still high, %d shattered, and %.1f of %.1f kg remain", left, standing,
			g.Shattered, weigh(), mass)
	}
}
