// Package view3d is the viewport of the 3D engine: a camera that orbits, pans and zooms, picking by
// rays, and the pictures of package draw3d. It only reads worlds.
package view3d

import (
	"image"
	"image/color"
	"math"
	"time"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/render3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit3d"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
	"github.com/retrace/retrace/testbed/view"
)

// Viewport is the 3D form of [view.Viewport]. The zero value is ready.
type Viewport struct {
	// Marks are drawn with the world, until the caller changes them.
	Marks []Mark

	camera
	// canvases hold the pictures of the camera's own pane, and of the one beside it.
	canvases [2]canvas
	trail    trail

	pointer render.Point // in the frame before
	orbit   grip         // of the left button
	pan     grip         // of the right button

	aim, pressedAim kit.Ray // the last that was pointed along, and pressed along
}

// Mark is the outline of a body at another pose than its own, with a line from there to a place.
type Mark struct {
	Body  physics3d.BodyID
	Pose  geom3d.Pose
	To    geom3d.Pos
	Color color.NRGBA
}

// grip is a button that drags the camera by a place in the world.
type grip struct {
	held   bool
	pivot  geom3d.Pos
	from   render.Point // where it was pressed
	moving bool         // the pointer has left that point, so this is no click
}

// worldOf returns a subject's world, or nil if it has none.
func worldOf(s view.Subject) *physics3d.World {
	w, _ := s.World.(*physics3d.World)
	return w
}

// Projection returns how the last Aim maps the world to the pane.
func (v *Viewport) Projection() render3d.Camera { return v.projection }

// Aim implements [view.Camera].
func (v *Viewport) Aim(s view.Subject, pane image.Rectangle, seeking bool) {
	first := !v.framed
	v.place(s, pane)
	if first {
		v.framed = !seeking
		v.aim = v.rayAt(ui.Center(pane))
	}
}

// Input implements [view.Viewport]. The left button orbits, unless it takes hold of a body. The
// right button pans, and the wheel zooms. Each is about the place under the pointer.
func (v *Viewport) Input(x *ui.Context, s view.Subject, p view.Pointer) session.Controls {
	v.turn(x, s, p)
	v.slide(x, s, p)
	if notches, _ := x.In.Notches(); p.Over && notches != 0 {
		pivot, _ := v.pivotAt(s, p.At)
		v.projection.ZoomAt(pivot, math.Pow(view.ZoomPerNotch, notches))
		v.Moved = true
	}
	v.pointer = x.In.Pointer
	if p.Over || p.Holding {
		v.aim = v.rayAt(p.At)
	}
	if p.Pressed {
		v.pressedAim = v.aim
	}
	return session.Controls{Ray: v.aim, GrabRay: v.pressedAim}
}

// turn serves the left button.
func (v *Viewport) turn(x *ui.Context, s view.Subject, p view.Pointer) {
	const radiansPerPoint = 0.006
	in := x.In
	if p.Pressed {
		takesBody := kit3d.Grabbable(worldOf(s), v.rayAt(p.At)) && p.MayDrag && !in.Shift
		pivot, solid := v.pivotAt(s, p.At)
		if !solid { // A turn about the sky would swing the scene out of view.
			pivot = v.projection.Target
		}
		v.orbit = grip{held: !takesBody, pivot: pivot, from: in.Pointer}
	}
	v.orbit.held = v.orbit.held && p.Holding
	if !v.orbit.held {
		return
	}
	before := v.pointer
	if !v.orbit.moving {
		before = v.orbit.from
	}
	dx, dy := float64(in.Pointer.X-before.X)/x.Scale, float64(in.Pointer.Y-before.Y)/x.Scale
	v.orbit.moving = v.orbit.moving || math.Hypot(dx, dy) > view.ClickSlop
	if !v.orbit.moving {
		return
	}
	if v.travels() { // Its target has moved since the press.
		v.orbit.pivot = v.projection.Target
	}
	v.projection.Orbit(v.orbit.pivot, -radiansPerPoint*dx, radiansPerPoint*dy)
	v.Moved = true
}

// slide serves the right button and sideways scrolling. It lets go of what the camera follows.
func (v *Viewport) slide(x *ui.Context, s view.Subject, p view.Pointer) {
	in := x.In
	v.pan.held = v.pan.held && in.Right.Held
	if v.pan.held {
		v.panBy(in.Pointer.X-v.pointer.X, in.Pointer.Y-v.pointer.Y, v.pan.pivot)
	}
	if !p.Over {
		return
	}
	_, sideways := in.Notches()
	v.panBy(float32(sideways)*float32(x.Px(ui.PanPerNotch)), 0, v.projection.Target)
	if in.Right.Pressed {
		pivot, _ := v.pivotAt(s, p.At)
		v.pan = grip{held: true, pivot: pivot}
	}
}

// panBy moves a place some pixels across the screen.
func (v *Viewport) panBy(dx, dy float32, place geom3d.Pos) {
	if dx != 0 || dy != 0 {
		v.projection.Pan(dx, dy, v.projection.Depth(place))
		v.Moved = true
		v.Unfollow()
	}
}

// Orbiting implements [view.Viewport].
func (v *Viewport) Orbiting() bool { return v.orbit.held }

// Panning implements [view.Viewport].
func (v *Viewport) Panning() bool { return v.pan.held }

// Locate implements [view.Viewport].
func (v *Viewport) Locate(s view.Subject, o recording.Object) (render.Point, bool) {
	center, placed := centerOf(worldOf(s), o)
	at, ahead := v.projection.ToScreen(center)
	return at, placed && ahead
}

// Trail implements [view.Viewport].
func (v *Viewport) Trail() overlay.Trail { return &v.trail }

// Trace implements [view.Viewport]. No 3D scene has a rate chart.
func (*Viewport) Trace(view.Subject, time.Duration) {}

// RateChart implements [view.Viewport].
func (*Viewport) RateChart() image.Rectangle { return image.Rectangle{} }

// Copy implements [view.Viewport].
func (v *Viewport) Copy() view.Viewport { return &Viewport{camera: v.camera} }
