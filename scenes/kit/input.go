package kit

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit/calc"
)

// Input is all that a player does in one step. The zero value does nothing.
type Input struct {
	Pointer geom.Pos
	Value   float32 // for Setting
	Held    Buttons
	Pressed Buttons // went down since the step before
	Drag    Drag
	Setting uint8 // 1 + the index of a setting to change, or 0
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

// Drag is what the pointer does to the bodies under it.
type Drag uint8

// The stages of a drag.
const (
	DragNone  Drag = iota
	DragStart      // let go of any body, and take the one at the pointer
	DragMove       // pull the body towards the pointer
	DragEnd        // let go
)

// PressEvery returns a script that presses buttons once in each period of some steps, at
// a random step of its second half, with the pointer at a random place in a box.
func PressEvery(buttons Buttons, period uint64, box geom.Bounds) func(seed, step uint64) Input {
	return func(seed, step uint64) Input {
		pressAt := period/2 + uint64(float32(period/2)*calc.Random(seed, step/period))
		if step%period != pressAt {
			return Input{}
		}
		size := box.Max.Sub(box.Min)
		x := float32(size.X * calc.Random(seed, step))
		y := float32(size.Y * calc.Random(seed, step+1))
		return Input{Held: buttons, Pressed: buttons, Pointer: calc.Offset(box.Min, x, y)}
	}
}
