package platformer

import (
	"image/color"
	"math"
	"sync"

	"github.com/retrace/retrace/assets"
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/art"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/listing"
	"github.com/retrace/retrace/scenes/kit/role"
)

// The art has no state: even its animations follow from the game's clock.

// The colors of the level's things.
var (
	wood     = color.NRGBA{217, 160, 102, 255}
	WoodDark = color.NRGBA{107, 67, 38, 255}
	Steel    = color.NRGBA{142, 151, 179, 255}
)

var levelEntries = sync.OnceValue(func() []listing.Entry { return listing.Parse(assets.PlatformerLevel) })

// hidePainted leaves to package render only the spray, and what the user has added.
func hidePainted(userData uint64) (color.NRGBA, bool) {
	if userData == 0 || userData == role.Toy || userData == role.Ball {
		return role.Tint(userData)
	}
	return color.NRGBA{}, true
}

func paintLevel(c *art.Canvas) {
	g, _ := kit.GameIn[game](c.World)
	paintSky(c, g.Clock)
	for _, e := range levelEntries() {
		switch e.Name {
		case "decor":
			c.Sprite(e.Words, calc.Upright(placeOf(e)), e.Numbers[2], e.Numbers[2])
		case "sign":
			c.Sprite("sign", calc.Upright(placeOf(e)), 1, 1)
		}
	}
	for _, e := range levelEntries() {
		if e.Name == "ground" {
			paintGround(c, calc.Points(e.Numbers...))
		}
	}
	for id := range c.World.Shapes() {
		g.paintThing(c, c.World.Shape(id))
	}
	g.Hero.Paint(c, g.Clock)
}

func (g *game) paintThing(c *art.Canvas, shape physics.Shape) {
	pose := c.Pose(shape.Body())
	at := pose.Position
	length := shape.Bounds().Max.Sub(shape.Bounds().Min).X
	flutter := 1 + float32(0.08*geom.Sin(calc.Phase(g.Clock, 0.9)))
	switch shape.UserData() {
	case role.Crate:
		c.Sprite("crate", pose, 1, 1)
	case role.Log:
		c.Sprite("log", pose, 1, 1)
	case role.Lift:
		c.Sprite("lift", pose, 1, 1)
	case role.Trestle:
		c.Sprite("trestle", pose, 1, 1)
	case role.Plank:
		c.Shape(shape.Geometry(), pose, render.Paint{Fill: wood, Edge: WoodDark, Width: 2})
	case role.Spikes:
		count := max(int(2*length), 1)
		for i := range count {
			c.Sprite("spike", calc.Upright(calc.Offset(at, (float32(i)+0.5)*length/float32(count), 0)), 1, 1)
		}
	case role.Ledge:
		for _, x := range [...]float32{0.35, length - 0.35} {
			c.Convex(0.03, render.Paint{Fill: WoodDark}, calc.Offset(at, x-0.14, -0.2), calc.Offset(at, x+0.14, -0.2),
				calc.Offset(at, x, -0.48))
		}
		c.Convex(0.12, render.Paint{Fill: wood, Edge: WoodDark, Width: 2}, calc.Offset(at, 0.1, -0.12),
			calc.Offset(at, length-0.1, -0.12))
	case role.Belt:
		PaintBelt(c, at, length, shape.ConveyorSpeed(), g.Clock)
	case role.Checkpoint:
		c.Sprite("pole", pose, 1, 1)
		if at.X <= g.Respawn.X {
			c.Sprite("pennant", calc.Upright(calc.Offset(at, 0, 1.9)), flutter, 1)
		} else {
			c.Sprite("furled", calc.Upright(calc.Offset(at, 0, 0.95)), 1, 1)
		}
	case role.Goal:
		c.Sprite("pole", pose, 1.5, 2)
		c.Sprite("flag", calc.Upright(calc.Offset(at, 0, 3.8)), 1.8*flutter, 1.8)
	}
}

// PaintBelt draws a conveyor that runs to the right from a place, as it is at a time.
func PaintBelt(c *art.Canvas, at geom.Pos, length, speed float32, clock float64) {
	const pitch = 0.7 // m between arrows
	c.Convex(0.3, render.Paint{Fill: SkyTop, Edge: Steel, Width: 3}, calc.Offset(at, 0.3, -0.3), calc.Offset(at, length-0.3, -0.3))
	point := geom.Clamp(speed, -0.1, 0.1)
	for x := float32(math.Mod(clock*float64(speed), pitch)); x < length-0.5; x += pitch {
		if x > 0.5 {
			tip := calc.Offset(at, x+point, -0.3)
			c.Convex(0.035, render.Paint{Fill: art.Gold}, tip, calc.Offset(at, x-point, -0.17))
			c.Convex(0.035, render.Paint{Fill: art.Gold}, tip, calc.Offset(at, x-point, -0.43))
		}
	}
	for _, x := range [...]float32{0.3, length - 0.3} {
		c.Convex(0.17, render.Paint{Fill: Steel}, calc.Offset(at, x, -0.3))
	}
}

// Paint draws the runner as it is at a time, in seconds.
func (r *Runner) Paint(c *art.Canvas, clock float64) {
	hero := c.World.Character(r.Character)
	if !hero.Valid() {
		return
	}
	feet := c.Pose(hero.Body()).Position
	v := hero.Velocity()
	way := r.Facing
	pace := min(geom.Abs(v.X)/7, 1)
	stride := geom.RotOf(float32(2.6 * feet.X)).Apply(geom.Vec{X: pace})
	stretch := 1 + float32(0.02*geom.Sin(calc.Phase(clock, 2)))
	if !hero.Grounded() {
		stride = geom.Vec{X: 0.5}
		stretch = 1 + min(geom.Abs(v.Y)/90, 0.15)
	}
	foot := func(side float32) {
		c.Sprite("foot", calc.Upright(calc.Offset(feet, float32(side*(float32(0.2*stride.X)+float32(0.1*(1-pace)))),
			max(-0.14*side*stride.Y, 0))), way, 1)
	}
	body := geom.Pose{Position: feet, Rotation: geom.RotOf(-0.1 * way * pace)}
	part := func(x, y float32) geom.Pos { return body.ToWorld(geom.Vec{X: x * way / stretch, Y: y * stretch}) }

	foot(-1)
	hang := float32(1.1*(1-pace)) + float32(0.2*pace*geom.Sin(calc.Phase(clock, 0.25))) + geom.Clamp(v.Y/20, -0.6, 0.3)
	c.Sprite("scarf", geom.Pose{Position: part(-0.36, 0.62), Rotation: geom.RotOf(way * hang)}, way, 1)
	c.Sprite("hero", body, way/stretch, stretch)
	open := float32(1)
	if math.Mod(clock, 3.1) > 2.95 {
		open = 0.15
	}
	for _, x := range [...]float32{0.02, 0.24} {
		c.Sprite("eye", calc.Upright(part(x, 0.87)), way, open)
	}
	foot(1)
}

// PaintCoin draws a coin that turns and bobs, as it is at a time.
func PaintCoin(c *art.Canvas, at geom.Pos, clock float64) {
	turn := calc.Phase(clock, 1.6) + float32(at.X/2)
	c.Sprite("coin", calc.Upright(calc.Offset(at, 0, 0.05*geom.Sin(turn))), calc.Lerp(0.3, 1, geom.Abs(geom.Cos(turn))), 1)
}

// paintEffects draws what lies over the water and the user's shapes.
func paintEffects(c *art.Canvas) {
	g, _ := kit.GameIn[game](c.World)
	hero := c.World.Character(g.Hero.Character).Position()
	for id := range c.World.Shapes() {
		if shape := c.World.Shape(id); shape.UserData() == role.Coin {
			PaintCoin(c, c.Pose(shape.Body()).Position, g.Clock)
		}
	}
	g.burst(c, g.LastCoin, 0.4, 8, 0.9, art.Gold)
	g.burst(c, moment{calc.Offset(g.LastFall.At, 0, 0.6), g.LastFall.Clock}, 0.6, 14, 1.8, art.InkAccent)
	if g.Finish > 0 {
		g.paintFireworks(c, hero)
	}
	g.paintHint(c)
}

func (g *game) paintFireworks(c *art.Canvas, hero geom.Pos) {
	const period = 1.2 // s between fireworks of a color
	for i, ink := range [...]color.NRGBA{art.Gold, art.InkAccent, grassLight, render.Dynamic} {
		since := g.Clock - g.Finish + float64(float64(i)*period/4)
		n := uint64(since / period)
		at := calc.Offset(hero, float32(12*calc.Random(n, uint64(i)))-4, 4+float32(3*calc.Random(n, uint64(i+4))))
		g.burst(c, moment{at, g.Clock - math.Mod(since, period)}, period, 18, 1.8, ink)
	}
}

// burst draws a ring of sparks that spreads and fades for some seconds after a moment.
func (g *game) burst(c *art.Canvas, m moment, lasts float32, sparks int, radius float32, ink color.NRGBA) {
	age := float32(g.Clock-m.Clock) / lasts
	if m.Clock == 0 || age >= 1 {
		return
	}
	c.Sparks(m.At, sparks, radius*geom.Sqrt(age), 0.06, art.Faded(ink, 2*(1-age)))
}
