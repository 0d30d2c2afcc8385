package draw3d_test

import (
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render/draw3d"
)

// A character's body has only the velocity of its ground, by which a dash would pass for a teleport.
func TestADashingCharacterIsBlendedAndEasedAndATeleportedOneSnaps(t *testing.T) {
	w := newWorld(t, 0)
	id, err := w.CreateCharacter(physics3d.CharacterDef{})
	check(t, err)
	hero := w.Character(id)
	var smoother draw3d.Smoother
	play := func(frame int, speed float32) {
		smoother.Capture(w, frame, frameTime)
		hero.SetVelocity(geom3d.Vec{Z: speed})
		check(t, w.Step(frameTime, 4))
	}
	wantDrawnAt := func(what string, alpha float32, z float64) {
		t.Helper()
		if got := smoother.Blend(alpha).Pose(w, hero.Body()).Position; got.Sub(geom3d.Pos{Z: z}).Len() > 1e-3 {
			t.Errorf("%s is drawn at %v, want z = %v", what, got, z)
		}
	}
	play(1, 90)
	smoother.Tick(w)
	wantDrawnAt("half a dash", 0.5, 0.75)

	saved := make([]byte, w.SnapshotSize())
	_, err = w.Snapshot(saved)
	check(t, err)
	play(2, 90)
	smoother.Tick(w)
	check(t, w.Restore(saved))
	play(2, 30)
	play(3, 90)
	smoother.Tick(w)
	wantDrawnAt("the start of a correction", 0, 3)
	play(4, 90)
	smoother.Tick(w)
	if eased := smoother.Blend(1).Pose(w, hero.Body()).Position; eased.Z < hero.Position().Z+0.1 {
		t.Errorf("the dash has ended the easing: it is drawn at %v, and is at %v", eased, hero.Position())
	}

	play(5, 0)
	smoother.Tick(w)
	play(6, 0)
	hero.SetPosition(geom3d.Pos{Z: 9})
	smoother.Tick(w)
	wantDrawnAt("a teleport", 0.5, 9)
}
