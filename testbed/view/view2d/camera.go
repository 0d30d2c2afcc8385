package view2d

import (
	"image"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit2d"
	"github.com/retrace/retrace/scenes/sceneview"
	"github.com/retrace/retrace/testbed/ui"
	"github.com/retrace/retrace/testbed/view"
)

// camera is what the viewport looks at. The zero value fits the world at the next Aim.
type camera struct {
	view.Steering
	projection render.Camera
	extent     geom.Bounds // of a world with no scene: what shows, whatever the pane's size
	framed     bool        // extent was measured at the playhead, and not on the way there
	anchor     geom.Pos    // where the scene's camera body was last drawn
}

// Fit implements [view.Camera].
func (c *camera) Fit() { *c = camera{} }

// Shrink implements [view.Camera].
func (c *camera) Shrink(share float64) {
	c.projection.Zoom *= share
	c.Moved = true
}

// Follow implements [view.Camera].
func (c *camera) Follow(s view.Subject, o recording.Object) (placed bool) {
	_, placed = boundsOf(worldOf(s), o)
	if placed {
		c.KeepOn(o)
	}
	return placed
}

// place works out a frame's projection. A camera that the user has moved still travels
// with the followed object, or else with the scene's camera body.
func (c *camera) place(s view.Subject, pane image.Rectangle) {
	w := worldOf(s)
	body, hasCameraBody := kit2d.CameraBody(w)
	if hasCameraBody {
		anchor := s.Blend.Pose(w, body).Position
		c.projection.Center = c.projection.Center.Add(anchor.Sub(c.anchor))
		c.anchor = anchor
	}
	if at, ok := drawnAt(w, s.Blend, c.Followed()); ok {
		c.projection.Center = at
	}
	switch {
	case c.Moved:
		c.projection.View = pane
	case s.Art != nil || hasCameraBody:
		c.projection = sceneview.Frame(w, s.Art, s.Blend, pane)
	default:
		if !c.framed {
			c.extent = render.Extent(w)
		}
		c.projection = render.Fit(c.extent, pane)
	}
	c.projection = c.projection.Upright(w)
}

// drawnAt returns where the middle of an object is drawn, if it is anywhere.
func drawnAt(w *physics.World, blend render.Blend, o recording.Object) (geom.Pos, bool) {
	box, ok := boundsOf(w, o)
	if !ok {
		return geom.Pos{}, false
	}
	middle := box.Min.Add(box.Max.Sub(box.Min).Scale(0.5))
	id, onBody := recording.Inspect(w).Body(o)
	if !onBody {
		return middle, true
	}
	body := w.Body(id)
	if o.Kind == "body" && body.Type() == physics.Dynamic { // Its box would wobble as it turns.
		middle = body.Center()
	}
	return blend.Pose(w, id).ToWorld(body.Pose().ToLocal(middle)), true
}

// Reveal implements [view.Camera].
func (c *camera) Reveal(x *ui.Context, s view.Subject, o recording.Object, how view.Framing) (placed bool) {
	if how == view.Surroundings {
		return c.revealSurroundings(worldOf(s), o)
	}
	box, placed := boundsOf(worldOf(s), o)
	if !placed {
		return false
	}
	size := max(box.Max.X-box.Min.X, box.Max.Y-box.Min.Y, 0.5)
	closeUp := render.Fit(box.Grow(1.5*size), c.projection.View)
	leastZoom := float64(x.Px(view.SmallestSeen)) / size
	visible := c.projection.Visible()
	largeAndPartlySeen := visible.Overlaps(box) && closeUp.Zoom < c.projection.Zoom
	switch {
	case how == view.CloseUp:
		c.projection.Zoom = closeUp.Zoom
	case c.projection.Zoom < leastZoom:
		c.projection.Zoom = min(2*leastZoom, render.MaxZoom)
	case visible.Contains(box) || largeAndPartlySeen:
		return true
	}
	c.projection.Center = closeUp.Center
	c.Moved = true
	return true
}

func (c *camera) revealSurroundings(w *physics.World, o recording.Object) (placed bool) {
	const margin = 10 // m
	center, placed := centerOf(w, o)
	spot := geom.Bounds{Min: center, Max: center}
	if placed && !c.projection.Visible().Overlaps(spot) {
		c.projection = render.Fit(spot.Grow(margin), c.projection.View).Upright(w)
		c.Moved = true
	}
	return placed
}
