package scenes

import (
	"image/color"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

// The colors of text and of the cards behind it.
var (
	inkBright = color.NRGBA{232, 236, 244, 255}
	inkDim    = color.NRGBA{160, 168, 184, 255}
	inkAccent = color.NRGBA{255, 122, 162, 255}
	cardPaint = render.Paint{Fill: color.NRGBA{18, 20, 26, 225}, Edge: color.NRGBA{62, 68, 82, 255}, Width: 1}
)

// canvas is what a scene draws on. Places and radii are the world's; the widths of
// lines and the sizes of text are in points. Drawing only reads the world.
type canvas struct {
	View
	seen   geom.Bounds
	world  *physics.World
	list   *render.List
	fonts  render.Fonts
	points []render.Point
	facets []facet
}

func (c *canvas) look(camera render.Camera) { c.Camera, c.seen = camera, camera.Visible() }

// pose returns where a body is drawn.
func (c *canvas) pose(id physics.BodyID) geom.Pose { return c.Blend.Pose(c.world, id) }

func (c *canvas) px(points float32) float32 { return float32(points * c.Scale) }

func (c *canvas) line(a, b geom.Pos, width float32, ink color.NRGBA) {
	c.list.Line(c.Camera.ToScreen(a), c.Camera.ToScreen(b), c.px(width), ink)
}

// hull draws all that is within a radius of the corners of a convex polygon.
func (c *canvas) hull(radius float32, paint render.Paint, corners ...geom.Pos) {
	c.points = c.points[:0]
	for _, at := range corners {
		c.points = append(c.points, c.Camera.ToScreen(at))
	}
	paint.Width = c.px(paint.Width)
	c.list.Shape(c.points, radius*float32(c.Camera.Zoom), paint)
}

func (c *canvas) shape(core geom.Core, at geom.Pose, paint render.Paint) {
	var corners [geom.MaxVertices]geom.Pos
	for i, p := range core.Points[:core.Count] {
		corners[i] = at.ToWorld(p)
	}
	c.hull(core.Radius, paint, corners[:core.Count]...)
}

// dot draws a disc whose radius is in points.
func (c *canvas) dot(at geom.Pos, radius float32, ink color.NRGBA) {
	c.hull(c.px(radius)/float32(c.Camera.Zoom), render.Paint{Fill: ink}, at)
}

// sparks draws a ring of streaks that point away from a place.
func (c *canvas) sparks(from geom.Pos, count int, radius, thickness float32, ink color.NRGBA) {
	for i := range count {
		out := geom.RotOf(float32(i) / float32(count) * (2 * math.Pi)).Apply(geom.Vec{Y: radius})
		c.hull(thickness, render.Paint{Fill: ink}, from.Add(out), from.Add(out.Scale(0.8)))
	}
}

func (c *canvas) font(size float32, bold bool) render.Font {
	return render.Font{Size: int(c.px(size) + 0.5), Bold: bold}
}

// text writes a line centered above a place.
func (c *canvas) text(at geom.Pos, text string, ink color.NRGBA) {
	font, p := c.font(13, false), c.Camera.ToScreen(at)
	p.X -= float32(c.fonts.Width(font, text) / 2)
	c.list.Text(p, text, font, ink)
}

func faded(ink color.NRGBA, share float32) color.NRGBA {
	ink.A = uint8(float32(ink.A) * geom.Clamp(share, 0, 1))
	return ink
}
