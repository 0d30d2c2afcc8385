// Package view is the viewport: the one part of the testbed that knows where a world's
// objects are, and how they look. The window, exported pictures and retrace -png all draw
// through [Viewport], which has a form for each engine. Package forms picks one.
//
// A viewport only reads worlds, and needs no window.
package view

import (
	"image"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/draw3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// Viewport is a camera on the worlds of one engine, and what it shows.
type Viewport interface {
	Camera

	// Input moves the camera as the user asks, and returns where in the world the pointer
	// aims and where it was last pressed. The caller fills in the rest of the controls.
	Input(x *ui.Context, s Subject, p Pointer) session.Controls
	// Orbiting reports whether the left button holds the camera, and so nothing in the world.
	Orbiting() bool
	// Panning reports whether the right button holds the camera.
	Panning() bool
	// Pick returns the objects within some pixels of a point, the likeliest to be meant first.
	Pick(s Subject, at render.Point, reach int) []recording.Object
	// Locate returns the point at which an object's center of mass is drawn, if it has one.
	Locate(s Subject, o recording.Object) (at render.Point, ok bool)

	// Draw adds a picture to the frame, in layers of its own.
	Draw(x *ui.Context, p Picture)
	// Trail returns the positions that [Picture.Trails] draws. The caller keeps it filled.
	Trail() overlay.Trail
	// Trace notes a frame of play for the rate chart, which plots how evenly a character is drawn.
	Trace(s Subject, elapsed time.Duration)
	// RateChart returns where the chart was last drawn. It is empty if there was none.
	RateChart() image.Rectangle

	// Copy returns a new viewport with the same camera, and nothing else in common.
	Copy() Viewport
}

// Camera is what a viewport looks at. It keeps the whole scene in view until it is moved.
type Camera interface {
	// Aim places the camera in a pane, and must precede a frame's other calls. While a seek
	// is under way, the view of a world that has no scene is not yet fixed.
	Aim(s Subject, pane image.Rectangle, seeking bool)
	// Fit undoes every move, from the next Aim on.
	Fit()
	// Shrink keeps what is in view, for a pane whose sides are a share of the last one's.
	Shrink(share float64)
	// Reveal moves the camera to an object, and reports whether that has a place in the world.
	Reveal(x *ui.Context, s Subject, o recording.Object, how Framing) (placed bool)

	// Follow keeps the camera on an object, unless that has no place in the world.
	Follow(s Subject, o recording.Object) (placed bool)
	// Unfollow leaves the camera where it is.
	Unfollow()
	// Followed returns the object that is followed, or the zero object.
	Followed() recording.Object
}

// Framing is how [Camera.Reveal] shows an object.
type Framing uint8

// The framings.
const (
	// InView moves the camera only if the object is out of view, or too small to see.
	InView Framing = iota
	// CloseUp zooms until the object stands out.
	CloseUp
	// Surroundings shows some meters about the object, if its center is out of view.
	Surroundings
)

// Subject is one run's world at the moment that is drawn. The zero value has no world.
type Subject struct {
	World   physics.AnyWorld
	Blend   render.Blend   // of a 2D world
	Blend3D draw3d.Blend   // of a 3D one
	Art     *kit.Scene     // whose art and framing suit the world, or nil
	Run     *recording.Run // only overlays need it
}

// Pointer is what the left button does in a viewport in one frame.
type Pointer struct {
	At      render.Point // in the pane that the camera is aimed in
	Over    bool         // nothing lies between the pointer and the world
	Pressed bool         // over the world, in this frame
	Holding bool         // since such a press, wherever the pointer is now
	MayDrag bool         // a body would follow it, as a live scene is playing
}

// ClickSlop is how many points the pointer may move in a press that still counts as a click.
const ClickSlop = 4

// Picture is what to draw in one pane. Only the pane and the subject are required.
type Picture struct {
	Subject
	// Pane is where to draw: the camera's own, or another of the same size.
	Pane image.Rectangle

	// Ghost is a second world, drawn as outlines. They are faint, so that highlights stand
	// out from them, unless BoldGhost is set.
	Ghost     Subject
	BoldGhost bool

	// Overlays reports whether one of [overlay.All] is on.
	Overlays func(name string) bool
	// Trails says that the viewport's trail is this subject's, to draw if that overlay is on.
	Trails bool

	// Highlights are marked on the ghost if there is one, and otherwise on the subject.
	Highlights Highlights
	// Selected is outlined, and with NameSelected its name is written over it.
	Selected     recording.Object
	NameSelected bool
	// Waiting is the presses to mark, which act when time moves on.
	Waiting []session.AimedPress

	// Status adds the scene's status line and a scale bar. If Rate names a rate, a scene
	// that has a rate chart shows that in place of the bar.
	Status bool
	Rate   string
	// Covered is a part of the pane that a message lies on, and that a scene's hints avoid.
	Covered image.Rectangle
}

// Shows reports whether an overlay is on.
func (p *Picture) Shows(name string) bool { return p.Overlays != nil && p.Overlays(name) }

// Highlights is the objects that differ between two runs.
type Highlights struct {
	Bodies map[int]bool // by index; there may be thousands
	Others []recording.Object
}
