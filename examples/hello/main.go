// Hello drops a ball, rewinds the world, and drops it again to the same bits.
package main

import (
	"fmt"
	"log"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func main() {
	w, err := physics.NewWorld(physics.WorldDef{Gravity: geom.Vec{Y: -10}})
	check(err)
	defer w.Close()

	ground, err := w.CreateBody(physics.BodyDef{Position: geom.Pos{Y: -1}})
	check(err)
	_, err = w.CreateShape(ground, geom.Box(50, 1), physics.ShapeDef{})
	check(err)
	ball, err := w.CreateBody(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{Y: 5}})
	check(err)
	_, err = w.CreateShape(ball, geom.Circle{Radius: 0.5}, physics.ShapeDef{Restitution: 0.3})
	check(err)

	start := make([]byte, w.SnapshotSize())
	_, err = w.Snapshot(start)
	check(err)

	var hashes [2]uint64
	for try := range hashes {
		check(w.Restore(start))
		fmt.Printf("the ball falls from %.1f m", w.Body(ball).Position().Y)
		for range 3 * 60 {
			check(w.Step(1.0/60, 4))
		}
		fmt.Printf(", and comes to rest at %.1f m\n", w.Body(ball).Position().Y)
		hashes[try] = w.Hash()
	}
	fmt.Println("the same bits:", hashes[0] == hashes[1])
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
