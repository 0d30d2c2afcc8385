package inspect

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit2d"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func world(t *testing.T, name string) *physics.World {
	t.Helper()
	if name == "pond" {
		w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Particles: 8, Volumes: 1}})
		check(t, err)
		_, err = w.CreateParticle(physics.ParticleDef{})
		check(t, err)
		_, err = w.CreateVolume(physics.VolumeDef{Bounds: geom.Bounds{}.Grow(5)})
		check(t, err)
		return w
	}
	scene, err := scenes.Find(name)
	check(t, err)
	play, err := kit2d.New(scene, 1)
	check(t, err)
	check(t, play.Run(0, 5))
	return play.World
}

// bounce is a labeled ball that is pushed before steps 5 and 700, and lands in between.
// Another body is pushed at every step.
func bounce(t *testing.T) (*recording.Run, *physics.World, Object) {
	w, err := physics.NewWorld(physics.WorldDef{Gravity: geom.Vec{Y: -10}})
	check(t, err)
	rec := recording.Record(w, recording.Options{})
	var ids []physics.BodyID
	for _, def := range []physics.BodyDef{{}, {Type: physics.Dynamic, Position: geom.Pos{Y: 6}}, {Type: physics.Dynamic, Position: geom.Pos{X: 50}}} {
		id, err := w.CreateBody(def)
		check(t, err)
		_, err = w.CreateShape(id, geom.Box(0.5, 0.5), physics.ShapeDef{})
		check(t, err)
		ids = append(ids, id)
	}
	rec.Label(ids[1], "Player 2")
	for step := 1; step <= 710; step++ {
		w.Body(ids[2]).SetVelocity(geom.Vec{})
		if step == 5 || step == 700 {
			w.Body(ids[1]).ApplyImpulse(geom.Vec{Y: -0.001})
		}
		check(t, w.Step(1.0/60, 4))
	}
	check(t, rec.Close())
	return rec.Run(), w, recording.ObjectOf(ids[1])
}
