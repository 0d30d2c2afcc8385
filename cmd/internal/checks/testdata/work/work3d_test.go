package work

import (
	"errors"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// decks3D is ten steps of 20 fast balls, high above 2,000 meshes that stand still. A crate sleeps on each.
func decks3D(deckType physics3d.BodyType) job {
	const decks, balls = 2000, 20
	return func(t testing.TB) func() {
		must := func(errs ...error) {
			if err := errors.Join(errs...); err != nil {
				t.Fatal(err)
			}
		}
		w, err := physics3d.NewWorld(physics3d.WorldDef{Capacity: physics3d.Capacity{Bodies: 2*decks + balls}})
		deck, meshErr := geom3d.NewMesh([]geom3d.Vec{{X: -1, Z: -1}, {Z: 1}, {X: 1, Z: -1}}, []uint32{0, 1, 2})
		must(err, meshErr)
		add := func(def physics3d.BodyDef, shape geom3d.Shape) {
			id, err := w.CreateBody(def)
			_, shapeErr := w.CreateShape(id, shape, physics3d.ShapeDef{})
			must(err, shapeErr)
		}
		for i := range decks {
			at := geom3d.Pos{X: float64(i % 50 * 3), Z: float64(i / 50 * 3)}
			add(physics3d.BodyDef{Type: deckType, Position: at, Asleep: true}, deck)
			add(physics3d.BodyDef{Type: physics3d.Dynamic, Position: at.Add(geom3d.Vec{Y: 0.2}), Asleep: true}, geom3d.Box(0.2, 0.2, 0.2))
		}
		for i := range balls {
			at := geom3d.Pos{Y: 20, Z: float64(3 * i)}
			add(physics3d.BodyDef{Type: physics3d.Dynamic, Position: at, Velocity: geom3d.Vec{X: 30}}, geom3d.Sphere{Radius: 0.1})
		}
		steps := func(count int) {
			for range count {
				must(w.Step(1.0/60, 4))
			}
		}
		steps(2)
		return func() { steps(10) }
	}
}
