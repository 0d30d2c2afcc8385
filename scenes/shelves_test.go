package scenes

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
)

func TestTheCharacterJumpsUpThroughShelvesAndDropsBack(t *testing.T) {
	for _, dt := range []float32{Dt, 2 * Dt} {
		p := start(t, &shelves)
		player := p.World.Character(gameOf[pantry](t, p).Player.Character)
		for _, move := range []struct {
			press  Buttons
			height float64
		}{{0, 0}, {Jump, 2}, {Jump, 4}, {Down, 2}, {Down, 0}, {Down, 0}} {
			hold(t, p, move.press, 1, dt)
			if at := player.Position(); !player.Grounded() || math.Abs(at.Y-move.height) > 0.05 {
				t.Fatalf("dt %v: it is at %v, grounded %v; want it standing at y = %v", dt, at, player.Grounded(), move.height)
			}
		}
		if g := gameOf[pantry](t, p); g.Collected != 1 || g.Hits == 0 {
			t.Errorf("dt %v: %s; want the one coin on the way, once, and the crates' hits", dt, shelves.Status(p.World))
		}
	}
}

func TestTheConveyorAndTheLiftCarryTheCharacter(t *testing.T) {
	p := start(t, &shelves)
	g := gameOf[pantry](t, p)
	player := p.World.Character(g.Player.Character)
	check(t, p.Run(1, 199))
	if at := player.Position(); math.Abs(at.Y-6) > 0.05 || at.X > -0.1 {
		t.Errorf("it is at %v, want it carried left on the third shelf", at)
	}

	p = start(t, &shelves)
	player = p.World.Character(g.Player.Character)
	hold(t, p, Right, 1.2, Dt)
	hold(t, p, 0, 6, Dt) // until the lift is back down
	hold(t, p, Jump, 4.5, Dt)
	if at := player.Position(); at.Y < 7.5 || !player.Grounded() {
		t.Errorf("it is at %v, want it at the top of the lift's way", at)
	}
}

func TestTheSensorsCountFollowsWhatIsInIt(t *testing.T) {
	p := start(t, &shelves)
	var most int32
	hold(t, p, Left, 0.5, Dt)
	for range 1200 {
		check(t, p.Run(3, 1))
		most = max(most, gameOf[pantry](t, p).InZone)
	}
	// Events reach the game a step late, so the count is compared once all is still.
	hold(t, p, 0, 8, Dt)
	inside := int32(-1) // the sensor finds itself
	for range p.World.OverlapBounds(view(-10, 0.1, -6, 2), physics.Filter{}, nil) {
		inside++
	}
	if got := gameOf[pantry](t, p).InZone; got != inside || most == 0 {
		t.Errorf("it counts %d, and at most %d; %d are inside", got, most, inside)
	}
}
