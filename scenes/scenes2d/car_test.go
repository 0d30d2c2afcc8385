package scenes2d

import (
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
)

func TestTheCarCrossesTheBridgeAndTheHillsBothWays(t *testing.T) {
	for _, dt := range []float32{kit.Dt, 2 * kit.Dt} {
		p := scenetest.Start(t, &Car)
		chassis := p.World.Body(scenetest.GameOf[carGame](t, p).Chassis)
		for _, leg := range []struct {
			way               kit.Buttons
			seconds, from, to float32
		}{{kit.Right, 17, 170, roadEnd}, {kit.Left, 18, -4, 12}} {
			scenetest.Hold(t, p, leg.way, leg.seconds, dt)
			scenetest.Hold(t, p, 0, 3, dt)
			x := float32(chassis.Position().X)
			broken := scenetest.GameOf[carGame](t, p).Broken
			if x < leg.from || x > leg.to || geom.Abs(chassis.Angle()) > 0.7 || broken > 0 {
				t.Fatalf("dt %v: the car is at x = %.1f and %.1f rad, with %d hinges broken", dt, x, chassis.Angle(), broken)
			}
		}
	}
}

func TestTheBoulderBreaksTheBridge(t *testing.T) {
	p := scenetest.Start(t, &Car)
	scenetest.Check(t, p.Run(1, boulderStep+60))
	if g := scenetest.GameOf[carGame](t, p); g.Broken > 0 || p.World.Body(g.Chassis).Position().X < bridgeEnd {
		t.Fatalf("before the boulder lands: %s, with the car at %v", Car.Status(p.World), p.World.Body(g.Chassis).Position())
	}
	scenetest.Check(t, p.Run(1, 180))
	if g := scenetest.GameOf[carGame](t, p); g.Broken == 0 || p.World.Body(g.Boulder).Position().Y > -1.5 {
		t.Errorf("%s, with the boulder at %v", Car.Status(p.World), p.World.Body(g.Boulder).Position())
	}
}

func TestTheCarCanBeSetOnItsWheels(t *testing.T) {
	p := scenetest.Start(t, &Car)
	chassis := p.World.Body(scenetest.GameOf[carGame](t, p).Chassis)
	chassis.SetPose(geom.Pos{X: 6, Y: 1.5}, 3)
	scenetest.Hold(t, p, 0, 3, kit.Dt)
	flipped := chassis.Angle()
	scenetest.Hold(t, p, kit.Jump, 3, kit.Dt)
	if geom.Abs(flipped) < 2 || geom.Abs(chassis.Angle()) > 0.1 {
		t.Errorf("from an angle of %v it comes to %v", flipped, chassis.Angle())
	}
}

func TestDeleteSparesWhatARuleNeeds(t *testing.T) {
	p := scenetest.Start(t, &Car)
	chassis := p.World.Body(scenetest.GameOf[carGame](t, p).Chassis)
	for at, want := range map[geom.Pos]string{chassis.Position(): "needs", {Y: 50}: "Point at"} {
		scenetest.Use(t, p, kit.Delete, at)
		if !chassis.Valid() || !strings.Contains(p.TakeNotice(), want) {
			t.Errorf("deleting at %v takes the car, or does not say %q", at, want)
		}
	}
}
