package kit

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
)

// Input is all that a player does in one step. The zero value does nothing.
type Input struct {
	Pointer geom.Pos // in a 2D scene
	Ray     Ray      // the pointer, in a 3D scene
	Value   float32  // for Setting
	Held    Buttons
	Pressed Buttons // went down since the step before
	Drag    Drag
	Setting uint8 // 1 + the index of a setting to change, or 0
}

// Ray is the line from the eye through the pointer. One with no direction points at nothing.
type Ray struct {
	Origin    geom3d.Pos
	Direction geom3d.Vec // of any length
}

// RayThrough returns the ray from an eye through a place.
func RayThrough(eye, place geom3d.Pos) Ray { return Ray{Origin: eye, Direction: place.Sub(eye).Unit()} }

// pointerIsFinite reports whether the pointer and the ray hold no infinity and no NaN.
func (in Input) pointerIsFinite() bool {
	origin := in.Ray.Origin
	direction := in.Ray.Direction
	sum := 0.0
	for _, x := range [...]float64{
		in.Pointer.X, in.Pointer.Y, origin.X, origin.Y, origin.Z,
		float64(direction.X), float64(direction.Y), float64(direction.Z),
	} {
		sum += math.Abs(x)
	}
	return sum <= math.MaxFloat64
}

// Buttons is a set of a game's buttons.
type Buttons uint16

// The buttons.
const (
	Left Buttons = 1 << iota
	Right
	Jump
	Fire
	Down

	Drop    // a shape, at the pointer
	Shoot   // a ball, at the pointer
	Explode // at the pointer
	Delete  // the body at the pointer

	// On a floor in 3D, "up" leads away from the viewer, so it cannot also be the jump.
	Away // the opposite of Down
	Hop  // a jump

	// Tools are the buttons that work in every scene.
	Tools = Drop | Shoot | Explode | Delete
)

// Has reports whether b holds any of the buttons in c.
func (b Buttons) Has(c Buttons) bool { return b&c != 0 }

// Steer returns 1 for Right, −1 for Left, and 0 for both or neither.
func (b Buttons) Steer() (way float32) {
	if b.Has(Right) {
		way++
	}
	if b.Has(Left) {
		way--
	}
	return way
}

// Ahead returns 1 for Away, −1 for Down, and 0 for both or neither.
func (b Buttons) Ahead() (way float32) {
	if b.Has(Away) {
		way++
	}
	if b.Has(Down) {
		way--
	}
	return way
}

// Drag is what the pointer does to the bodies under it.
type Drag uint8

// The stages of a drag.
const (
	DragNone  Drag = iota
	DragStart      // let go of any body, and take the one at the pointer
	DragMove       // pull the body towards the pointer
	DragEnd        // let go
)
