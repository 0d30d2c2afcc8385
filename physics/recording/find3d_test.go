package recording_test

import (
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
)

func TestConditionsReadTheTouchesAndVectorsOfA3DWorld(t *testing.T) {
	w := must(physics3d.NewWorld(physics3d.WorldDef{Gravity: geom3d.Vec{Y: -10}, Capacity: physics3d.Capacity{Bodies: 8, Characters: 1}}))
	defer w.Close()
	must(w.CreateShape(must(w.CreateBody(physics3d.BodyDef{})), geom3d.Box(20, 0.5, 20), physics3d.ShapeDef{}))
	ball := must(w.CreateBody(physics3d.BodyDef{Type: physics3d.Dynamic, Position: geom3d.Pos{X: 5, Y: 3}, Velocity: geom3d.Vec{Z: 3}}))
	must(w.CreateShape(ball, geom3d.Sphere{Radius: 0.5}, physics3d.ShapeDef{}))
	hero := must(w.CreateCharacter(physics3d.CharacterDef{Position: geom3d.Pos{Y: 1.5}}))
	rec := recording.RecordAny(w, recording.Options{})
	want := map[string][]uint64{}
	for range 60 {
		check(t, w.Step(dt, 4))
		for text, holds := range map[string]bool{
			"character 0 touches body 0": w.Character(hero).Grounded(),
			"body 1 touches anything":    len(w.Body(ball).Contacts(nil)) > 0,
			"body 1 speed > 5":           w.Body(ball).Velocity().Len() > 5,
			"body 1 spinRate > 1":        w.Body(ball).Spin().Len() > 1,
		} {
			if holds {
				want[text] = append(want[text], w.StepCount())
			}
		}
	}
	for text, steps := range want {
		if got := matchingSteps(t, rec.Run(), text); !slices.Equal(got, steps) || len(want) != 4 {
			t.Errorf("%s holds at %v, want %v", text, got, steps)
		}
	}
}
