// Package role has the user data by which scenes mark what a body or a shape is, and the
// color of each role.
package role

import (
	"image/color"
)

// Roles are the user data of shapes and bodies. They travel in tapes, so a saved
// scene keeps its colors and its camera. The high bits set them apart from the
// user data of other programs.
const (
	Camera uint64 = 0x5ce9e5<<40 + iota
	Player
	Ball
	Wood
	Coin
	Goal
	Exhibit
	Zone
	Protected // of a body that a rule needs, and that the user therefore cannot delete
	Toy
	Turf
	Ledge
	Belt
	Lift
	Trestle
	Plank
	Crate
	Log
	Spikes
	Checkpoint
	Steel
	Domino
	Breakable
	Hidden // of a shape that is not drawn
	Grass
	Stone
	Clay
	Chalk
	Painted // of voxels whose payloads are colors
)

// A number is added to each of these: that of a hue, of a knot of the cloth, or of a column of dolls.
const (
	firstHue uint64 = 0x5ce9e5<<40 + 1<<16
	Cloth    uint64 = 0x5ce9e5<<40 + 2<<16
	Column   uint64 = 0x5ce9e5<<40 + 3<<16
)

// HueCount is how many hues there are.
const HueCount = 12

// HueColors is the colors that tell things of one kind apart.
var HueColors = [HueCount]color.NRGBA{
	{104, 178, 255, 255}, {96, 204, 240, 255}, {96, 222, 214, 255}, {116, 226, 170, 255},
	{176, 228, 128, 255}, {240, 218, 110, 255},
	{255, 184, 108, 255}, {255, 148, 124, 255}, {255, 128, 168, 255}, {230, 136, 220, 255},
	{188, 148, 250, 255}, {144, 160, 255, 255},
}

// Hue returns the role of the nth color round the wheel.
func Hue(n int) uint64 { return firstHue + uint64(n%HueCount) }

// IsHue reports whether user data is one of the roles that [Hue] returns.
func IsHue(userData uint64) bool { return userData-firstHue < HueCount }

// Tint returns the color that a scene gave to a shape, from its user data.
func Tint(userData uint64) (color.NRGBA, bool) {
	if n := userData - firstHue; n < HueCount {
		return HueColors[n], true
	}
	switch userData {
	case Steel:
		return color.NRGBA{104, 120, 160, 255}, true
	case Cloth:
		return color.NRGBA{}, true // The knots are hidden, since they collide as larger than they should look.
	case Hidden:
		return color.NRGBA{}, true
	case Grass:
		return color.NRGBA{96, 158, 104, 255}, true
	case Stone:
		return color.NRGBA{168, 174, 188, 255}, true
	case Clay:
		return color.NRGBA{206, 132, 100, 255}, true
	case Chalk:
		return color.NRGBA{236, 238, 242, 255}, true
	case Player, Ball:
		return color.NRGBA{255, 122, 162, 255}, true
	case Wood, Crate, Log, Plank:
		return color.NRGBA{226, 174, 120, 255}, true
	case Toy:
		return color.NRGBA{250, 200, 110, 255}, true
	case Goal, Zone:
		return color.NRGBA{104, 226, 186, 255}, true
	}
	return color.NRGBA{}, false
}
