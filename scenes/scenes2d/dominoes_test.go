package scenes2d

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit/scenetest"
)

func TestTheLastDominoSleepsUntilItsTurnAndFalls(t *testing.T) {
	for _, dt := range []float32{kit.Dt, 2 * kit.Dt} {
		p := scenetest.Start(t, &Dominoes)
		var last physics.Body
		for id := range p.World.Bodies() {
			if body := p.World.Body(id); body.UserData() == role.Domino {
				last = body
			}
		}
		scenetest.Hold(t, p, 0, 8, dt)
		if fallen, all := countFallen(p.World); last.Awake() || fallen < 10 || p.World.Counters().AwakeBodies > all/2 {
			t.Errorf("dt %v, after 8 s: %s; the last is awake: %v", dt, Dominoes.Status(p.World), last.Awake())
		}
		scenetest.Hold(t, p, 0, 22, dt)
		if fallen, all := countFallen(p.World); fallen != all || geom.Abs(last.Angle()) < 1.5 {
			t.Errorf("dt %v, after 30 s: %s; the last is at %v rad", dt, Dominoes.Status(p.World), last.Angle())
		}
	}
}
