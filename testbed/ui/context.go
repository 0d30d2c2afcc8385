// Package ui is the testbed's widgets. They are immediate: each frame, one call
// draws a widget into a display list and says what the user did to it. So the
// window, the software renderer and the tests all get the same picture.
//
// Rectangles are in pixels, and constants in points; [Context.Px] converts.
// Widgets that take a pointer to a rectangle cut their room from it.
package ui

import (
	"image"
	"time"

	"github.com/retrace/retrace/render"
)

// Context is what the widgets of a window share. The zero value is ready for Begin.
type Context struct {
	In     Input   // idle while muted
	Scale  float64 // pixels per point
	Cursor Cursor  // what the widgets of this frame ask for

	real     Input
	muted    bool
	press    press
	repeat   repeat
	focus    focus
	hint     hint
	copying  copying
	fonts    metrics
	layers   []*Canvas
	used     int
	deferred []func()
}

// Cursor is a shape of the mouse pointer.
type Cursor uint8

// The shapes.
const (
	CursorArrow Cursor = iota
	CursorLeftRight
	CursorUpDown
)

// press is where the left button last went down. A drag belongs to the widget that took
// the press, even if another one comes to lie there.
type press struct {
	at     render.Point
	age    time.Duration
	double bool
	down   bool            // in this frame or the one before, so that a widget sees the release
	owner  image.Rectangle // of the widget that is being dragged
}

// Begin starts a frame.
func (x *Context) Begin(in Input, scale float64) {
	const doubleClick = 400 * time.Millisecond
	x.press.down = in.Left.Pressed || x.real.Left.Held
	x.press.age += in.Elapsed
	if in.Left.Pressed {
		double := x.press.age < doubleClick && !x.press.double && distance(x.press.at, in.Pointer) < 4*scale
		x.press = press{at: in.Pointer, double: double, down: true}
	}
	x.In = in
	x.real = in
	x.Scale = scale
	x.Cursor = CursorArrow
	x.muted = false
	x.used = 0
	x.repeat.update(&in)
	x.focus.begin()
	x.hint.begin()
	x.copying = copying{}
}

// End finishes a frame, with any hint on top.
func (x *Context) End() {
	x.Mute(false)
	x.drawHint()
}

// Later defers an action until the frame is drawn, so that no widget sees what it shows
// change under it. A nil action is ignored.
func (x *Context) Later(action func()) {
	if action != nil {
		x.deferred = append(x.deferred, action)
	}
}

// RunDeferred runs the deferred actions in order, except at times when allowed says no.
// What those defer in turn is dropped, as its frame is over.
func (x *Context) RunDeferred(allowed func() bool) {
	for _, action := range x.deferred {
		if allowed() {
			action()
		}
	}
	x.deferred = x.deferred[:0]
}

// Mute hides the keyboard and the mouse from the widgets that follow, or gives
// them back. What lies under a menu or a dialog is drawn muted.
func (x *Context) Mute(muted bool) {
	x.muted = muted
	x.In = x.real
	if muted {
		x.In = x.real.Idle()
	}
}

// TakePress hides this frame's press of the left button from the widgets that follow.
func (x *Context) TakePress() {
	x.In.Left.Pressed = false
	x.real.Left.Pressed = false
}

// Layer returns an empty canvas that lies above all earlier ones of this frame.
func (x *Context) Layer(clip image.Rectangle) *Canvas {
	if x.used == len(x.layers) {
		x.layers = append(x.layers, &Canvas{Context: x})
	}
	c := x.layers[x.used]
	x.used++
	c.Reset(clip)
	return c
}

// Popup is like Layer, for a menu or a dialog, and covers the window.
func (x *Context) Popup() *Canvas {
	return x.Layer(image.Rectangle{Max: x.In.Size})
}

// Lists returns the frame's picture, bottom layer first.
func (x *Context) Lists() []*render.List {
	lists := make([]*render.List, x.used)
	for i := range lists {
		lists[i] = &x.layers[i].List
	}
	return lists
}

// Px converts points to pixels.
func (x *Context) Px(points float64) int { return int(points*x.Scale + 0.5) }

// Repeats reports whether a key was pressed, or has been held until it fires again.
func (x *Context) Repeats(k Key) bool {
	return x.In.Struck(k) || !x.muted && x.repeat.fires && x.repeat.key == k
}

// Arrows returns 1 if the down arrow fires, −1 for the up arrow, and otherwise 0.
func (x *Context) Arrows() int {
	switch {
	case x.Repeats("ArrowDown"):
		return 1
	case x.Repeats("ArrowUp"):
		return -1
	}
	return 0
}

// Canvas is one layer of the picture, with the widgets to fill it.
type Canvas struct {
	render.List
	*Context
}

// Hovered reports whether the pointer is over r, and is not dragging something else.
func (c *Canvas) Hovered(r image.Rectangle) bool {
	return c.In.Over(r) && (!c.In.Left.Held || within(c.press.at, r))
}

// Clicked reports whether the left button went down in r.
func (c *Canvas) Clicked(r image.Rectangle) bool { return c.In.Left.Pressed && c.In.Over(r) }

// DoubleClicked reports whether this is the second of two quick clicks in r.
func (c *Canvas) DoubleClicked(r image.Rectangle) bool { return c.Clicked(r) && c.press.double }

// Dragged reports whether a press that began in r goes on, or ends in this frame.
func (c *Canvas) Dragged(r image.Rectangle) bool {
	if c.Clicked(r) {
		c.press.owner = r
	}
	return !c.muted && c.press.down && !r.Empty() && c.press.owner == r
}
