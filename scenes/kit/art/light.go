package art

import (
	"image/color"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
)

// Clock returns the seconds that the world has run for at 60 Hz, up to the moment that is
// drawn. Animations follow from it, so they pause and rewind with the world.
func (c *Canvas) Clock() float64 {
	steps := float64(c.World.StepCount())
	if c.Blend.From != nil {
		steps += float64(c.Blend.Alpha) - 1
	}
	const stepLength float32 = 1.0 / 60 // s
	return float64(max(steps, 0) * float64(stepLength))
}

// Wave swings between −1 and 1 in a period of seconds. The phase is in rad.
func (c *Canvas) Wave(period, phase float32) float32 {
	return geom.Sin(calc.Phase(c.Clock(), period) + float32(phase))
}

// ScreenQuad fills four corners on the screen with hard edges, so that neighbors leave no
// seam. It shades from the first two to the last two.
func (c *Canvas) ScreenQuad(corners [4]render.Point, from, to color.NRGBA) {
	first := uint32(len(c.List.Vertices))
	for i, ink := range [...]color.NRGBA{from, from, to, to} {
		c.List.Vertices = append(c.List.Vertices, render.Vertex{At: corners[i], Color: ink})
	}
	c.List.Indices = append(c.List.Indices, first, first+1, first+2, first, first+2, first+3)
}

// Quad is like quad, for four places in the world.
func (c *Canvas) Quad(a, b, d, e geom.Pos, from, to color.NRGBA) {
	c.ScreenQuad([4]render.Point{c.Camera.ToScreen(a), c.Camera.ToScreen(b), c.Camera.ToScreen(d), c.Camera.ToScreen(e)}, from, to)
}

// Gradient fills a box, shading from its top to its bottom.
func (c *Canvas) Gradient(box geom.Bounds, top, bottom color.NRGBA) {
	c.Quad(geom.Pos{X: box.Min.X, Y: box.Max.Y}, box.Max, geom.Pos{X: box.Max.X, Y: box.Min.Y}, box.Min, top, bottom)
}

// Stop is a color at a height in the world.
type Stop struct {
	Y     float64
	Color color.NRGBA
}

// Backdrop fills the whole view with colors that blend between heights, given from the top
// down. The first goes on upward, and the last downward.
func (c *Canvas) Backdrop(layers ...Stop) {
	above := Stop{max(c.Visible.Max.Y, layers[0].Y), layers[0].Color}
	for _, layer := range layers {
		c.Gradient(calc.Bounds(c.Visible.Min.X, layer.Y, c.Visible.Max.X, above.Y), above.Color, layer.Color)
		above = layer
	}
	c.Gradient(calc.Bounds(c.Visible.Min.X, min(c.Visible.Min.Y, above.Y), c.Visible.Max.X, above.Y), above.Color, above.Color)
}

// RoundedBox draws a box whose corners are rounded by a radius.
func (c *Canvas) RoundedBox(box geom.Bounds, radius float32, paint render.Paint) {
	box = box.Grow(-float64(radius))
	c.Convex(radius, paint, box.Min, geom.Pos{X: box.Max.X, Y: box.Min.Y}, box.Max, geom.Pos{X: box.Min.X, Y: box.Max.Y})
}

// Glow draws a soft light, which fades to nothing on an ellipse of two radii.
func (c *Canvas) Glow(at geom.Pos, radii geom.Vec, ink color.NRGBA) {
	const sides, rings = 24, 5
	first := uint32(len(c.List.Vertices))
	for ring := range rings + 1 {
		share := float32(float32(ring) / rings)
		left := 1 - float32(share*share)
		for side := range sides {
			out := geom.RotOf(float32(side) * (2 * math.Pi / sides)).Apply(geom.Vec{X: share})
			corner := c.Camera.ToScreen(calc.Offset(at, out.X*radii.X, out.Y*radii.Y))
			c.List.Vertices = append(c.List.Vertices, render.Vertex{At: corner, Color: Faded(ink, left*left*left)})
		}
	}
	for inner := first; inner < first+rings*sides; inner += sides {
		outer := inner + sides
		for i := range uint32(sides) {
			j := (i + 1) % sides
			c.List.Indices = append(c.List.Indices, inner+i, outer+i, outer+j, inner+i, outer+j, inner+j)
		}
	}
}

// RoundGlow draws a round glow.
func (c *Canvas) RoundGlow(at geom.Pos, radius float32, ink color.NRGBA) {
	c.Glow(at, geom.Vec{X: radius, Y: radius}, ink)
}

// Streak draws a line of light with soft sides, which shades from one end to the other.
func (c *Canvas) Streak(a, b geom.Pos, halfWidth float32, from, to color.NRGBA) {
	side := b.Sub(a).Unit().Left().Scale(max(halfWidth, c.Px(1.5)/float32(c.Camera.Zoom)))
	for _, out := range [...]geom.Vec{side, side.Neg()} {
		first := len(c.List.Vertices)
		c.Quad(a, a.Add(out), b.Add(out), b, from, to)
		c.List.Vertices[first+1].Color.A = 0
		c.List.Vertices[first+2].Color.A = 0
	}
}

// Shaded lights what a function draws: lighter at its top, and darker at its bottom.
func (c *Canvas) Shaded(draw func()) {
	first := len(c.List.Vertices)
	draw()
	drawn := c.List.Vertices[first:]
	top, bottom := float32(math.MaxFloat32), float32(-math.MaxFloat32)
	for _, vertex := range drawn {
		top = min(top, vertex.At.Y)
		bottom = max(bottom, vertex.At.Y)
	}
	for i := range drawn {
		ink := drawn[i].Color
		drawn[i].Color = render.Mix(Lighter(ink, 0.16), Darker(ink, 0.26), (drawn[i].At.Y-top)/max(bottom-top, 1))
		drawn[i].Color.A = ink.A
	}
}

// LitShape draws a shape as a lit thing of one color. A disc has a gleam, and a mark that
// shows it turn.
func (c *Canvas) LitShape(core geom.Core, pose geom.Pose, ink color.NRGBA) {
	c.Shaded(func() { c.Shape(core, pose, render.Paint{Fill: ink, Edge: Lighter(ink, 0.4), Width: 1}) })
	if core.Count != 1 {
		return
	}
	center := pose.ToWorld(core.Points[0])
	radius := core.Radius
	c.Convex(radius/8, Flat(Darker(ink, 0.35)), center.Add(pose.Rotation.Apply(geom.Vec{X: 0.62 * radius})))
	c.RoundGlow(calc.Offset(center, -0.3*radius, 0.38*radius), 0.55*radius, Faded(White, 0.75))
}

// PlainShape draws a shape that a scene has no art for, such as one that the user dropped.
func (c *Canvas) PlainShape(shape physics.Shape) {
	body := c.World.Body(shape.Body())
	ink, tinted := role.Tint(shape.UserData())
	if !tinted {
		ink = render.Dynamic
	}
	if body.Type() == physics.Static {
		ink = Darker(render.Static, 0.4)
	}
	c.LitShape(shape.Geometry(), c.Pose(shape.Body()), DimmedAsleep(body, Darker(ink, 0.08)))
}

// Shapes visits the shapes of the bodies that are enabled, each with its body.
func (c *Canvas) Shapes(yield func(physics.Shape, physics.Body) bool) {
	for id := range c.World.Shapes() {
		shape := c.World.Shape(id)
		body := c.World.Body(shape.Body())
		if body.Enabled() && !yield(shape, body) {
			return
		}
	}
}

// WorldText writes a line that is part of the picture, so its size is in meters. It is
// centered above a place, and left out when it is too small to read.
func (c *Canvas) WorldText(at geom.Pos, size float32, bold bool, text string, ink color.NRGBA) {
	const smallest, largest = 7, 40 // points
	points := size * float32(c.Camera.Zoom) / c.Scale
	if points < smallest {
		return
	}
	font := c.Font(min(points, largest), bold)
	start := c.Camera.ToScreen(at)
	start.X -= float32(c.Fonts.Width(font, text) / 2)
	c.List.Text(start, text, font, ink)
}

// FillBelow fills the view below a line, shading from one color to another over some pixels.
func (c *Canvas) FillBelow(a, b render.Point, drop float32, top, deep color.NRGBA) {
	underA, underB := render.Point{X: a.X, Y: a.Y + drop}, render.Point{X: b.X, Y: b.Y + drop}
	bottom := max(float32(c.Camera.View.Max.Y), underA.Y, underB.Y)
	c.ScreenQuad([4]render.Point{a, b, underB, underA}, top, deep)
	c.ScreenQuad([4]render.Point{underA, underB, {X: b.X, Y: bottom}, {X: a.X, Y: bottom}}, deep, deep)
}
