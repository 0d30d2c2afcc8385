package scenes2d

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/scenes/kit/scenetest"
)

func TestTheProbesQueriesAgreeWithEachOther(t *testing.T) {
	p := scenetest.Start(t, &Queries)
	w := p.World
	overlapping := 0
	for range 60 {
		scenetest.Check(t, p.Run(1, 15))
		g := scenetest.GameOf[queriesGame](t, p)
		nearest, _ := w.ClosestPoint(g.At, probeReach, physics.Filter{})
		n := len(g.overlaps(w))
		if (n > 0) != (nearest.Distance <= g.Radius) {
			t.Fatalf("%d shapes are within %v m, but the nearest is %v m off", n, g.Radius, nearest.Distance)
		}
		if n > 0 {
			overlapping++
		}
		for i := range int(g.Rays) {
			by, hit, found := g.ray(w, i)
			if !found || by.Len()*hit.Fraction < nearest.Distance-1e-3 {
				t.Fatalf("ray %d from %v leaves the room, or hits before the nearest point: %+v", i, g.At, hit)
			}
		}
		if _, to, hit, found := g.cast(w); !found || hit.Fraction > 0 && hit.Point.Sub(to.Position).Len() > 0.66 {
			t.Fatalf("the box stops at %v, against %+v", to.Position, hit)
		}
	}
	if g := scenetest.GameOf[queriesGame](t, p); overlapping == 0 || g.At != Queries.Script(1, 900).Pointer {
		t.Errorf("the circle found something %d times, and ends at %v", overlapping, g.At)
	}
}
