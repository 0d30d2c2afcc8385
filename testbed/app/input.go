package app

import (
	"image"
	"slices"
	"time"

	"github.com/retrace/retrace/render"
)

// Input is the window and the user's hands in one frame.
type Input struct {
	Elapsed time.Duration // since the frame before
	Size    image.Point   // of the window, in pixels
	Scale   float64       // the display's pixels per point

	Pointer     render.Point
	Left, Right Button
	Wheel       float64 // notches away from the user

	Held, Pressed  []Key
	Shift, Control bool // Control is Command on macOS

	Dropped []string // paths of files dropped on the window
}

// Button is a mouse button. A click shorter than a frame is pressed and not held.
type Button struct{ Held, Pressed bool }

// Key is a key's place on a US keyboard, by its web name less any "Key": "A",
// "Period", "ArrowLeft", "F5".
type Key string

func (in *Input) held(k Key) bool    { return slices.Contains(in.Held, k) }
func (in *Input) pressed(k Key) bool { return slices.Contains(in.Pressed, k) }

func (in *Input) over(r image.Rectangle) bool {
	return in.Pointer.X >= 0 && in.Pointer.Y >= 0 && image.Pt(int(in.Pointer.X), int(in.Pointer.Y)).In(r)
}

// repeat fires the last key pressed again and again while it is held.
type repeat struct {
	key  Key
	wait time.Duration
}

func (r *repeat) fires(in *Input, k Key) bool {
	const delay, interval = 400 * time.Millisecond, 40 * time.Millisecond
	if in.pressed(k) {
		r.key, r.wait = k, delay
		return true
	}
	if r.key != k || !in.held(k) {
		return false
	}
	// One slow frame must not turn a tap into a hold.
	if r.wait -= min(in.Elapsed, 2*interval); r.wait > 0 {
		return false
	}
	r.wait = interval
	return true
}
