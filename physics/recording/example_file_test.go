package recording_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
)

// A file is written as the game runs, and read without it. Most errors are left unchecked for brevity.
func ExampleCreate() {
	folder, _ := os.MkdirTemp("", "example")
	defer func() { _ = os.RemoveAll(folder) }()
	path := filepath.Join(folder, "match.rtr")

	w, _ := physics.NewWorld(physics.WorldDef{})
	puck, _ := w.CreateBody(physics.BodyDef{Type: physics.Dynamic})
	rec, _ := recording.Create(path, w, recording.Options{Facts: map[string]string{"map": "rink"}})
	rec.Label(puck, "puck")
	w.Body(puck).SetVelocity(geom.Vec{X: 3})
	for range 600 {
		_ = w.Step(1.0/60, 4)
	}
	if err := rec.Close(); err != nil {
		log.Print(err) // such as a full disk
	}

	run, _ := recording.OpenFile(context.Background(), path, recording.ReadOptions{})
	defer func() { _ = run.Close() }()
	calls, _ := run.Calls(1)
	fmt.Println(run.Last(), "steps on the", run.Info().Facts["map"], "from", calls[0])

	cursor, _ := run.Cursor()
	_ = cursor.Seek(120)
	fmt.Printf("after 2 s: x = %.1f m\n", cursor.World().Body(puck).Position().X)
	// Output:
	// 600 steps on the rink from SetVelocity(body 0 "puck", {3, 0})
	// after 2 s: x = 6.0 m
}

// A flight recorder keeps the last seconds of a long run, for an instant replay.
func ExampleRecord() {
	w, _ := physics.NewWorld(physics.WorldDef{})
	puck, _ := w.CreateBody(physics.BodyDef{Type: physics.Dynamic, Velocity: geom.Vec{X: 1}})
	rec := recording.Record(w, recording.Options{Keep: 5 * time.Second})
	defer func() { _ = rec.Close() }()
	for range 3600 {
		_ = w.Step(1.0/60, 4)
	}

	run := rec.Run()
	fmt.Println("the start is forgotten:", run.First() > 0)
	cursor, _ := run.Cursor()
	_ = cursor.Seek(run.Last() - 3*60)
	for cursor.Next() {
		if cursor.Step()%60 == 0 {
			fmt.Printf("x = %.0f m\n", cursor.World().Body(puck).Position().X)
		}
	}
	// Output:
	// the start is forgotten: true
	// x = 58 m
	// x = 59 m
	// x = 60 m
}
