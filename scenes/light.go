package scenes

import (
	"image/color"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

// This file has the gradients, glows and lit solids that the scenes' art is made of.
// The light comes from above.

var (
	white = rgb(0xffffff)
	night = rgb(0x0b0c18) // the color of shadows
)

// rgb returns the opaque color 0xRRGGBB.
func rgb(code uint32) color.NRGBA {
	return color.NRGBA{uint8(code >> 16), uint8(code >> 8), uint8(code), 255}
}

func lighter(ink color.NRGBA, share float32) color.NRGBA { return render.Mix(ink, white, share) }
func darker(ink color.NRGBA, share float32) color.NRGBA  { return render.Mix(ink, night, share) }

func flat(ink color.NRGBA) render.Paint { return render.Paint{Fill: ink} }

// spot returns the place (x, y).
func spot(x, y float32) geom.Pos { return off(geom.Pos{}, x, y) }

// between returns the number that is a share of the way from a to b.
func between(a, b, share float32) float32 { return a + float32((b-a)*share) }

// hideAll is the tint of a scene that paints every shape itself.
func hideAll(uint64) (color.NRGBA, bool) { return color.NRGBA{}, true }

// clock returns the seconds that the world has run for at 60 Hz, up to the moment that is
// drawn. Animations follow from it, so they pause and rewind with the world.
func (c *canvas) clock() float64 {
	steps := float64(c.world.StepCount())
	if c.Blend.From != nil {
		steps += float64(c.Blend.Alpha) - 1
	}
	return float64(max(steps, 0) * float64(Dt))
}

// wave swings between −1 and 1 in a period of seconds. The phase is in rad.
func (c *canvas) wave(period, phase float32) float32 {
	return geom.Sin(cycle(c.clock(), period) + float32(phase))
}

// quad fills four corners on the screen with hard edges, so that neighbours leave no
// seam. It shades from the first two to the last two.
func (c *canvas) quad(corners [4]render.Point, from, to color.NRGBA) {
	first := uint32(len(c.list.Vertices))
	for i, ink := range [...]color.NRGBA{from, from, to, to} {
		c.list.Vertices = append(c.list.Vertices, render.Vertex{At: corners[i], Color: ink})
	}
	c.list.Indices = append(c.list.Indices, first, first+1, first+2, first, first+2, first+3)
}

// sweep is like quad, for four places in the world.
func (c *canvas) sweep(a, b, d, e geom.Pos, from, to color.NRGBA) {
	c.quad([4]render.Point{c.Camera.ToScreen(a), c.Camera.ToScreen(b), c.Camera.ToScreen(d), c.Camera.ToScreen(e)}, from, to)
}

// wash fills a box, shading from its top to its bottom.
func (c *canvas) wash(box geom.Bounds, top, bottom color.NRGBA) {
	c.sweep(geom.Pos{X: box.Min.X, Y: box.Max.Y}, box.Max, geom.Pos{X: box.Max.X, Y: box.Min.Y}, box.Min, top, bottom)
}

// stratum is a color at a height in the world.
type stratum struct {
	y   float64
	ink color.NRGBA
}

// strata fills the whole view with colors that blend between heights, given from the top
// down. The first goes on upward, and the last downward.
func (c *canvas) strata(layers ...stratum) {
	above := stratum{max(c.seen.Max.Y, layers[0].y), layers[0].ink}
	for _, layer := range layers {
		c.wash(view(c.seen.Min.X, layer.y, c.seen.Max.X, above.y), above.ink, layer.ink)
		above = layer
	}
	c.wash(view(c.seen.Min.X, min(c.seen.Min.Y, above.y), c.seen.Max.X, above.y), above.ink, above.ink)
}

// panel draws a box whose corners are rounded by a radius.
func (c *canvas) panel(box geom.Bounds, radius float32, paint render.Paint) {
	box = box.Grow(-float64(radius))
	c.hull(radius, paint, box.Min, geom.Pos{X: box.Max.X, Y: box.Min.Y}, box.Max, geom.Pos{X: box.Min.X, Y: box.Max.Y})
}

// glow draws a soft light, which fades to nothing on an ellipse of two radii.
func (c *canvas) glow(at geom.Pos, radii geom.Vec, ink color.NRGBA) {
	const sides, rings = 24, 5
	first := uint32(len(c.list.Vertices))
	for ring := range rings + 1 {
		share := float32(float32(ring) / rings)
		left := 1 - float32(share*share)
		for side := range sides {
			out := geom.RotOf(float32(side) * (2 * math.Pi / sides)).Apply(geom.Vec{X: share})
			corner := c.Camera.ToScreen(off(at, out.X*radii.X, out.Y*radii.Y))
			c.list.Vertices = append(c.list.Vertices, render.Vertex{At: corner, Color: faded(ink, left*left*left)})
		}
	}
	for inner := first; inner < first+rings*sides; inner += sides {
		outer := inner + sides
		for i := range uint32(sides) {
			j := (i + 1) % sides
			c.list.Indices = append(c.list.Indices, inner+i, outer+i, outer+j, inner+i, outer+j, inner+j)
		}
	}
}

// halo draws a round glow.
func (c *canvas) halo(at geom.Pos, radius float32, ink color.NRGBA) {
	c.glow(at, geom.Vec{X: radius, Y: radius}, ink)
}

// streak draws a line of light with soft sides, which shades from one end to the other.
func (c *canvas) streak(a, b geom.Pos, halfWidth float32, from, to color.NRGBA) {
	side := b.Sub(a).Unit().Left().Scale(max(halfWidth, c.px(1.5)/float32(c.Camera.Zoom)))
	for _, out := range [...]geom.Vec{side, side.Neg()} {
		first := len(c.list.Vertices)
		c.sweep(a, a.Add(out), b.Add(out), b, from, to)
		c.list.Vertices[first+1].Color.A = 0
		c.list.Vertices[first+2].Color.A = 0
	}
}

// shaded lights what a function draws: lighter at its top, and darker at its bottom.
func (c *canvas) shaded(draw func()) {
	first := len(c.list.Vertices)
	draw()
	drawn := c.list.Vertices[first:]
	top, bottom := float32(math.MaxFloat32), float32(-math.MaxFloat32)
	for _, vertex := range drawn {
		top = min(top, vertex.At.Y)
		bottom = max(bottom, vertex.At.Y)
	}
	for i := range drawn {
		ink := drawn[i].Color
		drawn[i].Color = render.Mix(lighter(ink, 0.16), darker(ink, 0.26), (drawn[i].At.Y-top)/max(bottom-top, 1))
		drawn[i].Color.A = ink.A
	}
}

// solid draws a shape as a lit thing of one color. A disc has a gleam, and a mark that
// shows it turn.
func (c *canvas) solid(core geom.Core, pose geom.Pose, ink color.NRGBA) {
	c.shaded(func() { c.shape(core, pose, render.Paint{Fill: ink, Edge: lighter(ink, 0.4), Width: 1}) })
	if core.Count != 1 {
		return
	}
	center, radius := pose.ToWorld(core.Points[0]), core.Radius
	c.hull(radius/8, flat(darker(ink, 0.35)), center.Add(pose.Rotation.Apply(geom.Vec{X: 0.62 * radius})))
	c.halo(off(center, -0.3*radius, 0.38*radius), 0.55*radius, faded(white, 0.75))
}

// plain draws a shape that a scene has no art for, such as one that the user dropped.
func (c *canvas) plain(shape physics.Shape) {
	body := c.world.Body(shape.Body())
	ink, tinted := Tint(shape.UserData())
	if !tinted {
		ink = render.Dynamic
	}
	if body.Type() == physics.Static {
		ink = darker(render.Static, 0.4)
	}
	c.solid(shape.Geometry(), c.pose(shape.Body()), dimmedAsleep(body, darker(ink, 0.08)))
}

// dimmedAsleep returns the color of a body, which is darker while it sleeps.
func dimmedAsleep(body physics.Body, ink color.NRGBA) color.NRGBA {
	if body.Type() == physics.Dynamic && !body.Awake() {
		return darker(ink, 0.32)
	}
	return ink
}

// shapes visits the shapes of the bodies that are enabled, each with its body.
func (c *canvas) shapes(yield func(physics.Shape, physics.Body) bool) {
	for id := range c.world.Shapes() {
		shape := c.world.Shape(id)
		body := c.world.Body(shape.Body())
		if body.Enabled() && !yield(shape, body) {
			return
		}
	}
}

// lettering writes a line that is part of the picture, so its size is in metres. It is
// centered above a place, and left out when it is too small to read.
func (c *canvas) lettering(at geom.Pos, size float32, bold bool, text string, ink color.NRGBA) {
	const smallest, largest = 7, 40 // points
	points := size * float32(c.Camera.Zoom) / c.Scale
	if points < smallest {
		return
	}
	font, start := c.font(min(points, largest), bold), c.Camera.ToScreen(at)
	start.X -= float32(c.fonts.Width(font, text) / 2)
	c.list.Text(start, text, font, ink)
}
