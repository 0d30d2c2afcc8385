package scenes2d

import (
	"fmt"
	"image/color"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/art"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/platformer"
)

// roomLooks is the light and the words of each of [bulletRooms].
var roomLooks = [len(bulletRooms)]struct {
	ink   color.NRGBA
	title string
}{
	{art.RGB(0x58c8ff), "A plain body skips past most plates, but not the wall"},
	{art.RGB(0xffa040), "A bullet strikes the first plate"},
	{art.RGB(0xb08cff), "Balls at 200 m/s, between walls 0.1 m thick"},
}

func paintBullets(c *art.Canvas) {
	c.Backdrop(art.Stop{Y: 18, Color: art.RGB(0x1e2440)}, art.Stop{Y: -4, Color: art.RGB(0x0f1222)})
	c.Cells(3, func(x float64, _ uint64) {
		c.Line(geom.Pos{X: x, Y: c.Visible.Min.Y}, geom.Pos{X: x, Y: c.Visible.Max.Y}, 1, art.Faded(art.Night, 0.35))
	})
	for i, room := range bulletRooms {
		paintRoom(c, room, roomLooks[i].ink)
		c.WorldText(geom.Pos{Y: room.Max.Y + 0.55}, 0.62, true, roomLooks[i].title, art.Lighter(roomLooks[i].ink, 0.55))
	}
	g, _ := kit.GameIn[bulletsGame](c.World)
	for lane := range g.Shots {
		paintLane(c, bulletRooms[lane], roomLooks[lane].ink)
		g.paintTracer(c, lane)
	}
	caged := 0
	for shape, body := range c.Shapes {
		pose := c.Pose(shape.Body())
		switch {
		case body.Type() == physics.Static || kit.IsToy(body.UserData()):
			c.PlainShape(shape)
		case shape.UserData() == role.Wood:
			paintPlate(c, pose, body.Spin())
		case shape.UserData() == role.Ball:
			ink := roomLooks[0].ink
			if body.Bullet() {
				ink = roomLooks[bulletLane].ink
			}
			paintSpark(c, pose.Position, ink)
		default:
			ink := role.HueColors[caged*5%role.HueCount]
			paintBounces(c, pose.Position, body.Velocity(), bulletRooms[2].Grow(-0.12), 9, 0.13, ink)
			paintSpark(c, pose.Position, ink)
			caged++
		}
	}
	for i, room := range bulletRooms {
		c.RoundedBox(room.Grow(0.1), 0,
			render.Paint{Edge: art.Lighter(roomLooks[i].ink, 0.25), Width: 0.1 * float32(c.Camera.Zoom) / c.Scale})
	}
}

// paintRoom draws the inside of a room, lit by a row of lamps.
func paintRoom(c *art.Canvas, room geom.Bounds, ink color.NRGBA) {
	c.RoundedBox(room.Grow(0.3), 0.2, art.Flat(art.Faded(ink, 0.1)))
	c.Gradient(room, art.Darker(ink, 0.72), art.Darker(ink, 0.9))
	for x := room.Min.X + 2; x < room.Max.X; x += 4 {
		lamp := geom.Pos{X: x, Y: room.Max.Y}
		c.Quad(calc.Offset(lamp, -0.5, 0), calc.Offset(lamp, 0.5, 0), calc.Offset(lamp, 1.7, -3),
			calc.Offset(lamp, -1.7, -3), art.Faded(ink, 0.2), art.Faded(ink, 0))
		c.Convex(0.05, art.Flat(art.Lighter(ink, 0.75)), calc.Offset(lamp, -0.45, -0.04), calc.Offset(lamp, 0.45, -0.04))
	}
}

// paintLane draws a ruler along a lane's floor, and stripes before its far wall.
func paintLane(c *art.Canvas, lane geom.Bounds, ink color.NRGBA) {
	for meters := 1; meters < 24; meters++ {
		foot := calc.Offset(lane.Min, float32(meters), 0)
		height := float32(0.14)
		if meters%4 == 0 {
			height = 0.32
		}
		if meters%4 == 0 && lane == bulletRooms[0] {
			c.WorldText(calc.Offset(foot, 0, -0.75), 0.48, false, fmt.Sprintf("%d m", meters), art.Faded(ink, 0.8))
		}
		c.Line(foot, calc.Offset(foot, 0, height), 1, art.Faded(ink, 0.55))
	}
	for i := range 5 {
		low := geom.Pos{X: lane.Max.X, Y: lane.Min.Y + float64(0.6*float64(i))}
		c.Convex(0, art.Flat(art.Faded(art.Gold, 0.5)), calc.Offset(low, -0.45, 0), calc.Offset(low, 0, 0.3),
			calc.Offset(low, 0, 0.6), calc.Offset(low, -0.45, 0.3))
	}
}

// paintTracer draws a lane's gun, and the way that its last shot has come.
func (g *bulletsGame) paintTracer(c *art.Canvas, lane int) {
	const tracerLasts, flashLasts = 1.6, 0.25 // s
	ink := roomLooks[lane].ink
	muzzle := muzzleOf(lane)
	age := reloadTime - g.Wait
	var flash float32
	if g.Fired > 0 {
		flash = max(1-float32(age/flashLasts), 0)
		shot := g.Shots[lane][(g.Fired-1)%uint32(len(g.Shots[lane]))]
		if c.World.Body(shot).Valid() {
			// The tracer is level, so that it does not follow a spent shot to the floor.
			end := geom.Pos{X: c.Pose(shot).Position.X, Y: muzzle.Y}
			strength := 1 - age/tracerLasts
			c.Streak(muzzle, end, 0.45, art.Faded(ink, 0.1*strength), art.Faded(ink, 0.6*strength))
			c.Streak(muzzle, end, 0.08, art.Faded(art.White, 0.2*strength), art.Faded(art.White, strength))
			c.Glow(end, geom.Vec{X: 1.1, Y: 1.1}, art.Faded(art.Lighter(ink, 0.4), 2*strength-1))
		}
	}
	mouth := calc.Offset(muzzle, calc.Lerp(1.7, 1.4, flash), 0)
	c.Glow(calc.Offset(mouth, 0.5, 0), geom.Vec{X: 1.8, Y: 0.8}, art.Faded(art.Lighter(ink, 0.6), flash))
	c.Shaded(func() {
		c.Convex(0.05, art.Flat(art.Darker(platformer.Steel, 0.45)), calc.Offset(muzzle, 0.3, 0),
			calc.Offset(muzzle, -0.2, -1.25), calc.Offset(muzzle, 0.8, -1.25))
	})
	c.Shaded(func() { c.Convex(0.17, art.Flat(platformer.Steel), muzzle, calc.Offset(mouth, -0.2, 0)) })
	c.Shaded(func() {
		c.Convex(0.05, art.Flat(ink), calc.Offset(mouth, -0.25, -0.2), calc.Offset(mouth, 0, -0.2),
			calc.Offset(mouth, 0, 0.2), calc.Offset(mouth, -0.25, 0.2))
	})
	c.Shaded(func() { c.Convex(0.36, art.Flat(platformer.Steel), muzzle, calc.Offset(muzzle, 0.5, 0)) })
	// A lamp on the gun brightens as it reloads.
	c.Convex(0.17, art.Flat(render.Mix(art.Night, ink, geom.Clamp(age/reloadTime, 0.3, 1))), calc.Offset(muzzle, 0.3, 0))
}

// paintPlate draws a striped plate that hangs from a pose. It glows while it swings.
func paintPlate(c *art.Canvas, pose geom.Pose, spin float32) {
	hinge := pose.Position
	tip := pose.ToWorld(geom.Vec{Y: -2.4})
	heat := art.Faded(art.Gold, 0.8*geom.Abs(spin))
	c.Streak(hinge, tip, 0.55, art.Faded(heat, 0.2), heat)
	for i := range 6 {
		stripe := geom.Box(0.07, 0.2).At(geom.Vec{Y: -0.2 * float32(2*i+1)}, 0)
		c.Shape(stripe.Core(), pose, art.Flat([...]color.NRGBA{art.InkBright, art.RGB(0xff5a52)}[i%2]))
	}
	c.Convex(0.2, art.Flat(art.Darker(platformer.Steel, 0.3)), hinge)
}

// paintSpark draws a small ball that shines.
func paintSpark(c *art.Canvas, at geom.Pos, ink color.NRGBA) {
	c.RoundGlow(at, 0.62, art.Faded(ink, 0.8))
	c.Convex(0.12, art.Flat(art.Lighter(ink, 0.75)), at)
}

// paintBounces draws a fading trail of a length behind a ball that flies straight, and
// bounces off the sides of a box. The art keeps no history, so the trail is traced backward
// from the ball's velocity.
func paintBounces(c *art.Canvas, at geom.Pos, velocity geom.Vec, box geom.Bounds, length, halfWidth float32, ink color.NRGBA) {
	const mostBounces = 8
	length = min(length, velocity.Len()/8)
	if !box.Grow(0.1).ContainsPoint(at) || length < halfWidth {
		return
	}
	back := velocity.Unit().Neg()
	left := length
	for range mostBounces {
		low, high := box.Min.Sub(at), box.Max.Sub(at)
		toSide := distanceToWall(low.X, high.X, back.X)
		toEnd := distanceToWall(low.Y, high.Y, back.Y)
		run := min(left, toSide, toEnd)
		next := at.Add(back.Scale(run))
		c.Streak(at, next, halfWidth, art.Faded(ink, left/length), art.Faded(ink, (left-run)/length))
		at = next
		left -= run
		switch {
		case left <= 0:
			return
		case toSide < toEnd:
			back.X = -back.X
		default:
			back.Y = -back.Y
		}
	}
}

// distanceToWall returns how far a ray goes before it meets one of two walls, which are at
// offsets along an axis. The ray's direction has a component along that axis.
func distanceToWall(low, high, component float32) float32 {
	const far = 1e6 // m
	switch {
	case component > 0:
		return max(high/component, 0)
	case component < 0:
		return max(low/component, 0)
	}
	return far
}
