package render_test

import (
	"image"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

// shelfAndWheel draws a turned disc over a slab over a chain.
func shelfAndWheel(t *testing.T, yDown bool, slab physics.ShapeDef) *image.RGBA {
	w, err := physics.NewWorld(physics.WorldDef{YDown: yDown, Capacity: physics.Capacity{Bodies: 3}})
	must(t, err)
	up := w.Up().Y
	body, err := w.CreateBody(physics.BodyDef{Position: geom.Pos{Y: 0.1 * float64(up)}})
	must(t, err)
	_, err = w.CreateShape(body, geom.Box(1.5, 0.3), slab)
	must(t, err)
	body, err = w.CreateBody(physics.BodyDef{Position: geom.Pos{X: 1, Y: float64(up)}, Angle: up})
	must(t, err)
	_, err = w.CreateShape(body, geom.Circle{Radius: 0.5}, physics.ShapeDef{})
	must(t, err)
	body, err = w.CreateBody(physics.BodyDef{Position: geom.Pos{Y: -float64(up)}})
	must(t, err)
	_, err = w.CreateChain(body,
		physics.ChainDef{Points: []geom.Vec{{X: -1}, {X: 1}}, OneWay: slab.OneWay, ConveyorSpeed: slab.ConveyorSpeed})
	must(t, err)
	picture := small
	picture.Bounds = geom.Bounds{Min: geom.Pos{Y: 0.3 * float64(up)}, Max: geom.Pos{Y: 0.3 * float64(up)}}.Grow(2)
	return render.Image(w, picture)
}

func TestSurfacesLookDifferentAndAlikeEitherWayUp(t *testing.T) {
	var seen []*image.RGBA
	for i, def := range []physics.ShapeDef{{}, {OneWay: true}, {ConveyorSpeed: 1}, {ConveyorSpeed: -1}} {
		img := shelfAndWheel(t, false, def)
		if n := differing(img, shelfAndWheel(t, true, def)); n > 5 {
			t.Errorf("surface %d differs from its mirror image in %d pixels", i, n)
		}
		for k, other := range seen {
			if differing(img, other) < 50 {
				t.Errorf("surfaces %d and %d look alike", k, i)
			}
		}
		seen = append(seen, img)
	}
}
