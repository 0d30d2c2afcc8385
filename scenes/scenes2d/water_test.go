package scenes2d

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit/scenetest"
)

// idle returns the world of a scene that has been left alone for some steps, after each of
// which it calls a function.
func idle(t *testing.T, s *kit.Scene, steps int, each func(*physics.World)) *physics.World {
	t.Helper()
	p := scenetest.Start(t, s)
	for range steps {
		scenetest.Check(t, p.Step(kit.Input{}, kit.Dt))
		each(p.World)
	}
	return p.World
}

func TestTheSpoutTurnsTheWheelAndOnlyTheStoneStaysDown(t *testing.T) {
	w := idle(t, &Water, 600, func(*physics.World) {})
	for id := range w.Joints() {
		if turned := w.Joint(id).Angle(); geom.Abs(turned) < 2*math.Pi {
			t.Errorf("the wheel has turned by %v rad", turned)
		}
	}
	ball := scenetest.WithRole(w, role.Ball).Position()
	stone := scenetest.WithRole(w, role.Steel).Position()
	if ball.Y < 1.3 || stone.Y > 0.6 {
		t.Errorf("the ball is at %v, and the stone at %v", ball, stone)
	}
}
