package physics3d_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

func TestARefusalNamesTheFieldThatTheGameWrote(t *testing.T) {
	w := newTestWorld(t, physics3d.WorldDef{})
	a, err := w.CreateBody(physics3d.BodyDef{})
	w.check(err)
	b, err := w.CreateBody(physics3d.BodyDef{Type: physics3d.Dynamic})
	w.check(err)
	weld, err := w.CreateJoint(physics3d.WeldDef{A: a, B: b})
	w.check(err)
	w.Joint(weld).SetMotorSpeed(1)
	ofSetter := w.LastMisuse()

	joint := func(def physics3d.JointDef) error {
		_, err := w.CreateJoint(def)
		return err
	}
	shape := func(s geom3d.Shape) error {
		_, err := w.CreateShape(b, s, physics3d.ShapeDef{})
		return err
	}
	nan := float32(math.NaN())
	reversed := physics3d.Freedom{Limit: true, Lower: 1}
	tooWide := physics3d.Freedom{Limit: true, Upper: 4}
	for text, err := range map[string]error{
		"a weld joint has no such setting": ofSetter,
		"end A: the body id is not set":    joint(physics3d.SphericalDef{B: b}),
		"end B: the body id is not set":    joint(physics3d.SphericalDef{A: a}),
		"linear[1]: lower 1 is above":      joint(physics3d.SixAxisDef{A: a, B: b, Linear: [3]physics3d.Freedom{1: reversed}}),
		"angular[2]: upper 4":              joint(physics3d.SixAxisDef{A: a, B: b, Angular: [3]physics3d.Freedom{2: tooWide}}),
		"the shape's HalfSize":             shape(geom3d.Box(1, nan, 1)),
		"the shape's B":                    shape(geom3d.Capsule{B: geom3d.Vec{X: nan}, Radius: 1}),
	} {
		if !errors.Is(err, physics.ErrInvalid) || !strings.Contains(err.Error(), text) {
			t.Errorf("the error is %v, want one with %q", err, text)
		}
	}
}
