package draw3d_test

import (
	"image/color"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render/draw3d"
	"github.com/retrace/retrace/render/render3d"
)

func TestAWheelIsDrawnWhereItIsUnlessATintHidesIt(t *testing.T) {
	w := newWorld(t, -10)
	add(t, w, physics3d.BodyDef{}, geom3d.Plane{})
	def := dynamic(0, 2)
	def.FixedRotation = true
	id, err := w.CreateVehicle(physics3d.VehicleDef{
		Body: add(t, w, def, cube), UserData: 7, Wheels: []physics3d.WheelSettings{{Position: geom3d.Vec{X: 2, Y: -1}, Radius: 1}},
	})
	check(t, err)
	check(t, w.Step(1.0/60, 4))
	at, _ := camera.ToScreen(w.Vehicle(id).Wheel(0).Pose().ToWorld(geom3d.Vec{Y: 0.35, Z: 0.4}))
	renderer := new(render3d.Renderer)
	hubWith := func(tint color.NRGBA) color.RGBA {
		style := draw3d.Style{Tint: func(userData uint64) (color.NRGBA, bool) { return tint, userData == 7 }}
		return paint(renderer, func(l *render3d.List) { draw3d.World(l, w, style) }).RGBAAt(int(at.X), int(at.Y))
	}
	red, hidden := hubWith(color.NRGBA{255, 0, 0, 255}), hubWith(color.NRGBA{})
	if red.R < 60 || red.R < 3*red.G || hidden.R > hidden.B {
		t.Errorf("a red hub is %v, and behind a hidden one is %v", red, hidden)
	}
}
