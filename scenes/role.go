package scenes

import (
	"image/color"

	"github.com/retrace/retrace/physics"
)

// Roles are the user data of shapes and bodies. They travel in tapes, so a saved
// scene keeps its colors and its camera. The high bits set them apart from the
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
	roleTurf
	roleLedge
	roleBelt
	roleLift
	roleTrestle
	rolePlank
	roleCrate
	roleLog
	roleSpikes
	roleCheckpoint
	roleSteel
	roleDomino
	roleBrittle
)

// These have a number added to them.
const (
	roleHue   uint64 = 0x5ce9e5<<40 + 1<<16
	roleCloth uint64 = 0x5ce9e5<<40 + 2<<16
)

const hues = 12

// wheel is the colors that tell things of one kind apart.
var wheel = [hues]color.NRGBA{
	{104, 178, 255, 255}, {96, 204, 240, 255}, {96, 222, 214, 255}, {116, 226, 170, 255}, {176, 228, 128, 255}, {240, 218, 110, 255},
	{255, 184, 108, 255}, {255, 148, 124, 255}, {255, 128, 168, 255}, {230, 136, 220, 255}, {188, 148, 250, 255}, {144, 160, 255, 255},
}

// hue returns the role of the nth color round the wheel.
func hue(n int) uint64 { return roleHue + uint64(n%hues) }

// Tint returns the color that a scene gave to a shape, from its user data.
func Tint(userData uint64) (color.NRGBA, bool) {
	if n := userData - roleHue; n < hues {
		return wheel[n], true
	}
	switch userData {
	case roleSteel:
		return color.NRGBA{104, 120, 160, 255}, true
	case roleCloth:
		return color.NRGBA{}, true // the knots are larger than they look
	case rolePlayer, roleBall:
		return color.NRGBA{255, 122, 162, 255}, true
	case roleWood, roleCrate, roleLog, rolePlank:
		return color.NRGBA{226, 174, 120, 255}, true
	case roleToy:
		return color.NRGBA{250, 200, 110, 255}, true
	case roleGoal, roleZone:
		return color.NRGBA{104, 226, 186, 255}, true
	}
	return color.NRGBA{}, false
}

// Camera returns the body that the view should stay centered on, if w has one.
// It is the first body of its world, and has no shape. Being a body, it rewinds
// and blends with the rest.
func Camera(w *physics.World) (physics.BodyID, bool) {
	for id := range w.Bodies() {
		return id, w.Body(id).UserData() == roleCamera
	}
	return physics.BodyID{}, false
}
