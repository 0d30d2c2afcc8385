// Hello3d drops a crate into a valley, rewinds the world, and drops it again to the same bits.
package main

import (
	"fmt"
	"log"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

func main() {
	w, err := physics3d.NewWorld(physics3d.WorldDef{Gravity: geom3d.Vec{Y: -10}})
	check(err)
	defer w.Close()

	// The samples are 4 m apart, so the level floor of the valley runs from x = 4 to x = 8.
	valley, err := geom3d.NewHeightField([]float32{
		4, 0, 0, 4,
		4, 0, 0, 4,
		4, 0, 0, 4,
	}, 4, 4)
	check(err)
	ground, err := w.CreateBody(physics3d.BodyDef{})
	check(err)
	_, err = w.CreateShape(ground, valley, physics3d.ShapeDef{})
	check(err)
	crate, err := w.CreateBody(physics3d.BodyDef{Type: physics3d.Dynamic, Position: geom3d.Pos{X: 3, Y: 4, Z: 4}})
	check(err)
	_, err = w.CreateShape(crate, geom3d.Box(0.5, 0.5, 0.5), physics3d.ShapeDef{})
	check(err)

	below, found := w.CastRay(geom3d.Pos{X: 1, Y: 10, Z: 1}, geom3d.Vec{Y: -20}, physics3d.Filter{})
	if found {
		fmt.Printf("a ray meets triangle %d of the slope, at %.1f m\n", below.Triangle, below.Point.Y)
	}

	// A checkpoint shares the ground with the world, however large that is.
	frames, err := physics.NewCheckpointRing(w, 1)
	check(err)
	frames.Save(0)

	var hashes [2]uint64
	for try := range hashes {
		check(frames.Restore(0))
		fmt.Printf("the crate falls from %.1f m", w.Body(crate).Position().Y)
		for range 5 * 60 {
			check(w.Step(1.0/60, 4))
		}
		fmt.Printf(", and comes to rest at %.1f m\n", w.Body(crate).Position().Y)
		hashes[try] = w.Hash()
	}
	fmt.Println("the same bits:", hashes[0] == hashes[1])
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
