package scenes

import (
	"image/color"

	"github.com/retrace/retrace/physics"
)

// Roles are the user data of shapes and bodies. They travel in tapes, so a saved
// scene keeps its colours and its camera. The high bits set them apart from the
// user data of other programs.
const (
	roleCamera uint64 = 0x5ce9e5<<40 + iota
	rolePlayer
	roleBall
	roleWood
	roleCoin
	roleGoal
	roleExhibit
	roleZone
	roleKept // of a body that a rule needs, and that the user therefore cannot delete
	roleToy
)

// Tint returns the colour that a scene gave to a shape, from its user data.
func Tint(userData uint64) (color.NRGBA, bool) {
	switch userData {
	case rolePlayer, roleBall:
		return color.NRGBA{255, 122, 162, 255}, true
	case roleWood:
		return color.NRGBA{226, 174, 120, 255}, true
	case roleToy:
		return color.NRGBA{250, 200, 110, 255}, true
	case roleGoal, roleZone:
		return color.NRGBA{104, 226, 186, 255}, true
	}
	return color.NRGBA{}, false
}

// Camera returns the body that the view should stay centred on, if w has one.
// It is the first body of its world, and has no shape. Being a body, it rewinds
// and blends with the rest.
func Camera(w *physics.World) (physics.BodyID, bool) {
	for id := range w.Bodies() {
		return id, w.Body(id).UserData() == roleCamera
	}
	return physics.BodyID{}, false
}
