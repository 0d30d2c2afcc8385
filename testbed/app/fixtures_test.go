package app

import (
	"path/filepath"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/settings"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func scene(t testing.TB, name string) *kit.Scene {
	t.Helper()
	s, err := scenes.Find(name)
	check(t, err)
	return s
}

// game records three balls, far apart, as a game with rollback would. It pushes the
// last of them at step 40.
func game(t testing.TB, steps int, push float32) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "game.rtr")
	w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 8}})
	check(t, err)
	rec, err := recording.Create(path, w, recording.Options{CallSites: true, Facts: map[string]string{"map": "arena"}})
	check(t, err)
	var ball physics.BodyID
	for _, x := range []float64{0, 2, 500} {
		ball, err = w.CreateBody(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: x}})
		check(t, err)
		_, err = w.CreateShape(ball, geom.Circle{Radius: 0.5}, physics.ShapeDef{})
		check(t, err)
	}
	rec.Label(ball, "player 2")
	before := make([]byte, w.MaxSnapshotSize())
	for step := 1; step <= steps; step++ {
		switch step {
		case 20:
			n, err := w.Snapshot(before)
			check(t, err)
			w.Body(ball).SetSpin(9)
			check(t, w.Step(1.0/60, 4))
			check(t, w.Step(1.0/60, 4))
			check(t, w.Restore(before[:n]))
		case 40:
			rec.Input(1, []byte{0xbe, 0xef})
			w.Body(ball).SetVelocity(geom.Vec{X: push})
		}
		check(t, w.Step(1.0/60, 4))
		if step == 40 {
			rec.Note("kick-off")
			rec.Value("health", 75)
			rec.Draw(recording.Figure{Shape: recording.Text, A: geom.Pos{X: 500, Y: -2}, Text: "aiming"})
		}
	}
	check(t, rec.Close())
	return path
}

// busyGame records a ball that gets many calls in step 3, with the given ones among the last.
func busyGame(t *testing.T, calls func(*physics.World, physics.Body)) string {
	t.Helper()
	w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 4}})
	check(t, err)
	id, err := w.CreateBody(physics.BodyDef{Type: physics.Dynamic})
	check(t, err)
	_, err = w.CreateShape(id, geom.Circle{Radius: 0.5}, physics.ShapeDef{})
	check(t, err)
	path := filepath.Join(t.TempDir(), "busy.rtr")
	rec, err := recording.Create(path, w, recording.Options{CallSites: true})
	check(t, err)
	for step := 1; step <= 5; step++ {
		if step == 3 {
			for i := range 30 {
				w.Body(id).SetSpin(float32(i))
			}
			calls(w, w.Body(id))
		}
		check(t, w.Step(1.0/60, 4))
	}
	check(t, rec.Close())
	return path
}

func kept(t *testing.T) *settings.Settings {
	s, err := settings.Load(t.TempDir())
	check(t, err)
	return s
}

var topBox = geom.Pos{Y: 19.45}

// pushes records three balls for five steps, and pushes some of them before the third.
func pushes(t *testing.T, balls ...int) string {
	t.Helper()
	w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 3}})
	check(t, err)
	var ids []physics.BodyID
	for i := range 3 {
		id, err := w.CreateBody(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: float64(2 * i)}})
		check(t, err)
		_, err = w.CreateShape(id, geom.Circle{Radius: 0.5}, physics.ShapeDef{})
		check(t, err)
		ids = append(ids, id)
	}
	path := filepath.Join(t.TempDir(), "pushes.rtr")
	rec, err := recording.Create(path, w, recording.Options{})
	check(t, err)
	for step := 1; step <= 5; step++ {
		for i := 0; step == 3 && i < len(balls); i++ {
			w.Body(ids[balls[i]]).ApplyImpulse(geom.Vec{X: 1})
		}
		check(t, w.Step(1.0/60, 4))
	}
	check(t, rec.Close())
	return path
}
