package app

import (
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
)

func TestWaterIn3DIsPickedAfterTheBedAndRepaintedWhenItChanges(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "harbour3d")})
	u.press("P")
	for range 4 { // the land, its bed, its glass, and then the water
		u.slowClick(u.at3D(geom3d.Pos{X: 9, Z: 11}))
	}
	water := recording.Object{Kind: "volume", Index: 0}
	if u.selected() != water {
		t.Fatalf("the fourth click picks %v", u.selected())
	}
	u.idle(10)
	_, before := u.paint()
	w := u.work.subject(0).World.(*physics3d.World)
	for id := range w.Volumes() {
		w.Volume(id).SetUserData(1)
	}
	u.idle(10)
	if _, after := u.paint(); after == before {
		t.Error("a change of the volumes alone is not painted")
	}
}
