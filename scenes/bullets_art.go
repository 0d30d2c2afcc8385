package scenes

import (
	"fmt"
	"image/color"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

// roomLooks is the light and the words of each of [rangeRooms].
var roomLooks = [len(rangeRooms)]struct {
	ink   color.NRGBA
	title string
}{
	{rgb(0x58c8ff), "A plain body skips past most plates, but not the wall"},
	{rgb(0xffa040), "A bullet strikes the first plate"},
	{rgb(0xb08cff), "Balls at 200 m/s, between walls 0.1 m thick"},
}

func paintRange(c *canvas) {
	c.strata(stratum{18, rgb(0x1e2440)}, stratum{-4, rgb(0x0f1222)})
	c.cells(3, func(x float64, _ uint64) {
		c.line(geom.Pos{X: x, Y: c.seen.Min.Y}, geom.Pos{X: x, Y: c.seen.Max.Y}, 1, faded(night, 0.35))
	})
	for i, room := range rangeRooms {
		paintRoom(c, room, roomLooks[i].ink)
		c.lettering(geom.Pos{Y: room.Max.Y + 0.55}, 0.62, true, roomLooks[i].title, lighter(roomLooks[i].ink, 0.55))
	}
	g, _ := gameIn[shootingRange](c.world)
	for lane := range g.Shots {
		paintLane(c, rangeRooms[lane], roomLooks[lane].ink)
		g.paintTracer(c, lane)
	}
	caged := 0
	for shape, body := range c.shapes {
		pose := c.pose(shape.Body())
		switch {
		case body.Type() == physics.Static || isToy(body.UserData()):
			c.plain(shape)
		case shape.UserData() == roleWood:
			paintPlate(c, pose, body.Spin())
		case shape.UserData() == roleBall:
			ink := roomLooks[0].ink
			if body.Bullet() {
				ink = roomLooks[bulletLane].ink
			}
			paintSpark(c, pose.Position, ink)
		default:
			ink := wheel[caged*5%hues]
			paintBounces(c, pose.Position, body.Velocity(), rangeRooms[2].Grow(-0.12), 9, 0.13, ink)
			paintSpark(c, pose.Position, ink)
			caged++
		}
	}
	for i, room := range rangeRooms {
		c.panel(room.Grow(0.1), 0, render.Paint{Edge: lighter(roomLooks[i].ink, 0.25), Width: 0.1 * float32(c.Camera.Zoom) / c.Scale})
	}
}

// paintRoom draws the inside of a room, lit by a row of lamps.
func paintRoom(c *canvas, room geom.Bounds, ink color.NRGBA) {
	c.panel(room.Grow(0.3), 0.2, flat(faded(ink, 0.1)))
	c.wash(room, darker(ink, 0.72), darker(ink, 0.9))
	for x := room.Min.X + 2; x < room.Max.X; x += 4 {
		lamp := geom.Pos{X: x, Y: room.Max.Y}
		c.sweep(off(lamp, -0.5, 0), off(lamp, 0.5, 0), off(lamp, 1.7, -3), off(lamp, -1.7, -3), faded(ink, 0.2), faded(ink, 0))
		c.hull(0.05, flat(lighter(ink, 0.75)), off(lamp, -0.45, -0.04), off(lamp, 0.45, -0.04))
	}
}

// paintLane draws a ruler along a lane's floor, and stripes before its far wall.
func paintLane(c *canvas, lane geom.Bounds, ink color.NRGBA) {
	for metres := 1; metres < 24; metres++ {
		foot := off(lane.Min, float32(metres), 0)
		height := float32(0.14)
		if metres%4 == 0 {
			height = 0.32
		}
		if metres%4 == 0 && lane == rangeRooms[0] {
			c.lettering(off(foot, 0, -0.75), 0.48, false, fmt.Sprintf("%d m", metres), faded(ink, 0.8))
		}
		c.line(foot, off(foot, 0, height), 1, faded(ink, 0.55))
	}
	for i := range 5 {
		low := geom.Pos{X: lane.Max.X, Y: lane.Min.Y + float64(0.6*float64(i))}
		c.hull(0, flat(faded(gold, 0.5)), off(low, -0.45, 0), off(low, 0, 0.3), off(low, 0, 0.6), off(low, -0.45, 0.3))
	}
}

// paintTracer draws a lane's gun, and the way that its last shot has come.
func (g *shootingRange) paintTracer(c *canvas, lane int) {
	const tracerLasts, flashLasts = 1.6, 0.25 // s
	ink, muzzle := roomLooks[lane].ink, muzzleOf(lane)
	age := reloadTime - g.Wait
	var flash float32
	if g.Fired > 0 {
		flash = max(1-float32(age/flashLasts), 0)
		shot := g.Shots[lane][(g.Fired-1)%uint32(len(g.Shots[lane]))]
		if c.world.Body(shot).Valid() {
			// The tracer is level, so that it does not follow a spent shot to the floor.
			end := geom.Pos{X: c.pose(shot).Position.X, Y: muzzle.Y}
			strength := 1 - age/tracerLasts
			c.streak(muzzle, end, 0.45, faded(ink, 0.1*strength), faded(ink, 0.6*strength))
			c.streak(muzzle, end, 0.08, faded(white, 0.2*strength), faded(white, strength))
			c.glow(end, geom.Vec{X: 1.1, Y: 1.1}, faded(lighter(ink, 0.4), 2*strength-1))
		}
	}
	mouth := off(muzzle, between(1.7, 1.4, flash), 0)
	c.glow(off(mouth, 0.5, 0), geom.Vec{X: 1.8, Y: 0.8}, faded(lighter(ink, 0.6), flash))
	c.shaded(func() {
		c.hull(0.05, flat(darker(steel, 0.45)), off(muzzle, 0.3, 0), off(muzzle, -0.2, -1.25), off(muzzle, 0.8, -1.25))
	})
	c.shaded(func() { c.hull(0.17, flat(steel), muzzle, off(mouth, -0.2, 0)) })
	c.shaded(func() {
		c.hull(0.05, flat(ink), off(mouth, -0.25, -0.2), off(mouth, 0, -0.2), off(mouth, 0, 0.2), off(mouth, -0.25, 0.2))
	})
	c.shaded(func() { c.hull(0.36, flat(steel), muzzle, off(muzzle, 0.5, 0)) })
	// A lamp on the gun brightens as it reloads.
	c.hull(0.17, flat(render.Mix(night, ink, geom.Clamp(age/reloadTime, 0.3, 1))), off(muzzle, 0.3, 0))
}

// paintPlate draws a striped plate that hangs from a pose. It glows while it swings.
func paintPlate(c *canvas, pose geom.Pose, spin float32) {
	hinge, tip := pose.Position, pose.ToWorld(geom.Vec{Y: -2.4})
	heat := faded(gold, 0.8*geom.Abs(spin))
	c.streak(hinge, tip, 0.55, faded(heat, 0.2), heat)
	for i := range 6 {
		stripe := geom.Box(0.07, 0.2).At(geom.Vec{Y: -0.2 * float32(2*i+1)}, 0)
		c.shape(stripe.Core(), pose, flat([...]color.NRGBA{inkBright, rgb(0xff5a52)}[i%2]))
	}
	c.hull(0.2, flat(darker(steel, 0.3)), hinge)
}

// paintSpark draws a small ball that shines.
func paintSpark(c *canvas, at geom.Pos, ink color.NRGBA) {
	c.halo(at, 0.62, faded(ink, 0.8))
	c.hull(0.12, flat(lighter(ink, 0.75)), at)
}

// paintBounces draws a fading trail of a length behind a ball that flies straight, and
// bounces off the sides of a box. The art keeps no history, so the trail is traced backward
// from the ball's velocity.
func paintBounces(c *canvas, at geom.Pos, velocity geom.Vec, box geom.Bounds, length, halfWidth float32, ink color.NRGBA) {
	const mostBounces = 8
	length = min(length, velocity.Len()/8)
	if !box.Grow(0.1).ContainsPoint(at) || length < halfWidth {
		return
	}
	back, left := velocity.Unit().Neg(), length
	for range mostBounces {
		low, high := box.Min.Sub(at), box.Max.Sub(at)
		toSide, toEnd := distanceToWall(low.X, high.X, back.X), distanceToWall(low.Y, high.Y, back.Y)
		run := min(left, toSide, toEnd)
		next := at.Add(back.Scale(run))
		c.streak(at, next, halfWidth, faded(ink, left/length), faded(ink, (left-run)/length))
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
