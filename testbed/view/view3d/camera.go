package view3d

import (
	"image"
	"math"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render/draw3d"
	"github.com/retrace/retrace/render/render3d"
	"github.com/retrace/retrace/scenes/kit3d"
	"github.com/retrace/retrace/testbed/ui"
	"github.com/retrace/retrace/testbed/view"
)

// camera is what the viewport looks at. The zero value fits the world at the next Aim.
type camera struct {
	view.Steering
	projection render3d.Camera
	extent     geom3d.Bounds // of a world with no scene: what shows, whatever the pane's size
	framed     bool          // extent was measured at the playhead, and not on the way there
	anchor     kit3d.Anchor  // where the scene's camera body was last drawn
}

// Fit implements [view.Camera].
func (c *camera) Fit() { *c = camera{} }

// Shrink implements [view.Camera]. A field of view shows the same in a pane of any size.
func (*camera) Shrink(float64) {}

// Follow implements [view.Camera].
func (c *camera) Follow(s view.Subject, o recording.Object) (placed bool) {
	_, placed = boundsOf(worldOf(s), o)
	if placed {
		c.KeepOn(o)
	}
	return placed
}

func (c *camera) following() bool { return c.Followed() != recording.Object{} }

// travels reports whether the camera goes along with something, and so turns and zooms about its own target.
func (c *camera) travels() bool { return c.following() || c.anchor.Exists }

// fileView frames a world that has a camera body and no scene.
var fileView = kit3d.View{Bounds: geom3d.Bounds{}.Grow(5), Pitch: 0.4}

// place works out a frame's projection. A camera that the user has moved still travels
// with the followed object, or else with the scene's camera body.
func (c *camera) place(s view.Subject, pane image.Rectangle) {
	c.moveAnchor(kit3d.AnchorOf(worldOf(s), s.Blend3D))
	if at, ok := drawnAt(s, c.Followed()); ok {
		c.projection.Target = at
	}
	if c.Moved {
		c.projection.View = pane
		return
	}
	if form := kit3d.FormOf(s.Art); form != nil {
		c.projection = c.anchor.Camera(form.View, pane)
		return
	}
	if c.anchor.Exists {
		c.projection = c.anchor.Camera(fileView, pane)
		return
	}
	if !c.framed {
		c.extent = draw3d.Extent(worldOf(s))
	}
	c.projection = render3d.Fit(c.extent, pane)
}

// moveAnchor carries the camera as the scene's camera body has moved and turned.
func (c *camera) moveAnchor(next kit3d.Anchor) {
	if next.Exists && c.anchor.Exists && next != c.anchor && !c.following() {
		c.projection.Target = c.projection.Target.Add(next.Position.Sub(c.anchor.Position))
		c.projection.Orbit(next.Position, next.Heading-c.anchor.Heading, 0)
	}
	c.anchor = next
}

// Reveal implements [view.Camera]. It never turns the camera.
func (c *camera) Reveal(x *ui.Context, s view.Subject, o recording.Object, how view.Framing) (placed bool) {
	const surroundings = 10 // m
	box, placed := boundsOf(worldOf(s), o)
	if !placed {
		return false
	}
	center := middle(box)
	size := max(box.Max.X-box.Min.X, box.Max.Y-box.Min.Y, box.Max.Z-box.Min.Z, 0.5)
	seen := c.projection.PixelsPerMeter(c.projection.Depth(center)) * size
	least := float64(x.Px(view.SmallestSeen))
	fillsView := seen > float64(c.projection.View.Dy())/2
	switch {
	case how == view.CloseUp:
		c.projection.Fit(box.Grow(size))
	case sight{worldOf(s), c.projection}.sees(center) && (seen >= least || how == view.Surroundings):
		return true
	case how == view.Surroundings:
		c.projection.Fit(geom3d.Bounds{Min: center, Max: center}.Grow(surroundings))
	case fillsView && box.Grow(c.projection.Distance).ContainsPoint(c.projection.Target): // It is the ground.
		return true
	default:
		seenAtTarget := c.projection.PixelsPerMeter(c.projection.Distance) * size
		c.projection.Distance *= math.Min(seenAtTarget/(2*least), 1)
	}
	c.projection.Target = center
	c.Moved = true
	return true
}
