package scenes2d

import (
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
)

func TestNothingLeavesItsRoom(t *testing.T) {
	p := scenetest.Start(t, &Bullets)
	for range 1800 {
		scenetest.Check(t, p.Run(1, 1))
		for id := range p.World.Bodies() {
			body := p.World.Body(id)
			at := geom.Bounds{Min: body.Position(), Max: body.Position()}
			room := slices.IndexFunc(bulletRooms[:], func(room geom.Bounds) bool { return room.Contains(at) })
			speed := body.Velocity().Len()
			if room < 0 || room == 2 && body.Type() == physics.Dynamic && geom.Abs(speed-cagedSpeed) > 10 {
				t.Fatalf("step %d: a body is at %v, at %v m/s", p.World.StepCount(), at.Min, speed)
			}
		}
	}
}

func TestOnlyBulletsAlwaysStopAtTheFirstPlate(t *testing.T) {
	const rounds = 10
	p := scenetest.Start(t, &Bullets)
	scenetest.Adjust(t, p.Play, "Keep firing", 0)
	var passed [2]int
	for round := range rounds {
		scenetest.Hold(t, p, kit.Fire, 0.25, kit.Dt)
		for lane, shots := range scenetest.GameOf[bulletsGame](t, p).Shots {
			if p.World.Body(shots[round%len(shots)]).Position().X > 3.5 {
				passed[lane]++
			}
		}
		scenetest.Hold(t, p, 0, 6, kit.Dt)
	}
	if passed[bulletLane] > 0 || passed[1-bulletLane] < rounds*2/3 {
		t.Errorf("of %d, %d bullets and %d plain shots passed it", rounds, passed[bulletLane], passed[1-bulletLane])
	}
}
