package physics3d_test

import (
	"errors"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

func expectMoments(t *testing.T, m geom3d.Mat3, x, y, z float64) {
	t.Helper()
	for axis, want := range []float64{x, y, z} {
		near(t, "a moment", m[axis][axis], want, 1e-5*want)
	}
}

func TestThreeCubesInARowHaveTheMomentsOfARod(t *testing.T) {
	w := inSpace(t)
	id := must(w.CreateBody(dynamicAt(0, 0, 0)))
	for y := range 3 {
		must(w.CreateShape(id, unitCube.At(yAxis.Scale(float32(y)), geom3d.Quat{}), physics3d.ShapeDef{}))
	}
	data := w.Body(id).MassData()
	expectMoments(t, data.Inertia, 2.5, 0.5, 2.5)
	if data.Mass != 3 || data.Center != yAxis {
		t.Errorf("its mass data is %+v", data)
	}
}

func TestACapsuleHasItsExactMassAndMoments(t *testing.T) {
	w := inSpace(t)
	data := w.Body(w.add(dynamicAt(0, 0, 0), geom3d.Capsule{B: yAxis, Radius: 0.5}, physics3d.ShapeDef{})).MassData()
	near(t, "its mass", data.Mass, 1.309, 1e-5)
	expectMoments(t, data.Inertia, 0.395972, 0.150535, 0.395972)
}

func TestASmallBoxAnswersAnAngularImpulseByItsInverseMoments(t *testing.T) {
	for axis, want := range map[geom3d.Vec]float64{xAxis: 282.35, yAxis: 150, zAxis: 282.35} {
		w := inSpace(t)
		def := dynamicAt(0, 0, 0)
		def.Rotation = geom3d.AxisAngle(geom3d.Vec{X: 1, Y: 2, Z: 3}, 1)
		box := w.Body(w.add(def, geom3d.Box(0.1, 0.025, 0.1), physics3d.ShapeDef{Density: physics.Some(500)}))
		about := def.Rotation.Apply(axis)
		arm, impulse := about.Tangents()
		box.ApplyImpulseAt(impulse, geom3d.Pos{}.Add(arm))
		near(t, "its mass", box.Mass(), 1, 1e-6)
		near(t, "its spin", box.Spin().Dot(about), want, 0.01)
	}
}

func TestMassDataThatNoBodyCanHaveIsRefused(t *testing.T) {
	for name, c := range map[string]struct {
		inertia geom3d.Mat3
		want    error
	}{
		"not symmetric":       {geom3d.Mat3{{1, 0.5, 0}, {0, 1, 0}, {0, 0, 1}}, physics.ErrInvalid},
		"a moment below zero": {geom3d.Mat3{{1, 2, 0}, {2, 1, 0}, {0, 0, 1}}, physics.ErrInvalid},
		"too small a moment":  {geom3d.Diagonal(geom3d.Vec{X: 1, Y: 1e-20, Z: 1}), physics.ErrLimit},
	} {
		w := inSpace(t)
		body := w.Body(w.crate(0, 0, 0))
		before := body.MassData()
		body.SetMassData(physics3d.MassData{Mass: 5, Inertia: c.inertia})
		if !errors.Is(w.LastMisuse(), c.want) || body.MassData() != before {
			t.Errorf("%s gives %v, and leaves %+v", name, w.LastMisuse(), body.MassData())
		}
	}
}

func TestNothingTurnsABodyAboutAnAxisWhoseMomentIsZero(t *testing.T) {
	w := inSpace(t)
	body := w.Body(w.crate(0, 0, 0))
	body.SetMassData(physics3d.MassData{Mass: 1, Inertia: geom3d.Diagonal(geom3d.Vec{Y: 2})})
	body.ApplyTorque(geom3d.Vec{X: 60, Y: 60, Z: 60})
	w.run(1)
	near(t, "the error of its spin", body.Spin().Sub(geom3d.Vec{Y: 0.5}).Len(), 0, 1e-6)
}
