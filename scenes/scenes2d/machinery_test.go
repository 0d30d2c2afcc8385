package scenes2d

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/scenetest"
)

func TestTheMachineKeepsDeliveringAndLosesNoBall(t *testing.T) {
	for _, dt := range []float32{kit.Dt, 2 * kit.Dt} {
		p := scenetest.Start(t, &Machinery)
		var before uint32
		for round := range 8 {
			scenetest.Hold(t, p, 0, 30, dt)
			now := scenetest.GameOf[machineryGame](t, p).Delivered
			lost := scenetest.BodiesWhere(p.World, scenetest.Outside(calc.Bounds(-12, 0, 12, 11)))
			if now-before < millBalls/2 || lost > 0 {
				t.Fatalf("dt %v, round %d: %d delivered, %d lost", dt, round, now-before, lost)
			}
			before = now
		}
	}
}

func TestTheRatchetHoldsTheLoadedWheel(t *testing.T) {
	slip := func(ratchet bool) float32 {
		p := scenetest.Start(t, &Machinery)
		scenetest.Hold(t, p, 0, 5, kit.Dt)
		if !ratchet {
			jointsByKind(p.World)[physics.RatchetJoint].Destroy()
		}
		axle := p.World.Joint(scenetest.GameOf[machineryGame](t, p).Axle)
		farthest := axle.Angle()
		for range 300 {
			scenetest.Check(t, p.Step(kit.Input{Held: kit.Fire}, kit.Dt))
			farthest = min(farthest, axle.Angle())
		}
		return axle.Angle() - farthest
	}
	if held, free := slip(true), slip(false); held > ratchetPitch+0.01 || free < 3*ratchetPitch {
		t.Errorf("it runs back %.2f rad, and %.2f without the ratchet; a tooth is %.2f", held, free, ratchetPitch)
	}
}
