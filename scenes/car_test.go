package scenes

import (
	"testing"

	"github.com/retrace/retrace/physics/geom"
)

// hold holds some buttons for a time.
func hold(t *testing.T, p *Play, held Buttons, seconds, dt float32) {
	t.Helper()
	for i := range int(seconds/dt + 0.5) {
		in := Input{Held: held}
		if i == 0 {
			in.Pressed = held
		}
		check(t, p.Step(in, dt))
	}
}

func TestTheCarCrossesTheBridgeAndTheHillsBothWays(t *testing.T) {
	for _, dt := range []float32{Dt, 2 * Dt} {
		p := start(t, &car)
		chassis := p.World.Body(gameOf[drive](t, p).Chassis)
		for _, leg := range []struct {
			way               Buttons
			seconds, from, to float32
		}{{Right, 17, 170, roadEnd}, {Left, 18, -4, 12}} {
			hold(t, p, leg.way, leg.seconds, dt)
			hold(t, p, 0, 3, dt)
			if x, broken := float32(chassis.Position().X), gameOf[drive](t, p).Broken; x < leg.from || x > leg.to || geom.Abs(chassis.Angle()) > 0.7 || broken > 0 {
				t.Fatalf("dt %v: the car is at x = %.1f and %.1f rad, with %d hinges broken", dt, x, chassis.Angle(), broken)
			}
		}
	}
}

func TestTheBoulderBreaksTheBridge(t *testing.T) {
	p := start(t, &car)
	check(t, p.Run(1, boulderStep+60))
	if g := gameOf[drive](t, p); g.Broken > 0 || p.World.Body(g.Chassis).Position().X < bridgeEnd {
		t.Fatalf("before the boulder lands: %s, with the car at %v", car.Status(p.World), p.World.Body(g.Chassis).Position())
	}
	check(t, p.Run(1, 180))
	if g := gameOf[drive](t, p); g.Broken == 0 || p.World.Body(g.Boulder).Position().Y > -1.5 {
		t.Errorf("%s, with the boulder at %v", car.Status(p.World), p.World.Body(g.Boulder).Position())
	}
}

func TestTheCarCanBeSetOnItsWheels(t *testing.T) {
	p := start(t, &car)
	chassis := p.World.Body(gameOf[drive](t, p).Chassis)
	chassis.SetPose(geom.Pos{X: 6, Y: 1.5}, 3)
	hold(t, p, 0, 3, Dt)
	flipped := chassis.Angle()
	hold(t, p, Jump, 3, Dt)
	if geom.Abs(flipped) < 2 || geom.Abs(chassis.Angle()) > 0.1 {
		t.Errorf("from an angle of %v it comes to %v", flipped, chassis.Angle())
	}
}
