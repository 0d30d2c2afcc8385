package session

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
)

// This file reads from a 3D world what its stored fields do not say.

func counts3D(w *physics3d.World) Counts {
	c := w.Counters()
	return Counts{Bodies: c.Bodies, AwakeBodies: c.AwakeBodies, Touching: c.Touching, Pools: pools(w.Capacity(), c)}
}

func touches3D(w *physics3d.World, o recording.Object) map[shapePair]Touch {
	touches := map[shapePair]Touch{}
	id, body := body3D(w, o)
	for _, c := range body.Contacts(nil) {
		other := c.BodyA
		if other == id {
			other = c.BodyB
		}
		// A shape has a contact with a mesh for each direction in which it touches that.
		pair := unordered(c.ShapeA.Index(), c.ShapeB.Index())
		touches[pair] = Touch{Other: recording.ObjectOf(other), Points: touches[pair].Points + c.Count}
	}
	return touches
}

// body3D returns the body that is in a slot, or one that is not valid.
func body3D(w *physics3d.World, o recording.Object) (physics3d.BodyID, physics3d.Body) {
	for id := range w.Bodies() {
		if o.Kind == "body" && id.Index() == o.Index {
			return id, w.Body(id)
		}
	}
	return physics3d.BodyID{}, w.Body(physics3d.BodyID{})
}

// Geometry returns the geometry of a shape of a 3D world, or nil for any other object.
func (s *State) Geometry(o recording.Object) geom3d.Shape {
	w, ok := s.world.(*physics3d.World)
	if !ok || o.Kind != "shape" {
		return nil
	}
	for id := range w.Shapes() {
		if id.Index() == o.Index {
			return w.Shape(id).Geometry()
		}
	}
	return nil
}

// SetRotation is an [Session.Edit] that turns a body of a 3D scene about its origin.
func (s *Session) SetRotation(o recording.Object, rotation geom3d.Quat) error {
	return s.Edit(func(world physics.AnyWorld) {
		if w, ok := world.(*physics3d.World); ok {
			_, body := body3D(w, o)
			body.SetPose(body.Position(), rotation)
		}
	})
}
