package physics3d_test

import (
	"errors"
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

func TestAnExplosionPushesByTheAreaThatFacesItAndFadesWithDistance(t *testing.T) {
	ball := geom3d.Sphere{Radius: 0.5}
	for name, c := range map[string]struct {
		shape geom3d.Shape
		z     float64
		def   physics3d.ShapeDef
		want  float32 // N·s
	}{
		"a box":            {shape: geom3d.Box(1, 0.25, 0.5), z: 2, want: 2},
		"a ball":           {shape: ball, z: -2, want: -math.Pi / 2},
		"a capsule":        {shape: geom3d.Capsule{A: yAxis, B: yAxis.Neg(), Radius: 0.5}, z: 2, want: math.Pi/2 + 4},
		"a hull":           {shape: must(geom3d.NewCylinder(0.5, 1, 4)), z: 2, want: 4},
		"halfway to fade":  {shape: unitCube, z: 4.5, want: 1},
		"out of reach":     {shape: unitCube, z: 5.6},
		"around the blast": {shape: unitCube, z: 0.2, want: 2},
		"right on it":      {shape: ball},
		"a sensor":         {shape: ball, z: 2, def: physics3d.ShapeDef{Sensor: true}},
		"another category": {shape: ball, z: 2, def: physics3d.ShapeDef{Filter: physics3d.Filter{Category: 2}}},
	} {
		w := inSpace(t)
		body := w.Body(w.add(dynamicAt(1e7, 0, c.z), c.shape, c.def))
		blast := physics3d.ExplosionDef{Position: geom3d.Pos{X: 1e7}, Radius: 3, Falloff: 2, Impulse: 2, Mask: 1}
		w.Explode(blast)
		expectVec(t, "the impulse on "+name, body.Velocity().Scale(body.Mass()), zAxis.Scale(c.want), 1e-3)
		expectVec(t, "its spin", body.Spin(), geom3d.Vec{}, 1e-3)
		blast.Impulse = -2
		w.Explode(blast)
		expectVec(t, "the velocity of "+name+" after a pull", body.Velocity(), geom3d.Vec{}, 1e-5)
	}
}

func TestAnExplosionStrikesAtTheNearestPoint(t *testing.T) {
	w := inSpace(t)
	body := w.Body(w.crate(0, 0, 0))
	w.Explode(physics3d.ExplosionDef{Position: geom3d.Pos{X: -2, Y: 0.25}, Radius: 3, Impulse: 1})
	expectVec(t, "the velocity", body.Velocity(), xAxis, 1e-4)
	expectVec(t, "the spin", body.Spin(), zAxis.Scale(-0.25*6), 1e-3)

	before := w.Hash()
	w.Explode(physics3d.ExplosionDef{Radius: -1, Impulse: 1})
	if !errors.Is(w.LastMisuse(), physics.ErrInvalid) || w.Hash() != before {
		t.Errorf("a radius below 0 gives %v", w.LastMisuse())
	}
}
