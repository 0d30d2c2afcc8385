package scenes2d

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit/scenetest"
)

// idle returns the world of a scene that has been left alone for some steps.
func idle(t *testing.T, s *kit.Scene, steps int, each func(*physics.World)) *physics.World {
	t.Helper()
	p, err := s.New(1)
	for i := 0; i < steps && err == nil; i++ {
		err = p.Step(kit.Input{}, kit.Dt)
		each(p.World)
	}
	if err != nil {
		t.Fatal(err)
	}
	return p.World
}

// depthAt returns the height of the particles that lie on the floor about an x.
func depthAt(w *physics.World, x, below float64) (top float64) {
	for id := range w.ParticlesIn(calc.Bounds(x-0.2, 0, x+0.2, below)) {
		top = max(top, w.Particle(id).Position().Y)
	}
	return top
}

func TestTheSpoutTurnsTheWheelAndOnlyTheStoneStaysDown(t *testing.T) {
	w := idle(t, &Water, 600, func(*physics.World) {})
	for id := range w.Joints() {
		if turned := w.Joint(id).Angle(); geom.Abs(turned) < 2*math.Pi {
			t.Errorf("the wheel has turned by %v rad", turned)
		}
	}
	if ball, stone := scenetest.WithRole(w, role.Ball).Position(), scenetest.WithRole(w, role.Steel).Position(); ball.Y < 1.3 || stone.Y > 0.6 {
		t.Errorf("the ball is at %v, and the stone at %v", ball, stone)
	}
}

func TestThePowderEndsInAHeap(t *testing.T) {
	w := idle(t, &Goo, 480, func(*physics.World) {})
	if middle, side := depthAt(w, -5.35, 2.1), depthAt(w, -7.6, 2.1); middle < side+0.6 {
		t.Errorf("it is %.2f m deep in the middle, and %.2f m at the side", middle, side)
	}
}

func TestTheBoatRightsItselfAndRidesTheTide(t *testing.T) {
	idle(t, &Harbour, 1200, func(w *physics.World) {
		game, _ := kit.GameIn[tide](w)
		boat := scenetest.WithRole(w, role.Ball)
		if rise := boat.Position().Y - w.Volume(game.Sea).Surface(); w.StepCount() > 300 && (math.Abs(rise) > 0.4 || geom.Abs(boat.Angle()) > 0.2) {
			t.Fatalf("at step %d, the boat is %.2f m over the water, and heels by %.2f rad", w.StepCount(), rise, boat.Angle())
		}
	})
}
