package scenes2d

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/scenetest"
)

func TestTheCharacterJumpsUpThroughShelvesAndDropsBack(t *testing.T) {
	for _, dt := range []float32{kit.Dt, 2 * kit.Dt} {
		p := scenetest.Start(t, &Shelves)
		player := p.World.Character(scenetest.GameOf[shelvesGame](t, p).Player.Character)
		for _, move := range []struct {
			press  kit.Buttons
			height float64
		}{{0, 0}, {kit.Jump, 2}, {kit.Jump, 4}, {kit.Down, 2}, {kit.Down, 0}, {kit.Down, 0}} {
			scenetest.Hold(t, p, move.press, 1, dt)
			if at := player.Position(); !player.Grounded() || math.Abs(at.Y-move.height) > 0.05 {
				t.Fatalf("dt %v: it is at %v, grounded %v; want it standing at y = %v", dt, at, player.Grounded(), move.height)
			}
		}
		if g := scenetest.GameOf[shelvesGame](t, p); g.Collected != 1 || g.Hits == 0 {
			t.Errorf("dt %v: %s; want the one coin on the way, once, and the crates' hits", dt, Shelves.Status(p.World))
		}
	}
}

func TestTheConveyorAndTheLiftCarryTheCharacter(t *testing.T) {
	p := scenetest.Start(t, &Shelves)
	g := scenetest.GameOf[shelvesGame](t, p)
	player := p.World.Character(g.Player.Character)
	scenetest.Check(t, p.Run(1, 199))
	if at := player.Position(); math.Abs(at.Y-6) > 0.05 || at.X > -0.1 {
		t.Errorf("it is at %v, want it carried left on the third shelf", at)
	}

	p = scenetest.Start(t, &Shelves)
	player = p.World.Character(g.Player.Character)
	scenetest.Hold(t, p, kit.Right, 1.2, kit.Dt)
	scenetest.Hold(t, p, 0, 6, kit.Dt) // until the lift is back down
	scenetest.Hold(t, p, kit.Jump, 4.5, kit.Dt)
	if at := player.Position(); at.Y < 7.5 || !player.Grounded() {
		t.Errorf("it is at %v, want it at the top of the lift's way", at)
	}
}

func TestTheSensorsCountFollowsWhatIsInIt(t *testing.T) {
	p := scenetest.Start(t, &Shelves)
	var most int32
	scenetest.Hold(t, p, kit.Left, 0.5, kit.Dt)
	for range 1200 {
		scenetest.Check(t, p.Run(3, 1))
		most = max(most, scenetest.GameOf[shelvesGame](t, p).InZone)
	}
	// Events reach the game a step late, so the count is compared once all is still.
	scenetest.Hold(t, p, 0, 8, kit.Dt)
	inside := int32(-1) // the sensor finds itself
	for range p.World.OverlapBounds(calc.Bounds(-10, 0.1, -6, 2), physics.Filter{}, nil) {
		inside++
	}
	if got := scenetest.GameOf[shelvesGame](t, p).InZone; got != inside || most == 0 {
		t.Errorf("it counts %d, and at most %d; %d are inside", got, most, inside)
	}
}
