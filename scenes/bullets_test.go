package scenes

import (
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestNothingLeavesItsRoom(t *testing.T) {
	p := start(t, &bullets)
	for range 1800 {
		check(t, p.Run(1, 1))
		for id := range p.World.Bodies() {
			body := p.World.Body(id)
			at := geom.Bounds{Min: body.Position(), Max: body.Position()}
			room := slices.IndexFunc(rangeRooms[:], func(room geom.Bounds) bool { return room.Contains(at) })
			if speed := body.Velocity().Len(); room < 0 || room == 2 && body.Type() == physics.Dynamic && geom.Abs(speed-cagedSpeed) > 10 {
				t.Fatalf("step %d: a body is at %v, at %v m/s", p.World.StepCount(), at.Min, speed)
			}
		}
	}
}

func TestOnlyBulletsAlwaysStopAtTheFirstPlate(t *testing.T) {
	const rounds = 10
	p := start(t, &bullets)
	adjust(t, p, "Keep firing", 0)
	var passed [2]int
	for round := range rounds {
		hold(t, p, Fire, 0.25, Dt)
		for lane, shots := range gameOf[shootingRange](t, p).Shots {
			if p.World.Body(shots[round%len(shots)]).Position().X > 3.5 {
				passed[lane]++
			}
		}
		hold(t, p, 0, 6, Dt)
	}
	if passed[bulletLane] > 0 || passed[1-bulletLane] < rounds*2/3 {
		t.Errorf("of %d, %d bullets and %d plain shots passed it", rounds, passed[bulletLane], passed[1-bulletLane])
	}
}
