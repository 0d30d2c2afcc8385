package recording_test

import (
	"context"
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
)

// Two machines work out a jump a little differently. Errors are left unchecked for brevity.
func ExampleCompare() {
	play := func(jump float32) *recording.Run {
		w, _ := physics.NewWorld(physics.WorldDef{Gravity: geom.Vec{Y: -10}})
		defer w.Close()
		player, _ := w.CreateBody(physics.BodyDef{Type: physics.Dynamic})

		rec := recording.Record(w, recording.Options{}) // or Create, for a file
		rec.Label(player, "player 2")
		for step := 1; step <= 600; step++ {
			if step == 412 {
				w.Body(player).SetVelocity(geom.Vec{Y: jump})
			}
			_ = w.Step(1.0/60, 4)
		}
		_ = rec.Close()
		return rec.Run()
	}

	found, _ := recording.Compare(context.Background(), play(1.55), play(1.5500001))
	field := found.Objects[0].Fields[0]
	fmt.Println("step", found.Step, "by", found.Cause)
	fmt.Println(found.CallB)
	fmt.Println(field.A.Name, "is", field.Ulps(), "ulp apart")
	// Output:
	// step 412 by calls
	// SetVelocity(body 0 "player 2", {0, 1.5500001})
	// velocity.y is 1 ulp apart
}
