package ui

import (
	"image"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/retrace/retrace/render"
)

// Input is the window, the mouse and the keyboard in one frame.
type Input struct {
	Elapsed time.Duration // since the frame before
	Size    image.Point   // of the window, in pixels
	Scale   float64       // the display's pixels per point

	Pointer     render.Point
	Left, Right Button
	Wheel       float64 // notches away from the user; a trackpad gives fractions
	WheelX      float64 // notches towards the left, so that what is shown moves right

	Keyboard       Keyboard // for showing shortcuts; Held and Pressed are already translated
	Held, Pressed  []Key
	Shift, Control bool // Control is Command on macOS
	Typed          string
	// Last is the one of Pressed that is known to have come after the others and after Typed, or "".
	Last Key
}

// Button is a mouse button. A click shorter than a frame is pressed and not held.
type Button struct{ Held, Pressed bool }

// Key is a key by its web name less any "Key": "A", "Period", "ArrowLeft", "F5". It is
// the key that has this meaning in the user's layout, wherever that is: see [Keyboard].
type Key string

// Idle returns the same window with nobody at it.
func (in Input) Idle() Input {
	return Input{Elapsed: in.Elapsed, Size: in.Size, Scale: in.Scale, Keyboard: in.Keyboard, Pointer: render.Point{X: -1, Y: -1}}
}

// Down reports whether a key is held.
func (in Input) Down(k Key) bool { return slices.Contains(in.Held, k) }

// Struck reports whether a key went down since the frame before.
func (in Input) Struck(k Key) bool { return slices.Contains(in.Pressed, k) }

// LastOf returns [Input.Last], given the keys that were struck in a frame and are still down. A typist has let go of
// those before, so if only one is left, it came last.
func LastOf(stillDown []Key) Key {
	keys := slices.DeleteFunc(slices.Clone(stillDown), func(k Key) bool { return slices.Contains(modifiers, k) })
	if len(keys) != 1 {
		return ""
	}
	return keys[0]
}

// TypedLast reports whether a key ended the frame by typing its letter. It is then no shortcut, whatever Control
// says: that is set for the whole of the frame in which Ctrl is let go.
func (in Input) TypedLast(k Key) bool {
	modifierStruck := slices.ContainsFunc(modifiers, in.Struck)
	return k == in.Last && len(k) == 1 && !modifierStruck && strings.HasSuffix(in.Typed, strings.ToLower(string(k)))
}

// Entered reports whether either Enter key was struck.
func (in Input) Entered() bool { return in.Struck("Enter") || in.Struck("NumpadEnter") }

// PanPerNotch is the points that a notch of sideways scrolling pans by.
const PanPerNotch = 60

// Notches returns Wheel and WheelX, limited so that no one frame throws a view far away.
func (in Input) Notches() (wheel, sideways float64) {
	const most = 10
	return min(max(in.Wheel, -most), most), min(max(in.WheelX, -most), most)
}

// Over reports whether the pointer is in r.
func (in Input) Over(r image.Rectangle) bool { return within(in.Pointer, r) }

func within(p render.Point, r image.Rectangle) bool {
	return p.X >= 0 && p.Y >= 0 && image.Pt(int(p.X), int(p.Y)).In(r)
}

func distance(p, q render.Point) float64 { return math.Hypot(float64(p.X-q.X), float64(p.Y-q.Y)) }

// repeat fires the last key pressed again and again while it is held.
type repeat struct {
	key   Key
	wait  time.Duration
	fires bool
}

func (r *repeat) update(in *Input) {
	const delay, interval = 400 * time.Millisecond, 40 * time.Millisecond
	r.fires = false
	for _, k := range in.Pressed {
		if !slices.Contains(modifiers, k) {
			r.key = k
			r.wait = delay
			return
		}
	}
	// One slow frame must not turn a tap into a hold.
	r.wait -= min(in.Elapsed, 2*interval)
	if r.wait <= 0 && in.Down(r.key) {
		r.wait = interval
		r.fires = true
	}
}

var modifiers = []Key{
	"Shift", "ShiftLeft", "ShiftRight", "Control", "ControlLeft", "ControlRight",
	"Alt", "AltLeft", "AltRight", "Meta", "MetaLeft", "MetaRight",
}
