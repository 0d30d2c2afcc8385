package scenes

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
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

func paintPantry(c *canvas) {
	g, _ := gameIn[pantry](c.world)
	paintCellar(c)
	paintPantryWall(c)
	for _, prop := range pantryProps {
		c.sprite(prop.sprite, upright(spot(prop.x, prop.y)), 1, 1)
	}
	for shape, body := range c.shapes {
		pose := c.pose(shape.Body())
		switch {
		case shape.Chain() != physics.ChainID{}:
			paintShelf(c, shape, pose)
		case shape.UserData() == roleZone:
			paintSensor(c, shape.Bounds(), g.InZone > 0)
		case shape.UserData() == roleCoin:
			c.halo(pose.Position, 0.9, faded(gold, 0.3))
			paintCoin(c, pose.Position, c.clock())
		case shape.Body() == g.Lift:
			c.sprite("lift", upright(off(pose.Position, 0, 0.15)), 1, 1)
		case shape.UserData() == roleWood:
			c.sprite("crate", pose, 0.8, 0.8)
		case shape.UserData() == rolePlayer:
		case body.Type() == physics.Static:
			c.shaded(func() {
				c.shape(shape.Geometry(), pose, render.Paint{Fill: rgb(0x96623a), Edge: timberDark, Width: 1.5})
			})
		default:
			c.plain(shape)
		}
	}
	g.Player.paint(c, c.clock())
}

// paintCellar draws the stone that the pantry is built in.
func paintCellar(c *canvas) {
	const length, height = 2, 0.9 // m of a stone
	c.strata(stratum{0, rgb(0x17141f)})
	if c.Camera.Zoom < 6 {
		return
	}
	for row := -8; row < 20; row++ {
		c.cells(length, func(x float64, n uint64) {
			corner := spot(float32(x)-float32(row&1), float32(row)*height)
			stone := geom.Bounds{Min: corner, Max: off(corner, length, height)}.Grow(-0.05)
			if stone.Overlaps(c.seen) && !pantryInside.Contains(stone) {
				c.panel(stone, 0.08, flat(render.Mix(rgb(0x201c2b), rgb(0x2c2638), roll(n, uint64(row)))))
			}
		})
	}
}

// paintPantryWall draws the paper, the panelling, the window, the lift's rails and the lamps.
func paintPantryWall(c *canvas) {
	c.wash(pantryInside, rgb(0x3a2c4c), rgb(0x5a3c50))
	for x := pantryInside.Min.X + 0.25; x < pantryInside.Max.X; x++ {
		c.wash(view(x, 0, x+0.5, 11), faded(white, 0.025), faded(white, 0.025))
	}
	c.wash(view(-11, 0, 11, 1.2), rgb(0x48302e), rgb(0x362426))
	for x := pantryInside.Min.X + 1; x < pantryInside.Max.X; x++ {
		c.line(geom.Pos{X: x}, geom.Pos{X: x, Y: 1.2}, 1, faded(night, 0.3))
	}
	c.wash(view(-11, 1.15, 11, 1.3), rgb(0x6c4a40), rgb(0x3c2828))

	glass := view(-1.2, 7.6, 2.2, 10.2)
	c.panel(glass.Grow(0.18), 0.08, flat(rgb(0x7a5646)))
	c.wash(glass, skyTop, rgb(0x4c5aa0))
	for n := range uint64(16) {
		c.dot(spot(between(-1.1, 2.1, roll(n, 1)), between(7.9, 10.1, roll(n, 2))), 0.8, faded(white, roll(n, 3)))
	}
	c.sprite("moon", upright(spot(1.35, 9.5)), 0.45, 0.45)
	c.hull(0.05, flat(rgb(0x7a5646)), spot(0.5, 7.6), spot(0.5, 10.2))
	c.hull(0.05, flat(rgb(0x7a5646)), spot(-1.2, 8.8), spot(2.2, 8.8))

	for _, x := range [...]float32{7.7, 9.3} {
		c.hull(0.07, flat(rgb(0x2a2238)), spot(x, 0.1), spot(x, 8))
		c.hull(0.14, flat(rgb(0x6a5c8c)), spot(x, 8))
	}
	for _, x := range [...]float32{-3.4, 5.6} {
		bulb := spot(x, 9.5)
		c.glow(off(bulb, 0, -2.4), geom.Vec{X: 5.4, Y: 6}, faded(rgb(0xffb868), 0.2))
		c.halo(bulb, 1.3, faded(rgb(0xffe0a0), 0.55))
		c.hull(0.025, flat(night), off(bulb, 0, 0.4), spot(x, 11))
		c.sprite("lamp", upright(bulb), 1, 1)
	}
}

// paintShelf draws a link of a one-way chain: a belt if it runs, and otherwise a board.
func paintShelf(c *canvas, link physics.Shape, pose geom.Pose) {
	ends := link.Geometry().Points
	a, b := pose.ToWorld(ends[0]), pose.ToWorld(ends[1])
	along := b.Sub(a)
	c.sweep(a, b, off(b, 0, -0.9), off(a, 0, -0.9), faded(night, 0.4), faded(night, 0))
	if link.ConveyorSpeed() != 0 {
		paintBelt(c, a, along.X, link.ConveyorSpeed(), c.clock())
		return
	}
	brackets := 1 + int(along.Len()/2.5)
	for i := range brackets {
		at := a.Add(along.Scale((float32(i) + 0.5) / float32(brackets)))
		c.hull(0.03, flat(woodDark), off(at, -0.14, -0.2), off(at, 0.14, -0.2), off(at, 0, -0.55))
	}
	c.hull(0.12, flat(rgb(0xb98250)), off(a, 0, -0.12), off(b, 0, -0.12))
	c.hull(0.04, flat(rgb(0xf0c48c)), off(a, 0, -0.04), off(b, 0, -0.04))
}

// paintSensor draws a field of light, which is brighter while something is in it.
func paintSensor(c *canvas, box geom.Bounds, tripped bool) {
	ink, strength := rgb(0x68e2ba), float32(0.45)
	if tripped {
		ink, strength = rgb(0xc8ff8c), 1
	}
	c.wash(box, faded(ink, 0.1*strength), faded(ink, 0.6*strength))
	c.panel(box, 0, render.Paint{Edge: faded(ink, 0.7), Width: 1})
	size := box.Max.Sub(box.Min)
	scan := off(box.Min, 0, size.Y*between(0.5, 0.92, c.wave(2.6, 0)))
	c.streak(scan, off(scan, size.X, 0), 0.14, faded(ink, strength), faded(ink, strength))
	for _, x := range [...]float32{0, size.X} {
		top := off(box.Min, x, size.Y)
		c.hull(0.07, flat(steel), off(box.Min, x, 0.07), top)
		c.halo(top, 0.7, faded(ink, strength))
		c.hull(0.14, flat(lighter(ink, 0.5)), top)
	}
	c.lettering(off(box.Min, size.X/2, size.Y+0.25), 0.44, true, "sensor", ink)
}
