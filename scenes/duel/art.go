package duel

import (
	"image/color"
	"math"
	"strconv"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/art"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/versus"
)

// The pitch is a frame of timber on a beach. Its puddle is the edge of the sea.

const horizon = 3.1 // m

var (
	sand = art.RGB(0xecd29c)
)

// beachTint leaves to package render the jelly, which shares its user data with the walls
// and the paddle. Those are painted over.
func beachTint(userData uint64) (color.NRGBA, bool) {
	if userData == 0 {
		return art.RGB(0xc9a2ff), true
	}
	return color.NRGBA{}, true
}

func paintBeach(c *art.Canvas) {
	c.Backdrop(
		art.Stop{Y: 15, Color: art.RGB(0x16306e)}, art.Stop{Y: 9, Color: art.RGB(0x2a62b0)},
		art.Stop{Y: 5, Color: art.RGB(0x62a8dc)}, art.Stop{Y: horizon, Color: art.RGB(0xcde6ea)},
		art.Stop{Y: horizon, Color: art.RGB(0x1d5aa0)}, art.Stop{Y: 1.2, Color: art.RGB(0x2078b8)},
		art.Stop{Y: 0, Color: art.RGB(0x3aa8cc)},
		art.Stop{Y: 0, Color: art.Darker(sand, 0.22)}, art.Stop{Y: -0.7, Color: sand}, art.Stop{Y: -5, Color: art.RGB(0xc9a06c)})
	c.RoundGlow(calc.Pos(-9, 13.5), 11, art.Faded(art.RGB(0x8cd4ff), 0.5))
	for i, height := range [...]float32{6.4, 8.6, 7.2, 12.3, 13.2} {
		const lap = 34 // m after which a cloud comes round again
		x := math.Mod(float64(c.Clock()*0.12)+float64(float64(calc.Random(9, uint64(i)))*lap), lap) - lap/2
		size := calc.Lerp(0.55, 0.95, calc.Random(4, uint64(i)))
		c.Sprite("cumulus", calc.Upright(calc.Pos(float32(x), height)), size, size)
	}
	c.Sprite("island", calc.Upright(calc.Pos(3.6, horizon)), 1, 1)
	c.Sprite("sailboat", geom.Pose{Position: calc.Pos(-3.4, horizon-0.15), Rotation: geom.RotOf(0.05 * c.Wave(4, 0))}, 0.75, 0.75)
	paintRipples(c)

	g, _ := kit.GameIn[game](c.World)
	paintScoreboard(c, g.Score)
	for player, side := range [...]float32{-1, 1} {
		c.Sprite("palm", geom.Pose{Position: calc.Pos(side*7.5, 0), Rotation: geom.RotOf(0.012 * c.Wave(5, side))}, -side, 1)
		paintNet(c, side, versus.Colors[player])
	}
	ball := c.Pose(g.Ball).Position
	for shape, body := range c.Shapes {
		switch {
		case shape.UserData() == 0:
		case shape.Body() == g.Players[0]:
			paintPlayer(c, g.Players[0], ball, versus.Colors[0])
		case shape.Body() == g.Players[1]:
			paintPlayer(c, g.Players[1], ball, versus.Colors[1])
		case shape.Body() == g.Ball:
			paintBeachBall(c, c.Pose(g.Ball), body.Velocity())
		default:
			c.PlainShape(shape)
		}
	}
}

// paintRipples draws glints on the sea, which are longer nearer the shore.
func paintRipples(c *art.Canvas) {
	c.Scatter(0.45, func(x float64, n uint64) {
		depth := calc.Random(n, 1)
		at := calc.Pos(float32(x)+float32(0.2*c.Wave(6, float32(n%7))), calc.Lerp(horizon-0.15, 0.5, depth))
		brightness := calc.Lerp(0.04, 0.26, geom.Abs(c.Wave(5, float32(n%11))))
		c.Convex(0.022, art.Flat(art.Faded(art.White, brightness)), at, calc.Offset(at, calc.Lerp(0.15, 0.9, depth), 0))
	})
}

// paintNet draws the goal on one side, which is −1 for the left.
func paintNet(c *art.Canvas, side float32, ink color.NRGBA) {
	const columns, rows = 4, 9
	mouth, back := float32(side*(pitchHalf-goalDepth)), float32(side*pitchHalf)
	c.Quad(calc.Pos(back, 0), calc.Pos(back, goalHeight+0.5), calc.Pos(mouth, goalHeight), calc.Pos(mouth, 0),
		art.Darker(ink, 0.72), art.Darker(ink, 0.55))
	for i := range columns {
		share := float32(i) / columns
		x := calc.Lerp(mouth, back, share)
		c.Line(calc.Pos(x, 0), calc.Pos(x, calc.Lerp(goalHeight, goalHeight+0.5, share)), 1, art.Faded(art.White, 0.4))
	}
	for i := range rows {
		share := float32(i) / rows
		c.Line(calc.Pos(mouth, share*goalHeight), calc.Pos(back, share*(goalHeight+0.5)), 1, art.Faded(art.White, 0.45))
	}
	c.Convex(0.045, art.Flat(art.Lighter(ink, 0.5)), calc.Pos(mouth, 0), calc.Pos(mouth, goalHeight))
}

// paintScoreboard hangs the score from the roof, and the paddle's axle from that.
func paintScoreboard(c *art.Canvas, score [2]uint32) {
	c.Convex(0.07, art.Flat(art.TimberDark), calc.Pos(0, 7.5), calc.Pos(0, pitchHeight))
	for _, x := range [...]float32{-1.6, 1.6} {
		c.Convex(0.03, art.Flat(sand), calc.Pos(x, 10.4), calc.Pos(x, pitchHeight))
	}
	c.Shaded(func() { c.RoundedBox(calc.Bounds(-2.1, 9.25, 2.1, 10.7), 0.2, art.Flat(art.Timber)) })
	c.RoundedBox(calc.Bounds(-1.98, 9.37, 1.98, 10.58), 0.12, art.Flat(art.RGB(0x161a30)))
	for _, y := range [...]float32{9.8, 10.15} {
		c.Convex(0.06, art.Flat(art.InkBright), calc.Pos(0, y))
	}
	for player, x := range [...]float32{-1.05, 1.05} {
		c.Glow(calc.Pos(x, 9.97), geom.Vec{X: 0.95, Y: 0.62}, art.Faded(versus.Colors[player], 0.3))
		paintNumber(c, calc.Pos(x, 9.97), score[player]%100, versus.Colors[player])
	}
}

// paintNumber draws a number in seven-segment digits, centered on a place. A label would
// not do, since labels lie over the ball.
func paintNumber(c *art.Canvas, center geom.Pos, number uint32, ink color.NRGBA) {
	const w, h, pitch = 0.19, 0.36, 0.68 // m: half a digit's width and height, and their spacing
	segments := [7][2]geom.Vec{
		{{X: -w, Y: h}, {X: w, Y: h}}, {{X: w, Y: h}, {X: w}}, {{X: w}, {X: w, Y: -h}}, {{X: -w, Y: -h}, {X: w, Y: -h}},
		{{X: -w}, {X: -w, Y: -h}}, {{X: -w, Y: h}, {X: -w}}, {{X: -w}, {X: w}},
	}
	litSegments := [10]uint8{0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f}
	digits := strconv.Itoa(int(number))
	for place, digit := range digits {
		at := calc.Offset(center, pitch/2*float32(2*place+1-len(digits)), 0)
		if digit == '1' { // It has only the segments on the right.
			at = calc.Offset(at, -w, 0)
		}
		for i, segment := range segments {
			if litSegments[digit-'0']>>i&1 == 1 {
				c.Convex(0.07, art.Flat(ink), at.Add(segment[0]), at.Add(segment[1]))
			}
		}
	}
}

// paintPlayer draws a player, who watches the ball, on the capsule that it collides with.
func paintPlayer(c *art.Canvas, id physics.BodyID, ball geom.Pos, ink color.NRGBA) {
	at := c.Pose(id).Position
	velocity := c.World.Body(id).Velocity()
	gaze := ball.Sub(at).Unit()
	edge := art.Darker(ink, 0.62)
	stride := geom.RotOf(float32(2.2 * at.X)).Apply(geom.Vec{X: min(geom.Abs(velocity.X)/7, 1)})
	airborne := at.Y > 1.1
	for _, side := range [...]float32{-1, 1} {
		foot := calc.Offset(at, side*calc.Lerp(0.26, 0.46, stride.X), max(0.14*side*stride.Y, 0)-0.78)
		c.Convex(0.13, art.Flat(edge), calc.Offset(foot, -0.09, 0), calc.Offset(foot, 0.09, 0))
		hand := calc.Offset(at, side*0.74, float32(0.14*side*stride.X)-0.25)
		if airborne {
			hand = calc.Offset(at, side*0.8, 0.35)
		}
		c.Convex(0.13, render.Paint{Fill: art.Darker(ink, 0.12), Edge: edge, Width: 1.25}, calc.Offset(at, side*0.45, -0.08), hand)
	}
	c.Shaded(func() {
		c.Convex(0.6, render.Paint{Fill: ink, Edge: edge, Width: 1.5}, calc.Offset(at, 0, -0.3), calc.Offset(at, 0, 0.3))
		c.Convex(0.3, art.Flat(art.Lighter(ink, 0.55)), calc.Offset(at, 0.12*gaze.X, -0.45))
	})
	c.Convex(0.06, art.Flat(art.White), calc.Offset(at, -0.44, 0.6), calc.Offset(at, 0.44, 0.6))
	face := calc.Offset(at, 0.2*gaze.X, calc.Lerp(0.24, 0.3, gaze.Y))
	for _, x := range [...]float32{-0.17, 0.17} {
		eye := calc.Offset(face, x, 0)
		c.Convex(0.15, art.Flat(art.White), calc.Offset(eye, 0, -0.03), calc.Offset(eye, 0, 0.03))
		c.Convex(0.085, art.Flat(art.RGB(0x232338)), eye.Add(gaze.Scale(0.07)))
	}
	if airborne {
		c.Convex(0.09, art.Flat(edge), calc.Offset(face, 0, -0.32))
	} else {
		c.Convex(0.03, art.Flat(edge), calc.Offset(face, -0.1, -0.28), calc.Offset(face, 0.1, -0.28), calc.Offset(face, 0, -0.33))
	}
}

func paintBeachBall(c *art.Canvas, pose geom.Pose, velocity geom.Vec) {
	const radius, stripes, sidesPerStripe = 0.5, 6, 4
	at := pose.Position
	c.Streak(at, at.Add(velocity.Scale(-0.14)), radius, art.Faded(art.White, velocity.Len()/18), art.Faded(art.White, 0))
	c.Convex(radius, render.Paint{Fill: art.White, Edge: art.RGB(0x232338), Width: 1.25}, at)
	c.Shaded(func() {
		for stripe, ink := range [stripes]color.NRGBA{
			art.RGB(0xff5a52), art.White, art.RGB(0xffd23e), art.White, art.RGB(0x3e7bff), art.White,
		} {
			wedge := [sidesPerStripe + 2]geom.Pos{at}
			for i := range sidesPerStripe + 1 {
				angle := float32(stripe*sidesPerStripe+i) * (2 * math.Pi / (stripes * sidesPerStripe))
				wedge[i+1] = pose.ToWorld(geom.RotOf(angle).Apply(geom.Vec{X: radius - 0.04}))
			}
			c.Convex(0, art.Flat(ink), wedge[:]...)
		}
	})
	c.Convex(0.1, art.Flat(art.White), at)
	c.RoundGlow(calc.Offset(at, -0.16, 0.2), 0.26, art.Faded(art.White, 0.7))
}

// paintPitch draws the frame and the paddle, over the plain shapes that they collide as.
func paintPitch(c *art.Canvas) {
	c.Gradient(calc.Bounds(c.Visible.Min.X, -0.7, c.Visible.Max.X, 0), art.Darker(sand, 0.22), sand)
	c.Scatter(0.3, func(x float64, n uint64) {
		c.Convex(calc.Lerp(0.02, 0.05, calc.Random(n, 1)), art.Flat(art.Faded(art.TimberDark, 0.22)),
			calc.Pos(float32(x), calc.Lerp(-0.2, -4, calc.Random(n, 2))))
	})
	c.Sprite("starfish", geom.Pose{Position: calc.Pos(-4.2, -0.55), Rotation: geom.RotOf(0.3)}, 1, 0.7)
	c.Sprite("shell", calc.Upright(calc.Pos(2.4, -0.6)), 1, 1)
	c.Sprite("shell", geom.Pose{Position: calc.Pos(5.7, -1.5), Rotation: geom.RotOf(-0.5)}, 1.2, 1.2)

	for player, side := range [...]float32{-1, 1} {
		for i := range 6 {
			paintPennant(c, side*calc.Lerp(2.7, 7.5, float32(i)/5), [...]color.NRGBA{versus.Colors[player], art.White}[i%2])
		}
	}
	for shape, body := range c.Shapes {
		core := shape.Geometry()
		pose := c.Pose(shape.Body())
		switch {
		case shape.UserData() != 0 || shape.Bounds().Max.Y < 0.1:
		case body.Type() == physics.Dynamic:
			c.Shape(core, pose, render.Paint{Fill: art.White, Edge: art.TimberDark, Width: 1})
			for _, x := range [...]float32{-1.35, -0.55, 0.55, 1.35} {
				c.Shape(geom.Box(0.21, 0.09).At(geom.Vec{X: x}, 0).Core(), pose, art.Flat(art.RGB(0xff5a52)))
			}
			c.Convex(0.2, render.Paint{Fill: art.Gold, Edge: art.TimberDark, Width: 1.5}, pose.Position)
		case core.Count == 2:
			c.Shape(core, pose, render.Paint{Fill: art.White, Edge: art.RGB(0x8f9bb8), Width: 1})
		default:
			c.Shaded(func() { c.Shape(core, pose, render.Paint{Fill: art.Timber, Edge: art.TimberDark, Width: 1.5}) })
		}
	}
	for _, x := range [...]float32{-pitchHalf - 0.25, pitchHalf + 0.25} {
		for _, y := range [...]float32{3.2, 7, 10.6} {
			for _, turn := range [...]float32{0, 0.14, 0.28} {
				c.Convex(0.05, art.Flat(sand), calc.Pos(x-0.24, y+turn-0.04), calc.Pos(x+0.24, y+turn+0.04))
			}
		}
	}
}

func paintPennant(c *art.Canvas, x float32, ink color.NRGBA) {
	x = float32(x)
	tip := calc.Pos(x+float32(0.07*c.Wave(1.7, x)), pitchHeight-0.7)
	c.Convex(0.02, art.Flat(art.Faded(ink, 0.9)), calc.Pos(x-0.32, pitchHeight), calc.Pos(x+0.32, pitchHeight), tip)
}
