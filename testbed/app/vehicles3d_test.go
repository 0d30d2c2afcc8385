package app

import (
	"testing"

	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
)

func TestAWheelIsPickedBeforeItsVehicleAndItsBody(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "rally3d")})
	u.press("P")
	w := u.work.subject(0).World.(*physics3d.World)
	for id := range w.Vehicles() {
		wheel := w.Vehicle(id).Wheel(3)
		tread := wheel.Pose().Position
		tread.Y -= 0.2
		for _, want := range []recording.Object{{Kind: "wheel", Index: wheel.Index()}, recording.ObjectOf(id)} {
			u.slowClick(u.at3D(tread))
			if u.selected() != want {
				t.Fatalf("the click picks %v, want %v", u.selected(), want)
			}
		}
		break
	}
}
