package app

import (
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
)

func TestASoftBodyIsPickedAndThenItsParticleWhichCanBeEdited(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "cloth3d")})
	u.press("P")
	w := u.work.subject(0).World.(*physics3d.World)
	secondFlag := w.SoftBody(slices.Collect(w.SoftBodies())[1])
	const number = 6*20 + 9
	particle := secondFlag.Particle(number)
	for _, want := range []recording.Object{{Kind: "softBody", Index: 1}, {Kind: "particle", Index: secondFlag.ParticleCount() + number}} {
		u.slowClick(u.at3D(particle.Position()))
		if u.selected() != want {
			t.Fatalf("the click picks %v, want %v", u.selected(), want)
		}
	}
	u.idle(10)
	_, before := u.paint()
	view := recording.InspectAny(w)
	pinned, _ := view.Field(u.selected(), "pinned")
	pinned.Bits = 1
	if err := view.Set(u.selected(), pinned); err != nil || !particle.Pinned() || particle.Velocity() != (geom3d.Vec{}) {
		t.Errorf("the edit does not pin it: %v", err)
	}
	u.idle(10)
	if _, after := u.paint(); after == before {
		t.Error("a change of the particles alone is not painted")
	}
}
