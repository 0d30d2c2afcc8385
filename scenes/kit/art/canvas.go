// Package art is what scenes paint with: a [Canvas] with shapes, gradients, glows, sprites
// and text. It only reads the world.
package art

import (
	"image"
	"image/color"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

// Canvas is what a scene draws on. Places and radii are the world's; the widths of
// lines and the sizes of text are in points. Drawing only reads the world.
type Canvas struct {
	Camera render.Camera
	Blend  render.Blend
	Scale  float32 // pixels per point
	// Covered is a part of the view that the window draws over, and that hints keep out of.
	Covered image.Rectangle
	Visible geom.Bounds // the part of the world that the camera sees

	World  *physics.World
	List   *render.List
	Fonts  render.Fonts
	points []render.Point
}

// SetCamera sets the camera, and what is visible through it.
func (c *Canvas) SetCamera(camera render.Camera) {
	c.Camera = camera
	c.Visible = camera.Visible()
}

// Pose returns where a body is drawn.
func (c *Canvas) Pose(id physics.BodyID) geom.Pose { return c.Blend.Pose(c.World, id) }

// Px converts points to pixels.
func (c *Canvas) Px(points float32) float32 { return float32(points * c.Scale) }

// Line draws a line whose width is in points.
func (c *Canvas) Line(a, b geom.Pos, width float32, ink color.NRGBA) {
	c.List.Line(c.Camera.ToScreen(a), c.Camera.ToScreen(b), c.Px(width), ink)
}

// Convex draws all that is within a radius of the corners of a convex polygon.
func (c *Canvas) Convex(radius float32, paint render.Paint, corners ...geom.Pos) {
	c.points = c.points[:0]
	for _, at := range corners {
		c.points = append(c.points, c.Camera.ToScreen(at))
	}
	paint.Width = c.Px(paint.Width)
	c.List.Shape(c.points, radius*float32(c.Camera.Zoom), paint)
}

// Shape draws a shape at a pose.
func (c *Canvas) Shape(core geom.Core, at geom.Pose, paint render.Paint) {
	var corners [geom.MaxVertices]geom.Pos
	for i, p := range core.Points[:core.Count] {
		corners[i] = at.ToWorld(p)
	}
	c.Convex(core.Radius, paint, corners[:core.Count]...)
}

// Dot draws a disc whose radius is in points.
func (c *Canvas) Dot(at geom.Pos, radius float32, ink color.NRGBA) {
	c.Convex(c.Px(radius)/float32(c.Camera.Zoom), render.Paint{Fill: ink}, at)
}

// Sparks draws a ring of streaks that point away from a place.
func (c *Canvas) Sparks(from geom.Pos, count int, radius, thickness float32, ink color.NRGBA) {
	for i := range count {
		out := geom.RotOf(float32(i) / float32(count) * (2 * math.Pi)).Apply(geom.Vec{Y: radius})
		c.Convex(thickness, render.Paint{Fill: ink}, from.Add(out), from.Add(out.Scale(0.8)))
	}
}

// Font returns the font of a size in points.
func (c *Canvas) Font(size float32, bold bool) render.Font {
	return render.Font{Size: int(c.Px(size) + 0.5), Bold: bold}
}

// Text writes a line centered above a place.
func (c *Canvas) Text(at geom.Pos, text string, ink color.NRGBA) {
	font := c.Font(13, false)
	p := c.Camera.ToScreen(at)
	p.X -= float32(c.Fonts.Width(font, text) / 2)
	c.List.Text(p, text, font, ink)
}
