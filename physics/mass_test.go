package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestMassIsThatOfTheShapes(t *testing.T) {
	const pi = math.Pi
	for _, c := range []struct {
		shape                  geom.Shape
		mass, inertia, centerX float64
	}{
		{geom.Circle{Center: geom.Vec{X: 3}, Radius: 2}, 4 * pi, 8 * pi, 3},
		{geom.Box(1, 2).At(geom.Vec{X: -1}, 1), 8, 8 * 20.0 / 12, -1},
		// A 2×2 square, and half discs whose centroids lie 4/3π past its ends.
		{geom.Capsule{A: geom.Vec{X: 1}, B: geom.Vec{X: 3}, Radius: 1}, 4 + pi, 8.0/3 + pi*(1.5+8/(3*pi)), 2},
		{geom.Box(1, 1).Rounded(1), 12 + pi, 8.0/3 + 4*(2*5.0/12+2*2.25) + pi*(2.5+16/(3*pi)), 0},
		{geom.Segment{B: geom.Vec{X: 1}}, 1, 0, 0},
	} {
		w := onEarth(t)
		body := w.Body(w.add(dynamicAt(0, 0), c.shape, physics.ShapeDef{}))
		near(t, fmt.Sprintf("mass of a %T", c.shape), body.Mass(), c.mass, 1e-5*c.mass)
		near(t, "inertia", body.MassData().Inertia, c.inertia, 1e-5*c.inertia)
		near(t, "center", body.Center().X, c.centerX, 1e-5)
	}
	w := onEarth(t)
	planet := w.add(dynamicAt(0, 0), geom.Circle{Radius: 1e5}, physics.ShapeDef{Density: physics.Some(1e6)})
	near(t, "mass held to its range", w.Body(planet).Mass(), physics.MaxMass, 1e5)
}

func TestMassDataThatIsSetOutlastsShapesUntilItIsReset(t *testing.T) {
	w := newTestWorld(t, physics.WorldDef{})
	id := w.crate(0, 0)
	b := w.Body(id)
	set := physics.MassData{Mass: 4, Center: geom.Vec{X: 1}, Inertia: 2}
	b.SetMassData(set)
	w.shapeOf(id).SetDensity(9)
	b.ApplyImpulseAt(geom.Vec{Y: 1}, geom.Pos{})
	if b.MassData() != set || b.Velocity().Y != 0.25 || b.Spin() != -0.5 {
		t.Errorf("it has %+v, and moves at %v and %v", b.MassData(), b.Velocity(), b.Spin())
	}
	b.ResetMassData()
	near(t, "mass", b.Mass(), 9, 1e-5)
}
