// Replay records a run to a file, and then plays it back with nothing but that file.
// The testbed and the retrace command open the file too.
//
//	go run ./examples/replay -o topple.rtr
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
)

func main() {
	path := flag.String("o", "topple.rtr", "the `file` to write")
	flag.Parse()
	if err := record(*path); err != nil {
		log.Fatal(err)
	}
	if err := replay(os.Stdout, *path); err != nil {
		log.Fatal(err)
	}
}

// record stands a pillar up, and after a second knocks it over.
func record(path string) (err error) {
	w, err := physics.NewWorld(physics.WorldDef{Gravity: geom.Vec{Y: -10}})
	if err != nil {
		return err
	}
	defer w.Close()

	ground, groundErr := w.CreateBody(physics.BodyDef{Position: geom.Pos{Y: -1}})
	_, floorErr := w.CreateShape(ground, geom.Box(50, 1), physics.ShapeDef{})
	pillar, pillarErr := w.CreateBody(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{Y: 2}})
	_, stoneErr := w.CreateShape(pillar, geom.Box(0.3, 2), physics.ShapeDef{})
	if err := errors.Join(groundErr, floorErr, pillarErr, stoneErr); err != nil {
		return err
	}

	rec, err := recording.Create(path, w, recording.Options{CallSites: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, rec.Close()) }() // a full disk is reported here
	rec.Label(pillar, "pillar")

	for range 5 * 60 {
		if w.StepCount() == 60 {
			rec.Note("the push")
			w.Body(pillar).ApplyImpulseAt(geom.Vec{X: 2}, geom.Pos{Y: 4})
		}
		if err := w.Step(1.0/60, 4); err != nil {
			return err
		}
	}
	return nil
}

// replay checks a recording, and plays it from its last note.
func replay(out io.Writer, path string) error {
	ctx := context.Background()
	run, err := recording.OpenFile(ctx, path, recording.ReadOptions{})
	if err != nil {
		return err
	}
	defer func() { _ = run.Close() }()
	if err := run.Verify(ctx); err != nil {
		return err
	}
	fmt.Fprintf(out, "steps %d to %d repeat bit for bit\n", run.First(), run.Last())

	cursor, err := run.Cursor()
	if err != nil {
		return err
	}
	defer cursor.Close()
	for step, note := range run.Notes() {
		fmt.Fprintf(out, "step %d: %s\n", step, note)
		if err := cursor.Seek(step); err != nil {
			return err
		}
	}
	for cursor.Next() {
		for move := range cursor.World().BodyMoves() { // a game would draw the world here
			if move.FellAsleep {
				name := run.Label(cursor.World(), recording.ObjectOf(move.Body))
				fmt.Fprintf(out, "the %s ends with its middle %.1f m up\n", name, move.Pose.Position.Y)
			}
		}
	}
	return cursor.Err()
}
