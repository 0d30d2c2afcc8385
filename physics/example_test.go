package physics_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// A game guesses an input wrongly, and takes the guess back.
func Example() {
	w, err := physics.NewWorld(physics.WorldDef{Gravity: geom.Vec{Y: -10}})
	if err != nil {
		log.Fatal(err)
	}
	defer w.Close()

	ground, _ := w.CreateBody(physics.BodyDef{Position: geom.Pos{Y: -1}})
	_, _ = w.CreateShape(ground, geom.Box(50, 1), physics.ShapeDef{})
	ball, _ := w.CreateBody(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{Y: 5}})
	_, _ = w.CreateShape(ball, geom.Circle{Radius: 0.5}, physics.ShapeDef{Restitution: 0.8})

	frame := make([]byte, w.MaxSnapshotSize())
	n, _ := w.Snapshot(frame)
	before := w.HashParts()

	w.Body(ball).ApplyImpulse(geom.Vec{X: 3})
	stepped := w.Step(1.0/60, 4)
	fmt.Println("the guess changed:", before.Diff(w.HashParts()))

	restored := w.Restore(frame[:n])
	fmt.Println("taken back:", w.HashParts() == before, errors.Join(stepped, restored))
	// Output:
	// the guess changed: world, bodies
	// taken back: true <nil>
}
