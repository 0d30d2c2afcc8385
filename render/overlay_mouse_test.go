package render

import (
	"image"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// A mouse joint has only one body.
func TestOverlaysDrawABodyThatIsBeingDragged(t *testing.T) {
	w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 1}})
	if err != nil {
		t.Fatal(err)
	}
	body, err := w.CreateBody(physics.BodyDef{Type: physics.Dynamic})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := w.CreateShape(body, geom.Box(0.5, 0.5), physics.ShapeDef{}); err != nil {
		t.Fatal(err)
	}
	if _, err := w.CreateJoint(physics.MouseDef{Body: body, Target: geom.Pos{X: 1}}); err != nil {
		t.Fatal(err)
	}
	camera := Fit(geom.Bounds{}.Grow(2), image.Rect(0, 0, 100, 100))
	for _, overlay := range AllOverlays() {
		list := List{Clip: camera.View}
		list.Overlays(w, camera, Style{}, overlay)
		if overlay.Has(OverlayIslands) && len(list.Vertices) == 0 {
			t.Error("the body is in no island")
		}
	}
}
