package scenes

import (
	"image/color"
	"math"
	"sync"

	"github.com/retrace/retrace/assets"
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

// The art has no state: even its animations follow from the game's clock.

var (
	wood     = color.NRGBA{217, 160, 102, 255}
	woodDark = color.NRGBA{107, 67, 38, 255}
	steel    = color.NRGBA{142, 151, 179, 255}
	gold     = color.NRGBA{255, 215, 94, 255}
)

var levelEntries = sync.OnceValue(func() []entry { return listing(assets.PlatformerLevel) })

// hidePainted leaves to package render only the spray, and what the user has added.
func hidePainted(userData uint64) (color.NRGBA, bool) {
	if userData == 0 || userData == roleToy || userData == roleBall {
		return Tint(userData)
	}
	return color.NRGBA{}, true
}

func paintLevel(c *canvas) {
	g, _ := gameIn[platformGame](c.world)
	paintSky(c, g.Clock)
	for _, e := range levelEntries() {
		switch e.name {
		case "decor":
			c.sprite(e.words, upright(e.at()), e.numbers[2], e.numbers[2])
		case "sign":
			c.sprite("sign", upright(e.at()), 1, 1)
		}
	}
	for _, e := range levelEntries() {
		if e.name == "ground" {
			paintGround(c, points(e.numbers...))
		}
	}
	for id := range c.world.Shapes() {
		g.paintThing(c, c.world.Shape(id))
	}
	g.Hero.paint(c, g.Clock)
}

func (g *platformGame) paintThing(c *canvas, shape physics.Shape) {
	pose := c.pose(shape.Body())
	at, length := pose.Position, shape.Bounds().Max.Sub(shape.Bounds().Min).X
	flutter := 1 + float32(0.08*geom.Sin(cycle(g.Clock, 0.9)))
	switch shape.UserData() {
	case roleCrate:
		c.sprite("crate", pose, 1, 1)
	case roleLog:
		c.sprite("log", pose, 1, 1)
	case roleLift:
		c.sprite("lift", pose, 1, 1)
	case roleTrestle:
		c.sprite("trestle", pose, 1, 1)
	case rolePlank:
		c.shape(shape.Geometry(), pose, render.Paint{Fill: wood, Edge: woodDark, Width: 2})
	case roleSpikes:
		count := max(int(2*length), 1)
		for i := range count {
			c.sprite("spike", upright(off(at, (float32(i)+0.5)*length/float32(count), 0)), 1, 1)
		}
	case roleLedge:
		for _, x := range [...]float32{0.35, length - 0.35} {
			c.hull(0.03, render.Paint{Fill: woodDark}, off(at, x-0.14, -0.2), off(at, x+0.14, -0.2), off(at, x, -0.48))
		}
		c.hull(0.12, render.Paint{Fill: wood, Edge: woodDark, Width: 2}, off(at, 0.1, -0.12), off(at, length-0.1, -0.12))
	case roleBelt:
		paintBelt(c, at, length, shape.ConveyorSpeed(), g.Clock)
	case roleCheckpoint:
		c.sprite("pole", pose, 1, 1)
		if at.X <= g.Respawn.X {
			c.sprite("pennant", upright(off(at, 0, 1.9)), flutter, 1)
		} else {
			c.sprite("furled", upright(off(at, 0, 0.95)), 1, 1)
		}
	case roleGoal:
		c.sprite("pole", pose, 1.5, 2)
		c.sprite("flag", upright(off(at, 0, 3.8)), 1.8*flutter, 1.8)
	}
}

func paintBelt(c *canvas, at geom.Pos, length, speed float32, clock float64) {
	const pitch = 0.7 // m between arrows
	c.hull(0.3, render.Paint{Fill: skyTop, Edge: steel, Width: 3}, off(at, 0.3, -0.3), off(at, length-0.3, -0.3))
	point := geom.Clamp(speed, -0.1, 0.1)
	for x := float32(math.Mod(clock*float64(speed), pitch)); x < length-0.5; x += pitch {
		if x > 0.5 {
			tip := off(at, x+point, -0.3)
			c.hull(0.035, render.Paint{Fill: gold}, tip, off(at, x-point, -0.17))
			c.hull(0.035, render.Paint{Fill: gold}, tip, off(at, x-point, -0.43))
		}
	}
	for _, x := range [...]float32{0.3, length - 0.3} {
		c.hull(0.17, render.Paint{Fill: steel}, off(at, x, -0.3))
	}
}

// paint draws the runner as it is at a time, in seconds.
func (r *runner) paint(c *canvas, clock float64) {
	hero := c.world.Character(r.Character)
	if !hero.Valid() {
		return
	}
	feet, v, way := c.pose(hero.Body()).Position, hero.Velocity(), r.Facing
	pace := min(geom.Abs(v.X)/7, 1)
	stride := geom.RotOf(float32(2.6 * feet.X)).Apply(geom.Vec{X: pace})
	stretch := 1 + float32(0.02*geom.Sin(cycle(clock, 2)))
	if !hero.Grounded() {
		stride, stretch = geom.Vec{X: 0.5}, 1+min(geom.Abs(v.Y)/90, 0.15)
	}
	foot := func(side float32) {
		c.sprite("foot", upright(off(feet, float32(side*(float32(0.2*stride.X)+float32(0.1*(1-pace)))), max(-0.14*side*stride.Y, 0))), way, 1)
	}
	body := geom.Pose{Position: feet, Rotation: geom.RotOf(-0.1 * way * pace)}
	part := func(x, y float32) geom.Pos { return body.ToWorld(geom.Vec{X: x * way / stretch, Y: y * stretch}) }

	foot(-1)
	hang := float32(1.1*(1-pace)) + float32(0.2*pace*geom.Sin(cycle(clock, 0.25))) + geom.Clamp(v.Y/20, -0.6, 0.3)
	c.sprite("scarf", geom.Pose{Position: part(-0.36, 0.62), Rotation: geom.RotOf(way * hang)}, way, 1)
	c.sprite("hero", body, way/stretch, stretch)
	open := float32(1)
	if math.Mod(clock, 3.1) > 2.95 {
		open = 0.15
	}
	for _, x := range [...]float32{0.02, 0.24} {
		c.sprite("eye", upright(part(x, 0.87)), way, open)
	}
	foot(1)
}

// paintCoin draws a coin that turns and bobs, as it is at a time.
func paintCoin(c *canvas, at geom.Pos, clock float64) {
	turn := cycle(clock, 1.6) + float32(at.X/2)
	c.sprite("coin", upright(off(at, 0, 0.05*geom.Sin(turn))), between(0.3, 1, geom.Abs(geom.Cos(turn))), 1)
}

// paintEffects draws what lies over the water and the user's shapes.
func paintEffects(c *canvas) {
	g, _ := gameIn[platformGame](c.world)
	hero := c.world.Character(g.Hero.Character).Position()
	for id := range c.world.Shapes() {
		if shape := c.world.Shape(id); shape.UserData() == roleCoin {
			paintCoin(c, c.pose(shape.Body()).Position, g.Clock)
		}
	}
	g.burst(c, g.LastCoin, 0.4, 8, 0.9, gold)
	g.burst(c, moment{off(g.LastFall.At, 0, 0.6), g.LastFall.Clock}, 0.6, 14, 1.8, inkAccent)
	if g.Finish > 0 {
		g.paintFireworks(c, hero)
	}
	g.paintHint(c)
}

func (g *platformGame) paintFireworks(c *canvas, hero geom.Pos) {
	const period = 1.2 // s between fireworks of a color
	for i, ink := range [...]color.NRGBA{gold, inkAccent, grassLight, render.Dynamic} {
		since := g.Clock - g.Finish + float64(float64(i)*period/4)
		n := uint64(since / period)
		at := off(hero, float32(12*roll(n, uint64(i)))-4, 4+float32(3*roll(n, uint64(i+4))))
		g.burst(c, moment{at, g.Clock - math.Mod(since, period)}, period, 18, 1.8, ink)
	}
}

// burst draws a ring of sparks that spreads and fades for some seconds after a moment.
func (g *platformGame) burst(c *canvas, m moment, lasts float32, sparks int, radius float32, ink color.NRGBA) {
	age := float32(g.Clock-m.Clock) / lasts
	if m.Clock == 0 || age >= 1 {
		return
	}
	c.sparks(m.At, sparks, radius*geom.Sqrt(age), 0.06, faded(ink, 2*(1-age)))
}
