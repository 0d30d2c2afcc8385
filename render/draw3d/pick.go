package draw3d

import (
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render/render3d"
)

// Each kind of object has a range of ids for picking, and none has 0, which is for scenery.
const (
	firstShapePickID    = 1
	firstSoftBodyPickID = 1 << 40
)

func shapePickID(id physics3d.ShapeID) uint64       { return firstShapePickID + uint64(id.Index()) }
func softBodyPickID(id physics3d.SoftBodyID) uint64 { return firstSoftBodyPickID + uint64(id.Index()) }

// PickedShape returns the shape that a hit is on, or none. The hit is from a picture of what [World] has added for w.
// The ids that World gives are below 1<<48, so use higher ones for your own shapes in that list.
func PickedShape(w *physics3d.World, hit render3d.Hit) physics3d.ShapeID {
	for id := range w.Shapes() {
		if shapePickID(id) == hit.ID {
			return id
		}
	}
	return physics3d.ShapeID{}
}

// PickedSoftBody is [PickedShape] for a soft body.
func PickedSoftBody(w *physics3d.World, hit render3d.Hit) physics3d.SoftBodyID {
	for id := range w.SoftBodies() {
		if softBodyPickID(id) == hit.ID {
			return id
		}
	}
	return physics3d.SoftBodyID{}
}
