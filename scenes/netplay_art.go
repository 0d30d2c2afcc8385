package scenes

import (
	"image/color"
	"math"
	"strconv"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

// The pitch is a frame of timber on a beach. Its puddle is the edge of the sea.

const horizon = 3.1 // m

var (
	timber     = rgb(0xc08a55)
	timberDark = rgb(0x5e3b24)
	sand       = rgb(0xecd29c)
)

// beachTint leaves to package render the jelly, which shares its user data with the walls
// and the paddle. Those are painted over.
func beachTint(userData uint64) (color.NRGBA, bool) {
	if userData == 0 {
		return rgb(0xc9a2ff), true
	}
	return color.NRGBA{}, true
}

func paintBeach(c *canvas) {
	c.strata(
		stratum{15, rgb(0x16306e)}, stratum{9, rgb(0x2a62b0)}, stratum{5, rgb(0x62a8dc)}, stratum{horizon, rgb(0xcde6ea)},
		stratum{horizon, rgb(0x1d5aa0)}, stratum{1.2, rgb(0x2078b8)}, stratum{0, rgb(0x3aa8cc)},
		stratum{0, darker(sand, 0.22)}, stratum{-0.7, sand}, stratum{-5, rgb(0xc9a06c)})
	c.halo(spot(-9, 13.5), 11, faded(rgb(0x8cd4ff), 0.5))
	for i, height := range [...]float32{6.4, 8.6, 7.2, 12.3, 13.2} {
		const lap = 34 // m after which a cloud comes round again
		x := math.Mod(float64(c.clock()*0.12)+float64(float64(roll(9, uint64(i)))*lap), lap) - lap/2
		size := between(0.55, 0.95, roll(4, uint64(i)))
		c.sprite("cumulus", upright(spot(float32(x), height)), size, size)
	}
	c.sprite("island", upright(spot(3.6, horizon)), 1, 1)
	c.sprite("sailboat", geom.Pose{Position: spot(-3.4, horizon-0.15), Rotation: geom.RotOf(0.05 * c.wave(4, 0))}, 0.75, 0.75)
	paintRipples(c)

	g, _ := gameIn[duelGame](c.world)
	paintScoreboard(c, g.Score)
	for player, side := range [...]float32{-1, 1} {
		c.sprite("palm", geom.Pose{Position: spot(side*7.5, 0), Rotation: geom.RotOf(0.012 * c.wave(5, side))}, -side, 1)
		paintNet(c, side, DuelColors[player])
	}
	ball := c.pose(g.Ball).Position
	for shape, body := range c.shapes {
		switch {
		case shape.UserData() == 0:
		case shape.Body() == g.Players[0]:
			paintPlayer(c, g.Players[0], ball, DuelColors[0])
		case shape.Body() == g.Players[1]:
			paintPlayer(c, g.Players[1], ball, DuelColors[1])
		case shape.Body() == g.Ball:
			paintBeachBall(c, c.pose(g.Ball), body.Velocity())
		default:
			c.plain(shape)
		}
	}
}

// paintRipples draws glints on the sea, which are longer nearer the shore.
func paintRipples(c *canvas) {
	c.scatter(0.45, func(x float64, n uint64) {
		depth := roll(n, 1)
		at := spot(float32(x)+float32(0.2*c.wave(6, float32(n%7))), between(horizon-0.15, 0.5, depth))
		brightness := between(0.04, 0.26, geom.Abs(c.wave(5, float32(n%11))))
		c.hull(0.022, flat(faded(white, brightness)), at, off(at, between(0.15, 0.9, depth), 0))
	})
}

// paintNet draws the goal on one side, which is −1 for the left.
func paintNet(c *canvas, side float32, ink color.NRGBA) {
	const columns, rows = 4, 9
	mouth, back := float32(side*(pitchHalf-goalDepth)), float32(side*pitchHalf)
	c.sweep(spot(back, 0), spot(back, goalHeight+0.5), spot(mouth, goalHeight), spot(mouth, 0), darker(ink, 0.72), darker(ink, 0.55))
	for i := range columns {
		share := float32(i) / columns
		x := between(mouth, back, share)
		c.line(spot(x, 0), spot(x, between(goalHeight, goalHeight+0.5, share)), 1, faded(white, 0.4))
	}
	for i := range rows {
		share := float32(i) / rows
		c.line(spot(mouth, share*goalHeight), spot(back, share*(goalHeight+0.5)), 1, faded(white, 0.45))
	}
	c.hull(0.045, flat(lighter(ink, 0.5)), spot(mouth, 0), spot(mouth, goalHeight))
}

// paintScoreboard hangs the score from the roof, and the paddle's axle from that.
func paintScoreboard(c *canvas, score [2]uint32) {
	c.hull(0.07, flat(timberDark), spot(0, 7.5), spot(0, pitchHeight))
	for _, x := range [...]float32{-1.6, 1.6} {
		c.hull(0.03, flat(sand), spot(x, 10.4), spot(x, pitchHeight))
	}
	c.shaded(func() { c.panel(view(-2.1, 9.25, 2.1, 10.7), 0.2, flat(timber)) })
	c.panel(view(-1.98, 9.37, 1.98, 10.58), 0.12, flat(rgb(0x161a30)))
	for _, y := range [...]float32{9.8, 10.15} {
		c.hull(0.06, flat(inkBright), spot(0, y))
	}
	for player, x := range [...]float32{-1.05, 1.05} {
		c.glow(spot(x, 9.97), geom.Vec{X: 0.95, Y: 0.62}, faded(DuelColors[player], 0.3))
		paintNumber(c, spot(x, 9.97), score[player]%100, DuelColors[player])
	}
}

// paintNumber draws a number in seven-segment digits, centered on a place. A label would
// not do, since labels lie over the ball.
func paintNumber(c *canvas, center geom.Pos, number uint32, ink color.NRGBA) {
	const w, h, pitch = 0.19, 0.36, 0.68 // m: half a digit's width and height, and their spacing
	segments := [7][2]geom.Vec{
		{{X: -w, Y: h}, {X: w, Y: h}}, {{X: w, Y: h}, {X: w}}, {{X: w}, {X: w, Y: -h}}, {{X: -w, Y: -h}, {X: w, Y: -h}},
		{{X: -w}, {X: -w, Y: -h}}, {{X: -w, Y: h}, {X: -w}}, {{X: -w}, {X: w}},
	}
	litSegments := [10]uint8{0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f}
	digits := strconv.Itoa(int(number))
	for place, digit := range digits {
		at := off(center, pitch/2*float32(2*place+1-len(digits)), 0)
		if digit == '1' { // It has only the segments on the right.
			at = off(at, -w, 0)
		}
		for i, segment := range segments {
			if litSegments[digit-'0']>>i&1 == 1 {
				c.hull(0.07, flat(ink), at.Add(segment[0]), at.Add(segment[1]))
			}
		}
	}
}

// paintPlayer draws a player, who watches the ball, on the capsule that it collides with.
func paintPlayer(c *canvas, id physics.BodyID, ball geom.Pos, ink color.NRGBA) {
	at, velocity := c.pose(id).Position, c.world.Body(id).Velocity()
	gaze, edge := ball.Sub(at).Unit(), darker(ink, 0.62)
	stride := geom.RotOf(float32(2.2 * at.X)).Apply(geom.Vec{X: min(geom.Abs(velocity.X)/7, 1)})
	airborne := at.Y > 1.1
	for _, side := range [...]float32{-1, 1} {
		foot := off(at, side*between(0.26, 0.46, stride.X), max(0.14*side*stride.Y, 0)-0.78)
		c.hull(0.13, flat(edge), off(foot, -0.09, 0), off(foot, 0.09, 0))
		hand := off(at, side*0.74, float32(0.14*side*stride.X)-0.25)
		if airborne {
			hand = off(at, side*0.8, 0.35)
		}
		c.hull(0.13, render.Paint{Fill: darker(ink, 0.12), Edge: edge, Width: 1.25}, off(at, side*0.45, -0.08), hand)
	}
	c.shaded(func() {
		c.hull(0.6, render.Paint{Fill: ink, Edge: edge, Width: 1.5}, off(at, 0, -0.3), off(at, 0, 0.3))
		c.hull(0.3, flat(lighter(ink, 0.55)), off(at, 0.12*gaze.X, -0.45))
	})
	c.hull(0.06, flat(white), off(at, -0.44, 0.6), off(at, 0.44, 0.6))
	face := off(at, 0.2*gaze.X, between(0.24, 0.3, gaze.Y))
	for _, x := range [...]float32{-0.17, 0.17} {
		eye := off(face, x, 0)
		c.hull(0.15, flat(white), off(eye, 0, -0.03), off(eye, 0, 0.03))
		c.hull(0.085, flat(rgb(0x232338)), eye.Add(gaze.Scale(0.07)))
	}
	if airborne {
		c.hull(0.09, flat(edge), off(face, 0, -0.32))
	} else {
		c.hull(0.03, flat(edge), off(face, -0.1, -0.28), off(face, 0.1, -0.28), off(face, 0, -0.33))
	}
}

func paintBeachBall(c *canvas, pose geom.Pose, velocity geom.Vec) {
	const radius, stripes, sidesPerStripe = 0.5, 6, 4
	at := pose.Position
	c.streak(at, at.Add(velocity.Scale(-0.14)), radius, faded(white, velocity.Len()/18), faded(white, 0))
	c.hull(radius, render.Paint{Fill: white, Edge: rgb(0x232338), Width: 1.25}, at)
	c.shaded(func() {
		for stripe, ink := range [stripes]color.NRGBA{rgb(0xff5a52), white, rgb(0xffd23e), white, rgb(0x3e7bff), white} {
			wedge := [sidesPerStripe + 2]geom.Pos{at}
			for i := range sidesPerStripe + 1 {
				angle := float32(stripe*sidesPerStripe+i) * (2 * math.Pi / (stripes * sidesPerStripe))
				wedge[i+1] = pose.ToWorld(geom.RotOf(angle).Apply(geom.Vec{X: radius - 0.04}))
			}
			c.hull(0, flat(ink), wedge[:]...)
		}
	})
	c.hull(0.1, flat(white), at)
	c.halo(off(at, -0.16, 0.2), 0.26, faded(white, 0.7))
}

// paintPitch draws the frame and the paddle, over the plain shapes that they collide as.
func paintPitch(c *canvas) {
	c.wash(view(c.seen.Min.X, -0.7, c.seen.Max.X, 0), darker(sand, 0.22), sand)
	c.scatter(0.3, func(x float64, n uint64) {
		c.hull(between(0.02, 0.05, roll(n, 1)), flat(faded(timberDark, 0.22)), spot(float32(x), between(-0.2, -4, roll(n, 2))))
	})
	c.sprite("starfish", geom.Pose{Position: spot(-4.2, -0.55), Rotation: geom.RotOf(0.3)}, 1, 0.7)
	c.sprite("shell", upright(spot(2.4, -0.6)), 1, 1)
	c.sprite("shell", geom.Pose{Position: spot(5.7, -1.5), Rotation: geom.RotOf(-0.5)}, 1.2, 1.2)

	for player, side := range [...]float32{-1, 1} {
		for i := range 6 {
			paintPennant(c, side*between(2.7, 7.5, float32(i)/5), [...]color.NRGBA{DuelColors[player], white}[i%2])
		}
	}
	for shape, body := range c.shapes {
		core, pose := shape.Geometry(), c.pose(shape.Body())
		switch {
		case shape.UserData() != 0 || shape.Bounds().Max.Y < 0.1:
		case body.Type() == physics.Dynamic:
			c.shape(core, pose, render.Paint{Fill: white, Edge: timberDark, Width: 1})
			for _, x := range [...]float32{-1.35, -0.55, 0.55, 1.35} {
				c.shape(geom.Box(0.21, 0.09).At(geom.Vec{X: x}, 0).Core(), pose, flat(rgb(0xff5a52)))
			}
			c.hull(0.2, render.Paint{Fill: gold, Edge: timberDark, Width: 1.5}, pose.Position)
		case core.Count == 2:
			c.shape(core, pose, render.Paint{Fill: white, Edge: rgb(0x8f9bb8), Width: 1})
		default:
			c.shaded(func() { c.shape(core, pose, render.Paint{Fill: timber, Edge: timberDark, Width: 1.5}) })
		}
	}
	for _, x := range [...]float32{-pitchHalf - 0.25, pitchHalf + 0.25} {
		for _, y := range [...]float32{3.2, 7, 10.6} {
			for _, turn := range [...]float32{0, 0.14, 0.28} {
				c.hull(0.05, flat(sand), spot(x-0.24, y+turn-0.04), spot(x+0.24, y+turn+0.04))
			}
		}
	}
}

func paintPennant(c *canvas, x float32, ink color.NRGBA) {
	x = float32(x)
	tip := spot(x+float32(0.07*c.wave(1.7, x)), pitchHeight-0.7)
	c.hull(0.02, flat(faded(ink, 0.9)), spot(x-0.32, pitchHeight), spot(x+0.32, pitchHeight), tip)
}
