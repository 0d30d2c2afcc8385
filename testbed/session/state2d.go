package session

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

// This file reads from a 2D world what its stored fields do not say.

func counts2D(w *physics.World) Counts {
	c := w.Counters()
	return Counts{Bodies: c.Bodies, AwakeBodies: c.AwakeBodies, Touching: c.Touching, Pools: pools(w.Capacity(), c)}
}

func touches2D(w *physics.World, body recording.Object) map[shapePair]Touch {
	id, _ := recording.Inspect(w).Body(body)
	touches := map[shapePair]Touch{}
	for _, c := range w.Body(id).Contacts(nil) {
		other := c.BodyA
		if other == id {
			other = c.BodyB
		}
		touches[unordered(c.ShapeA.Index(), c.ShapeB.Index())] = Touch{Other: recording.ObjectOf(other), Points: c.Count}
	}
	return touches
}
