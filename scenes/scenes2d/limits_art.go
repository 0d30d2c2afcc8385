package scenes2d

import (
	"image/color"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/art"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/platformer"
)

// bayLooks is the light and the words of each bay. The two notes stand under its left and
// right halves.
var bayLooks = [bays]struct {
	ink                color.NRGBA
	title, left, right string
}{
	{art.RGB(0x58b4ff), "Any mass bounces alike", "10⁻⁹ kg", "10¹² kg"},
	{art.RGB(0x50dcd0), "No grip, and all grip", "friction 0", "friction 1000"},
	{art.RGB(0x8ce07c), "Slack and stiff springs", "1 Hz", "10⁶ Hz"},
	{art.RGB(0xffc060), "Lightest on heaviest", "10⁻⁹ on 10¹² kg", "1 kg"},
	{art.RGB(0xb08cff), "Gears of 1 to 1000", "50 rad/s", "0.05 rad/s"},
	{art.RGB(0xff78a8), "The hardest blow", "10¹⁵ N·s", "on 10⁻⁹ kg"},
}

func paintBays(c *art.Canvas) {
	paintSpace(c)
	floors := bayFloors(c.World)
	for i, look := range bayLooks {
		floor := floors[i]
		inside := bayInside(floors[i])
		c.RoundedBox(inside.Grow(0.2), 0.14, render.Paint{Fill: art.Darker(look.ink, 0.55), Edge: look.ink, Width: 1})
		c.Gradient(inside, art.Darker(look.ink, 0.9), art.Darker(look.ink, 0.66))
		c.Glow(calc.Offset(floor, 0, 2.2), geom.Vec{X: 4, Y: 2.2}, art.Faded(look.ink, 0.16))
		c.Convex(0.04, art.Flat(art.Lighter(look.ink, 0.6)), calc.Offset(floor, -3.9, -0.06), calc.Offset(floor, 3.9, -0.06))
		c.WorldText(calc.Offset(floor, 0, 5.5), 0.66, true, look.title, art.Lighter(look.ink, 0.6))
		c.WorldText(calc.Offset(floor, -2, -0.95), 0.66, false, look.left, art.InkBright)
		c.WorldText(calc.Offset(floor, 2, -0.95), 0.66, false, look.right, art.InkBright)
	}
	g, _ := kit.GameIn[limitsGame](c.World)
	struck := c.World.Body(g.Struck)
	if struck.Valid() {
		paintBounces(c, c.Pose(g.Struck).Position, struck.Velocity(), bayInside(floors[bays-1]).Grow(-0.5), 22, 0.3,
			art.Faded(art.InkAccent, 0.8))
	}
	for shape, body := range c.Shapes {
		core := shape.Geometry()
		pose := c.Pose(shape.Body())
		switch {
		case body.Type() == physics.Static && body.Angle() == 0: // A bay's walls are painted above.
		case body.Type() == physics.Static:
			c.Convex(0.07, art.Flat(art.Darker(platformer.Steel, 0.55)), pose.Position, calc.Offset(pose.Position, 0, -2.3))
			c.LitShape(core, pose, platformer.Steel)
		case isGear(shape): // It is painted in the foreground.
		case shape.UserData() == role.Ball && core.Count == 1:
			c.RoundGlow(pose.Position, 1.3, art.Faded(art.InkAccent, 0.4))
			c.PlainShape(shape)
		case shape.UserData() == role.Wood:
			c.LitShape(core, pose, art.DimmedAsleep(body, art.RGB(0xf0b450)))
		default:
			c.PlainShape(shape)
		}
	}
}

// bayFloors reads from the world where its bays are, so that the art also fits a recording
// that has them elsewhere. They are its first bodies, and stand at their middles.
func bayFloors(w *physics.World) (floors [bays]geom.Pos) {
	for id := range w.Bodies() {
		if id.Index() < bays {
			floors[id.Index()] = calc.Offset(w.Body(id).Position(), 0, -bayHeight/2)
		}
	}
	return floors
}

// paintSpace draws stars and a planet. They are too far off to move with the camera.
func paintSpace(c *art.Canvas) {
	near := c.Camera
	c.SetCamera(render.Camera{View: near.View, Zoom: float64(max(near.View.Dy(), 1)) / 20})
	c.Backdrop(art.Stop{Y: 10, Color: art.RGB(0x0a0c22)}, art.Stop{Y: -10, Color: art.RGB(0x1c1440)})
	c.Glow(calc.Pos(-9, 7), geom.Vec{X: 14, Y: 8}, art.Faded(art.RGB(0x7a3cc8), 0.35))
	c.Glow(calc.Pos(10, 3), geom.Vec{X: 12, Y: 9}, art.Faded(art.RGB(0x2868c8), 0.3))
	c.Scatter(0.12, func(x float64, n uint64) {
		twinkle := calc.Lerp(0.75, 1, c.Wave(3, float32(n%13)))
		c.Dot(calc.Pos(float32(x), calc.Lerp(-10, 10, calc.Random(n, 1))), calc.Lerp(0.5, 1.2, calc.Random(n, 2)),
			art.Faded(art.InkBright, twinkle*calc.Random(n, 3)))
	})
	planet := calc.Pos(9, -35.4)
	for _, air := range [...]float32{0.9, 0.6, 0.35, 0.15} {
		c.Convex(30+air, art.Flat(art.Faded(art.RGB(0x58b4ff), 0.09)), planet)
	}
	c.Convex(30, render.Paint{Fill: art.RGB(0x122c5c), Edge: art.RGB(0x3c70b0), Width: 1}, planet)
	c.Sprite("moon", calc.Upright(calc.Pos(5.5, 8.2)), 0.7, 0.7)
	c.SetCamera(near)
}

// isGear reports whether a shape is one of the two gears, the only discs with no role.
func isGear(shape physics.Shape) bool { return shape.UserData() == 0 && shape.Geometry().Count == 1 }

// paintGears draws the gears over the marks of their joints.
func paintGears(c *art.Canvas) {
	const teethPerMeter, toothHeight = 16, 0.11
	for shape := range c.Shapes {
		if !isGear(shape) {
			continue
		}
		pose := c.Pose(shape.Body())
		radius := shape.Geometry().Radius
		ink := art.RGB(0xa890f0)
		if radius < 1 {
			ink = art.RGB(0xffcc66)
		}
		around := func(turns, out float32) geom.Pos {
			return pose.ToWorld(geom.RotOf(2 * math.Pi * turns).Apply(geom.Vec{X: out}))
		}
		c.Shaded(func() {
			teeth := min(teethPerMeter*radius, 64)
			for tooth := float32(0); tooth < teeth; tooth++ {
				root := radius - 2*toothHeight
				tip := radius + toothHeight
				c.Convex(0, art.Flat(ink), around((tooth-0.3)/teeth, root), around((tooth-0.14)/teeth, tip),
					around((tooth+0.14)/teeth, tip), around((tooth+0.3)/teeth, root))
			}
			c.Convex(radius-toothHeight, art.Flat(ink), pose.Position)
			c.Convex(0.78*(radius-toothHeight), art.Flat(art.Darker(ink, 0.3)), pose.Position)
			for hole := range 6 {
				c.Convex(0.17*radius, art.Flat(art.Darker(ink, 0.78)), around(float32(hole)/6, 0.48*radius))
			}
			c.Convex(0.2*radius, art.Flat(art.Lighter(ink, 0.3)), pose.Position)
		})
		c.Convex(0.08, art.Flat(art.Night), pose.Position)
	}
}
