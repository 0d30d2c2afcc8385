package physics_test

import (
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestShatteringKeepsMassAndMomentumOrChangesNothing(t *testing.T) {
	w := newTestWorld(t, physics.WorldDef{Capacity: physics.Capacity{Bodies: 4}})
	def := dynamicAt(3, 0)
	def.Velocity = geom.Vec{X: 2}
	def.Spin = 3
	def.UserData = 5
	whole := w.add(def, geom.Box(1, 1), physics.ShapeDef{Density: physics.Some(2), Restitution: 0.5})
	shatter := func(pieces ...geom.Shape) func() error {
		return func() error { return errorOf(w.Shatter(whole, physics.ShatterDef{Pieces: pieces})) }
	}
	mentions(t, w.refuses("a bad piece", physics.ErrInvalid, 1, shatter(geom.Box(1, 1), geom.Segment{})), "Shatter: piece 1")
	_ = w.refuses("too many pieces", physics.ErrCapacity, 0, shatter(slices.Repeat([]geom.Shape{geom.Box(1, 1)}, 5)...))

	pieces, err := w.Shatter(whole, physics.ShatterDef{Speed: 1})
	if err != nil || len(pieces) != 4 || w.Body(whole).Valid() {
		t.Fatalf("it makes %d pieces, with %v", len(pieces), err)
	}
	var mass, momentum, angularMomentum float32
	for _, id := range pieces {
		b := w.Body(id)
		arm := b.Center().Sub(def.Position)
		mass += b.Mass()
		momentum += b.Mass() * b.Velocity().X
		angularMomentum += b.MassData().Inertia*b.Spin() + b.Mass()*arm.Cross(b.Velocity())
		near(t, "speed outward", b.Velocity().Sub(def.Velocity).Dot(arm.Unit()), 1, 1e-5)
		if b.UserData() != 5 || w.shapeOf(id).Restitution() != 0.5 {
			t.Error("a piece lost its settings")
		}
	}
	near(t, "mass", mass, 8, 1e-5)
	near(t, "momentum", momentum, 16, 1e-4)
	near(t, "angular momentum", angularMomentum, 16, 1e-4)
}
