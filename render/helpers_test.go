package render_test

import (
	"image"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

var small = render.Picture{Width: 200, Height: 200, Bounds: geom.Bounds{}.Grow(2)}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// differing counts the pixels in which two pictures plainly differ.
func differing(a, b *image.RGBA) (n int) {
	for i := 1; i < len(a.Pix); i += 4 {
		if d := int(a.Pix[i]) - int(b.Pix[i]); d*d > 12*12 {
			n++
		}
	}
	return n
}

func newWorld(t *testing.T) *physics.World {
	t.Helper()
	w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 16}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return w
}

func addBox(t *testing.T, w *physics.World, def physics.BodyDef) physics.BodyID {
	t.Helper()
	id, err := w.CreateBody(def)
	if err == nil {
		_, err = w.CreateShape(id, geom.Box(0.5, 0.5), physics.ShapeDef{})
	}
	if err != nil {
		t.Fatal(err)
	}
	return id
}
