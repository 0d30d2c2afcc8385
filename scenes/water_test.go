package scenes

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// idle returns the world of a scene that has been left alone for some steps.
func idle(t *testing.T, s *Scene, steps int, each func(*physics.World)) *physics.World {
	t.Helper()
	p, err := s.New(1)
	for i := 0; i < steps && err == nil; i++ {
		err = p.Step(Input{}, Dt)
		each(p.World)
	}
	if err != nil {
		t.Fatal(err)
	}
	return p.World
}

// depthAt returns the height of the particles that lie on the floor about an x.
func depthAt(w *physics.World, x, below float64) (top float64) {
	for id := range w.ParticlesIn(view(x-0.2, 0, x+0.2, below)) {
		top = max(top, w.Particle(id).Position().Y)
	}
	return top
}

func withRole(w *physics.World, role uint64) physics.Body {
	for id := range w.Shapes() {
		if w.Shape(id).UserData() == role {
			return w.Body(w.Shape(id).Body())
		}
	}
	return w.Body(physics.BodyID{})
}

func TestTheSpoutTurnsTheWheelAndOnlyTheStoneStaysDown(t *testing.T) {
	w := idle(t, &water, 600, func(*physics.World) {})
	for id := range w.Joints() {
		if turned := w.Joint(id).Angle(); geom.Abs(turned) < 2*math.Pi {
			t.Errorf("the wheel has turned by %v rad", turned)
		}
	}
	if ball, stone := withRole(w, roleBall).Position(), withRole(w, roleSteel).Position(); ball.Y < 1.3 || stone.Y > 0.6 {
		t.Errorf("the ball is at %v, and the stone at %v", ball, stone)
	}
}

func TestThePowderEndsInAHeap(t *testing.T) {
	w := idle(t, &goo, 480, func(*physics.World) {})
	if middle, side := depthAt(w, -5.35, 2.1), depthAt(w, -7.6, 2.1); middle < side+0.6 {
		t.Errorf("it is %.2f m deep in the middle, and %.2f m at the side", middle, side)
	}
}

func TestTheBoatRightsItselfAndRidesTheTide(t *testing.T) {
	idle(t, &harbour, 1200, func(w *physics.World) {
		game, _ := gameIn[tide](w)
		boat := withRole(w, roleBall)
		if rise := boat.Position().Y - w.Volume(game.Sea).Surface(); w.StepCount() > 300 && (math.Abs(rise) > 0.4 || geom.Abs(boat.Angle()) > 0.2) {
			t.Fatalf("at step %d, the boat is %.2f m over the water, and heels by %.2f rad", w.StepCount(), rise, boat.Angle())
		}
	})
}
