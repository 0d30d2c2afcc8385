package overlay

import (
	"testing"

	"github.com/retrace/retrace/render"
)

func TestTheMenuHasEveryOverlayOfRender(t *testing.T) {
	inMenu := Shown(func(string) bool { return true })
	for _, o := range render.AllOverlays() {
		if !inMenu.Has(o) {
			t.Errorf("%v is missing", o)
		}
	}
}

func TestTheNamesInASettingsFileKeepTheirMeaning(t *testing.T) {
	for name, want := range map[string]render.Overlay{
		"contacts": render.OverlayContacts, "normals": render.OverlayNormals, "impulses": render.OverlayImpulses,
		"joints": render.OverlayJoints, "boxes": render.OverlayBounds, "centres": render.OverlayCenters,
		"velocities": render.OverlayVelocities, "islands": render.OverlayIslands, "sleep": render.OverlaySleep,
		"colliders": render.OverlayColliders, Trails: 0,
	} {
		got := Shown(func(other string) bool { return other == name })
		if got != want {
			t.Errorf("%q shows %v, want %v", name, got, want)
		}
	}
}
