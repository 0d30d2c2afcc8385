package scenes

import (
	"github.com/retrace/retrace/physics"
)

// Adjust changes one of the scene's settings in w at once, as an [Input] would before a step.
func (s *Scene) Adjust(w *physics.World, setting int, value float32) {
	s.adjust(w, Input{Setting: uint8(setting + 1), Value: value})
}

// ReadsPointer reports whether the scene follows the pointer even while nothing is pressed.
func (s *Scene) ReadsPointer() bool { return s == &queries }

// Dragging reports whether a drag holds a body of w.
func Dragging(w *physics.World) bool {
	for id := range w.Joints() {
		joint := w.Joint(id)
		if joint.Kind() == physics.MouseJoint && joint.UserData() == 0 {
			return true
		}
	}
	return false
}
