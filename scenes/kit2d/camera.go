package kit2d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/scenes/kit/role"
)

// CameraBody returns the body that the view should stay centered on, if w has one.
// It is the first body of its world, and has no shape. Being a body, it rewinds
// and blends with the rest.
func CameraBody(w *physics.World) (physics.BodyID, bool) {
	for id := range w.Bodies() {
		return id, w.Body(id).UserData() == role.Camera
	}
	return physics.BodyID{}, false
}
