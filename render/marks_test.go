package render_test

import (
	"bytes"
	"image"
	"image/color"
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
	_, err = w.CreateChain(body, physics.ChainDef{Points: []geom.Vec{{X: -1}, {X: 1}}, OneWay: slab.OneWay, ConveyorSpeed: slab.ConveyorSpeed})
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

func TestACameraWithYDownPicksAndPansTrue(t *testing.T) {
	c := render.Camera{Zoom: 10, View: image.Rect(0, 0, 100, 100), YDown: true}
	at := geom.Pos{X: 1, Y: 2}
	c.Pan(3, 4)
	if p := c.ToScreen(at); p != (render.Point{X: 63, Y: 74}) || c.ToWorld(p).Sub(at).Len() > 1e-6 || !c.Visible().Contains(geom.Bounds{Max: at}) {
		t.Errorf("%v is drawn at %v, which picks %v, in a view of %v", at, p, c.ToWorld(p), c.Visible())
	}
}

func TestEachKindOfJointHasItsOwnLookAndGoesWithItsBodies(t *testing.T) {
	w := newWorld(t)
	blank := render.Image(w, small)
	a := addBox(t, w, physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: -1}})
	b := addBox(t, w, physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: 1}})
	seen, x := []*image.RGBA{render.Image(w, small)}, geom.Vec{X: 1}
	for _, def := range []physics.JointDef{
		physics.RevoluteDef{A: a, B: b, AnchorA: x, AnchorB: x.Neg()}, physics.DistanceDef{A: a, B: b},
		physics.DistanceDef{A: a, B: b, Spring: physics.Spring{Hertz: 1}}, physics.MouseDef{Body: b},
		physics.PrismaticDef{A: a, B: b, Axis: x}, physics.WheelDef{A: a, B: b, Axis: x}, physics.WeldDef{A: a, B: b},
		physics.MotorDef{A: a, B: b}, physics.FilterDef{A: a, B: b}, physics.GearDef{A: a, B: b, Ratio: 1},
		physics.RatchetDef{A: a, B: b, Pitch: 1},
		physics.PulleyDef{A: a, B: b, GroundA: geom.Pos{X: -1, Y: 1.5}, GroundB: geom.Pos{X: 1, Y: 1.5}, Ratio: 1},
	} {
		id, err := w.CreateJoint(def)
		must(t, err)
		img := render.Image(w, small)
		for k, other := range seen {
			if differing(img, other) < 20 {
				t.Errorf("%T looks like picture %d", def, k)
			}
		}
		if w.Joint(id).Kind() == physics.PulleyJoint && img.RGBAAt(100, 25) == color.RGBA(render.Background) {
			t.Error("no rope runs between the pulleys")
		}
		seen = append(seen, img)
		for _, enabled := range []bool{false, true} {
			w.Body(a).SetEnabled(enabled)
			w.Body(b).SetEnabled(enabled)
			if bytes.Equal(render.Image(w, small).Pix, blank.Pix) == enabled {
				t.Errorf("%T: enabled is %v, and so is the picture's being blank", def, enabled)
			}
		}
		w.Joint(id).Destroy()
	}
}
