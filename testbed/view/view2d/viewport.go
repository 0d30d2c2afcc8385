// Package view2d is the viewport of the 2D engine: a camera that pans and zooms, picking by
// queries, and the pictures of packages render and scenes. It only reads worlds.
package view2d

import (
	"image"
	"math"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/sceneview"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
	"github.com/retrace/retrace/testbed/view"
)

// Viewport is the 2D form of [view.Viewport]. The zero value is ready.
type Viewport struct {
	camera
	renderer sceneview.Renderer
	trail    trail

	pointer    render.Point // in the frame before
	panning    bool
	aim        geom.Pos // the last place in the world that was pointed at
	pressedAim geom.Pos
}

// worldOf returns a subject's world, or nil if it has none.
func worldOf(s view.Subject) *physics.World {
	w, _ := s.World.(*physics.World)
	return w
}

// Projection returns how the last Aim maps the world to the pane.
func (v *Viewport) Projection() render.Camera { return v.projection }

// Aim implements [view.Camera].
func (v *Viewport) Aim(s view.Subject, pane image.Rectangle, seeking bool) {
	first := !v.framed
	v.place(s, pane)
	if first {
		v.framed = !seeking
		v.aim = v.projection.Center
	}
}

// Input implements [view.Viewport]. The right button pans, and the wheel zooms.
func (v *Viewport) Input(x *ui.Context, _ view.Subject, p view.Pointer) session.Controls {
	v.pan(x, p.Over)
	if notches, _ := x.In.Notches(); p.Over && notches != 0 {
		v.projection.ZoomAt(p.At, math.Pow(view.ZoomPerNotch, notches))
		v.Moved = true
	}
	if p.Over || p.Holding {
		v.aim = v.projection.ToWorld(p.At)
	}
	if p.Pressed {
		v.pressedAim = v.aim
	}
	return session.Controls{Pointer: v.aim, GrabAt: v.pressedAim}
}

// pan serves the right button and sideways scrolling. It lets go of what the camera follows.
func (v *Viewport) pan(x *ui.Context, over bool) {
	in := x.In
	var by render.Point
	v.panning = v.panning && in.Right.Held
	if v.panning {
		by = render.Point{X: in.Pointer.X - v.pointer.X, Y: in.Pointer.Y - v.pointer.Y}
	}
	v.pointer = in.Pointer
	if over {
		_, sideways := in.Notches()
		by.X += float32(sideways) * float32(x.Px(ui.PanPerNotch))
		v.panning = v.panning || in.Right.Pressed
	}
	if by != (render.Point{}) {
		v.projection.Pan(by.X, by.Y)
		v.Moved = true
		v.Unfollow()
	}
}

// Orbiting implements [view.Viewport]. A 2D camera does not turn.
func (*Viewport) Orbiting() bool { return false }

// Panning implements [view.Viewport].
func (v *Viewport) Panning() bool { return v.panning }

// Pick implements [view.Viewport].
func (v *Viewport) Pick(s view.Subject, at render.Point, reach int) []recording.Object {
	return pick(worldOf(s), v.projection.ToWorld(at), float32(float64(reach)/v.projection.Zoom))
}

// Locate implements [view.Viewport].
func (v *Viewport) Locate(s view.Subject, o recording.Object) (render.Point, bool) {
	center, ok := centerOf(worldOf(s), o)
	return v.projection.ToScreen(center), ok
}

// Trail implements [view.Viewport].
func (v *Viewport) Trail() overlay.Trail { return &v.trail }

// Trace implements [view.Viewport].
func (v *Viewport) Trace(s view.Subject, elapsed time.Duration) {
	v.renderer.Trace(worldOf(s), s.Blend, elapsed)
}

// RateChart implements [view.Viewport].
func (v *Viewport) RateChart() image.Rectangle { return v.renderer.RateChart() }

// Copy implements [view.Viewport].
func (v *Viewport) Copy() view.Viewport { return &Viewport{camera: v.camera} }
