package session

import (
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
)

// This file reads from a 3D world what its stored fields do not say.

func counts3D(w *physics3d.World) Counts {
	c := w.Counters()
	return Counts{Bodies: c.Bodies, AwakeBodies: c.AwakeBodies, Touching: c.Touching, Pools: pools(w.Capacity(), c)}
}

func touches3D(w *physics3d.World, body recording.Object) map[shapePair]Touch {
	touches := map[shapePair]Touch{}
	for id := range w.Bodies() {
		if id.Index() != body.Index {
			continue
		}
		for _, c := range w.Body(id).Contacts(nil) {
			other := c.BodyA
			if other == id {
				other = c.BodyB
			}
			// A shape has a contact with a mesh for each direction in which it touches that.
			pair := unordered(c.ShapeA.Index(), c.ShapeB.Index())
			touches[pair] = Touch{Other: recording.ObjectOf(other), Points: touches[pair].Points + c.Count}
		}
	}
	return touches
}
