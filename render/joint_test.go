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

func TestEachKindOfJointHasItsOwnLookAndGoesWithItsBodies(t *testing.T) {
	w := newWorld(t)
	blank := render.Image(w, small)
	a := addBox(t, w, physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: -1}})
	b := addBox(t, w, physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: 1}})
	seen := []*image.RGBA{render.Image(w, small)}
	x := geom.Vec{X: 1}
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
				t.Errorf("%T: with enabled %v, the picture is blank: %v", def, enabled, enabled)
			}
		}
		w.Joint(id).Destroy()
	}
}
