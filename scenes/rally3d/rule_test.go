package rally3d

import (
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/kit3d"
)

func TestEachVehicleLapsTheCourseAndLeavesTheGroundOnTheWay(t *testing.T) {
	p, w := scenetest.Start3D(t, &Scene)
	var flights [len(entries)]int
	for range 60 * 50 {
		scenetest.Check(t, p.Run(1, 1))
		g, _ := kit.GameIn[game](w)
		for i, e := range g.Entrants {
			if !w.Vehicle(e.Vehicle).Grounded() {
				flights[i]++
			}
		}
	}
	g, _ := kit.GameIn[game](w)
	for i, e := range g.Entrants {
		t.Logf("%s: %+v, and %d steps in the air", entries[i].name, e, flights[i])
		if e.Laps == 0 || e.Rescues > 0 || flights[i] < 30 {
			t.Errorf("the %s has not lapped with jumps and without help", entries[i].name)
		}
	}
	if gap := w.Body(g.Camera).Position().Sub(w.Body(w.Vehicle(g.Entrants[2].Vehicle).Body()).Position()).Len(); gap > 4 {
		t.Errorf("the camera is %v m from the tank", gap)
	}
}

func TestThePlayerTakesTheWheelAndIsRescuedFromTheRoof(t *testing.T) {
	p, w := scenetest.Start3D(t, &Scene)
	hold := func(held kit.Buttons, steps int) {
		for range steps {
			scenetest.Check(t, p.Step(kit.Input{Held: held}, kit.Dt))
		}
	}
	g, _ := kit.GameIn[game](w)
	car := w.Vehicle(g.Entrants[0].Vehicle)
	hold(kit.Down, 60)
	if status := Scene.Status(w); car.Speed() > -2 || !strings.Contains(status, "gear R") || strings.Contains(status, "press") {
		t.Errorf("the car backs at %v m/s, and the status is %q", car.Speed(), status)
	}
	hold(kit.Hop, 240)
	body := w.Body(car.Body())
	if body.Awake() {
		t.Error("the parked car is awake")
	}
	body.SetPose(body.Position().Add(vec(0, 2, 0)), geom3d.AxisAngle(kit3d.AxisX, 3))
	hold(0, 240)
	if !car.Grounded() || car.Rotation().Apply(kit3d.AxisY).Y < 0.9 {
		t.Error("the car has not been put back on its wheels")
	}
}
