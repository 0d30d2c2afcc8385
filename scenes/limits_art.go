package scenes

import (
	"image/color"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

// bayLooks is the light and the words of each bay. The two notes stand under its left and
// right halves.
var bayLooks = [bays]struct {
	ink                color.NRGBA
	title, left, right string
}{
	{rgb(0x58b4ff), "Any mass bounces alike", "10⁻⁹ kg", "10¹² kg"},
	{rgb(0x50dcd0), "No grip, and all grip", "friction 0", "friction 1000"},
	{rgb(0x8ce07c), "Slack and stiff springs", "1 Hz", "10⁶ Hz"},
	{rgb(0xffc060), "Lightest on heaviest", "10⁻⁹ on 10¹² kg", "1 kg"},
	{rgb(0xb08cff), "Gears of 1 to 1000", "50 rad/s", "0.05 rad/s"},
	{rgb(0xff78a8), "The hardest blow", "10¹⁵ N·s", "on 10⁻⁹ kg"},
}

func paintBays(c *canvas) {
	paintSpace(c)
	floors := bayFloors(c.world)
	for i, look := range bayLooks {
		floor, inside := floors[i], bayInside(floors[i])
		c.panel(inside.Grow(0.2), 0.14, render.Paint{Fill: darker(look.ink, 0.55), Edge: look.ink, Width: 1})
		c.wash(inside, darker(look.ink, 0.9), darker(look.ink, 0.66))
		c.glow(off(floor, 0, 2.2), geom.Vec{X: 4, Y: 2.2}, faded(look.ink, 0.16))
		c.hull(0.04, flat(lighter(look.ink, 0.6)), off(floor, -3.9, -0.06), off(floor, 3.9, -0.06))
		c.lettering(off(floor, 0, 5.5), 0.66, true, look.title, lighter(look.ink, 0.6))
		c.lettering(off(floor, -2, -0.95), 0.66, false, look.left, inkBright)
		c.lettering(off(floor, 2, -0.95), 0.66, false, look.right, inkBright)
	}
	g, _ := gameIn[extremes](c.world)
	struck := c.world.Body(g.Struck)
	if struck.Valid() {
		paintBounces(c, c.pose(g.Struck).Position, struck.Velocity(), bayInside(floors[bays-1]).Grow(-0.5), 22, 0.3, faded(inkAccent, 0.8))
	}
	for shape, body := range c.shapes {
		core, pose := shape.Geometry(), c.pose(shape.Body())
		switch {
		case body.Type() == physics.Static && body.Angle() == 0: // a bay's walls
		case body.Type() == physics.Static:
			c.hull(0.07, flat(darker(steel, 0.55)), pose.Position, off(pose.Position, 0, -2.3))
			c.solid(core, pose, steel)
		case isGear(shape):
		case shape.UserData() == roleBall && core.Count == 1:
			c.halo(pose.Position, 1.3, faded(inkAccent, 0.4))
			c.plain(shape)
		case shape.UserData() == roleWood:
			c.solid(core, pose, dimmedAsleep(body, rgb(0xf0b450)))
		default:
			c.plain(shape)
		}
	}
}

// bayFloors reads from the world where its bays are, so that the art also fits a recording
// that has them elsewhere. They are its first bodies, and stand at their middles.
func bayFloors(w *physics.World) (floors [bays]geom.Pos) {
	for id := range w.Bodies() {
		if id.Index() < bays {
			floors[id.Index()] = off(w.Body(id).Position(), 0, -bayHeight/2)
		}
	}
	return floors
}

// paintSpace draws stars and a planet. They are too far off to move with the camera.
func paintSpace(c *canvas) {
	near := c.Camera
	c.look(render.Camera{View: near.View, Zoom: float64(max(near.View.Dy(), 1)) / 20})
	c.strata(stratum{10, rgb(0x0a0c22)}, stratum{-10, rgb(0x1c1440)})
	c.glow(spot(-9, 7), geom.Vec{X: 14, Y: 8}, faded(rgb(0x7a3cc8), 0.35))
	c.glow(spot(10, 3), geom.Vec{X: 12, Y: 9}, faded(rgb(0x2868c8), 0.3))
	c.scatter(0.12, func(x float64, n uint64) {
		twinkle := between(0.75, 1, c.wave(3, float32(n%13)))
		c.dot(spot(float32(x), between(-10, 10, roll(n, 1))), between(0.5, 1.2, roll(n, 2)), faded(inkBright, twinkle*roll(n, 3)))
	})
	planet := spot(9, -35.4)
	for _, air := range [...]float32{0.9, 0.6, 0.35, 0.15} {
		c.hull(30+air, flat(faded(rgb(0x58b4ff), 0.09)), planet)
	}
	c.hull(30, render.Paint{Fill: rgb(0x122c5c), Edge: rgb(0x3c70b0), Width: 1}, planet)
	c.sprite("moon", upright(spot(5.5, 8.2)), 0.7, 0.7)
	c.look(near)
}

// isGear reports whether a shape is one of the two gears, the only discs with no role.
func isGear(shape physics.Shape) bool { return shape.UserData() == 0 && shape.Geometry().Count == 1 }

// paintGears draws the gears over the marks of their joints.
func paintGears(c *canvas) {
	const teethPerMetre, toothHeight = 16, 0.11
	for shape := range c.shapes {
		if !isGear(shape) {
			continue
		}
		pose, radius := c.pose(shape.Body()), shape.Geometry().Radius
		ink := rgb(0xa890f0)
		if radius < 1 {
			ink = rgb(0xffcc66)
		}
		around := func(turns, out float32) geom.Pos {
			return pose.ToWorld(geom.RotOf(2 * math.Pi * turns).Apply(geom.Vec{X: out}))
		}
		c.shaded(func() {
			teeth := min(teethPerMetre*radius, 64)
			for tooth := float32(0); tooth < teeth; tooth++ {
				root, tip := radius-2*toothHeight, radius+toothHeight
				c.hull(0, flat(ink), around((tooth-0.3)/teeth, root), around((tooth-0.14)/teeth, tip), around((tooth+0.14)/teeth, tip), around((tooth+0.3)/teeth, root))
			}
			c.hull(radius-toothHeight, flat(ink), pose.Position)
			c.hull(0.78*(radius-toothHeight), flat(darker(ink, 0.3)), pose.Position)
			for hole := range 6 {
				c.hull(0.17*radius, flat(darker(ink, 0.78)), around(float32(hole)/6, 0.48*radius))
			}
			c.hull(0.2*radius, flat(lighter(ink, 0.3)), pose.Position)
		})
		c.hull(0.08, flat(night), pose.Position)
	}
}
