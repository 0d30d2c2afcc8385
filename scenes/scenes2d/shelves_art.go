package scenes2d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/art"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/platformer"
)

// pantryProps are sprites that nothing touches. They are dull, so that they stay behind
// what the character can push.
var pantryProps = [...]struct {
	sprite string
	x, y   float32
}{
	{"jar", -9.5, 8}, {"jar", -8.85, 8}, {"books", -6.4, 8}, {"plant", -5.5, 8},
	{"honey", -2.4, 2}, {"jar", -1.7, 2}, {"bottle", 1.7, 2}, {"bottle", 2.2, 2}, {"honey", 4.5, 2},
	{"barrel", 4.3, 0}, {"barrel", 5.8, 0},
}

func paintPantry(c *art.Canvas) {
	g, _ := kit.GameIn[shelvesGame](c.World)
	paintCellar(c)
	paintPantryWall(c)
	for _, prop := range pantryProps {
		c.Sprite(prop.sprite, calc.Upright(calc.Pos(prop.x, prop.y)), 1, 1)
	}
	for shape, body := range c.Shapes {
		pose := c.Pose(shape.Body())
		switch {
		case shape.Chain() != physics.ChainID{}:
			paintShelf(c, shape, pose)
		case shape.UserData() == role.Zone:
			paintSensor(c, shape.Bounds(), g.InZone > 0)
		case shape.UserData() == role.Coin:
			c.RoundGlow(pose.Position, 0.9, art.Faded(art.Gold, 0.3))
			platformer.PaintCoin(c, pose.Position, c.Clock())
		case shape.Body() == g.Lift:
			c.Sprite("lift", calc.Upright(calc.Offset(pose.Position, 0, 0.15)), 1, 1)
		case shape.UserData() == role.Wood:
			c.Sprite("crate", pose, 0.8, 0.8)
		case shape.UserData() == role.Player: // It is painted last, over the rest.
		case body.Type() == physics.Static:
			c.Shaded(func() {
				c.Shape(shape.Geometry(), pose, render.Paint{Fill: art.RGB(0x96623a), Edge: art.TimberDark, Width: 1.5})
			})
		default:
			c.PlainShape(shape)
		}
	}
	g.Player.Paint(c, c.Clock())
}

// paintCellar draws the stone that the pantry is built in.
func paintCellar(c *art.Canvas) {
	const length, height = 2, 0.9 // m of a stone
	c.Backdrop(art.Stop{Y: 0, Color: art.RGB(0x17141f)})
	if c.Camera.Zoom < 6 {
		return
	}
	for row := -8; row < 20; row++ {
		c.Cells(length, func(x float64, n uint64) {
			corner := calc.Pos(float32(x)-float32(row&1), float32(row)*height)
			stone := geom.Bounds{Min: corner, Max: calc.Offset(corner, length, height)}.Grow(-0.05)
			if stone.Overlaps(c.Visible) && !pantryInside.Contains(stone) {
				c.RoundedBox(stone, 0.08, art.Flat(render.Mix(art.RGB(0x201c2b), art.RGB(0x2c2638), calc.Random(n, uint64(row)))))
			}
		})
	}
}

// paintPantryWall draws the paper, the panelling, the window, the lift's rails and the lamps.
func paintPantryWall(c *art.Canvas) {
	c.Gradient(pantryInside, art.RGB(0x3a2c4c), art.RGB(0x5a3c50))
	for x := pantryInside.Min.X + 0.25; x < pantryInside.Max.X; x++ {
		c.Gradient(calc.Bounds(x, 0, x+0.5, 11), art.Faded(art.White, 0.025), art.Faded(art.White, 0.025))
	}
	c.Gradient(calc.Bounds(-11, 0, 11, 1.2), art.RGB(0x48302e), art.RGB(0x362426))
	for x := pantryInside.Min.X + 1; x < pantryInside.Max.X; x++ {
		c.Line(geom.Pos{X: x}, geom.Pos{X: x, Y: 1.2}, 1, art.Faded(art.Night, 0.3))
	}
	c.Gradient(calc.Bounds(-11, 1.15, 11, 1.3), art.RGB(0x6c4a40), art.RGB(0x3c2828))

	glass := calc.Bounds(-1.2, 7.6, 2.2, 10.2)
	c.RoundedBox(glass.Grow(0.18), 0.08, art.Flat(art.RGB(0x7a5646)))
	c.Gradient(glass, platformer.SkyTop, art.RGB(0x4c5aa0))
	for n := range uint64(16) {
		c.Dot(calc.Pos(calc.Lerp(-1.1, 2.1, calc.Random(n, 1)), calc.Lerp(7.9, 10.1, calc.Random(n, 2))), 0.8,
			art.Faded(art.White, calc.Random(n, 3)))
	}
	c.Sprite("moon", calc.Upright(calc.Pos(1.35, 9.5)), 0.45, 0.45)
	c.Convex(0.05, art.Flat(art.RGB(0x7a5646)), calc.Pos(0.5, 7.6), calc.Pos(0.5, 10.2))
	c.Convex(0.05, art.Flat(art.RGB(0x7a5646)), calc.Pos(-1.2, 8.8), calc.Pos(2.2, 8.8))

	for _, x := range [...]float32{7.7, 9.3} {
		c.Convex(0.07, art.Flat(art.RGB(0x2a2238)), calc.Pos(x, 0.1), calc.Pos(x, 8))
		c.Convex(0.14, art.Flat(art.RGB(0x6a5c8c)), calc.Pos(x, 8))
	}
	for _, x := range [...]float32{-3.4, 5.6} {
		bulb := calc.Pos(x, 9.5)
		c.Glow(calc.Offset(bulb, 0, -2.4), geom.Vec{X: 5.4, Y: 6}, art.Faded(art.RGB(0xffb868), 0.2))
		c.RoundGlow(bulb, 1.3, art.Faded(art.RGB(0xffe0a0), 0.55))
		c.Convex(0.025, art.Flat(art.Night), calc.Offset(bulb, 0, 0.4), calc.Pos(x, 11))
		c.Sprite("lamp", calc.Upright(bulb), 1, 1)
	}
}

// paintShelf draws a segment of a one-way chain: a belt if it runs, and otherwise a board.
func paintShelf(c *art.Canvas, segment physics.Shape, pose geom.Pose) {
	ends := segment.Geometry().Points
	a, b := pose.ToWorld(ends[0]), pose.ToWorld(ends[1])
	along := b.Sub(a)
	c.Quad(a, b, calc.Offset(b, 0, -0.9), calc.Offset(a, 0, -0.9), art.Faded(art.Night, 0.4), art.Faded(art.Night, 0))
	if segment.ConveyorSpeed() != 0 {
		platformer.PaintBelt(c, a, along.X, segment.ConveyorSpeed(), c.Clock())
		return
	}
	brackets := 1 + int(along.Len()/2.5)
	for i := range brackets {
		at := a.Add(along.Scale((float32(i) + 0.5) / float32(brackets)))
		c.Convex(0.03, art.Flat(platformer.WoodDark), calc.Offset(at, -0.14, -0.2), calc.Offset(at, 0.14, -0.2),
			calc.Offset(at, 0, -0.55))
	}
	c.Convex(0.12, art.Flat(art.RGB(0xb98250)), calc.Offset(a, 0, -0.12), calc.Offset(b, 0, -0.12))
	c.Convex(0.04, art.Flat(art.RGB(0xf0c48c)), calc.Offset(a, 0, -0.04), calc.Offset(b, 0, -0.04))
}

// paintSensor draws a field of light, which is brighter while something is in it.
func paintSensor(c *art.Canvas, box geom.Bounds, tripped bool) {
	ink := art.RGB(0x68e2ba)
	strength := float32(0.45)
	if tripped {
		ink = art.RGB(0xc8ff8c)
		strength = 1
	}
	c.Gradient(box, art.Faded(ink, 0.1*strength), art.Faded(ink, 0.6*strength))
	c.RoundedBox(box, 0, render.Paint{Edge: art.Faded(ink, 0.7), Width: 1})
	size := box.Max.Sub(box.Min)
	scan := calc.Offset(box.Min, 0, size.Y*calc.Lerp(0.5, 0.92, c.Wave(2.6, 0)))
	c.Streak(scan, calc.Offset(scan, size.X, 0), 0.14, art.Faded(ink, strength), art.Faded(ink, strength))
	for _, x := range [...]float32{0, size.X} {
		top := calc.Offset(box.Min, x, size.Y)
		c.Convex(0.07, art.Flat(platformer.Steel), calc.Offset(box.Min, x, 0.07), top)
		c.RoundGlow(top, 0.7, art.Faded(ink, strength))
		c.Convex(0.14, art.Flat(art.Lighter(ink, 0.5)), top)
	}
	c.WorldText(calc.Offset(box.Min, size.X/2, size.Y+0.25), 0.44, true, "sensor", ink)
}
